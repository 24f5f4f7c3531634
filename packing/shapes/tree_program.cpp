#include "packing/shapes/tree_program.hpp"

namespace orbfill {
namespace {

constexpr std::string_view noField = R"(
float {0}(vec3 p) {{ return 1.0; }}
vec2 {0}Range(vec3 p, float reach) {{ return vec2(1); }}
)";

constexpr std::string_view noShape = R"(
float {0}(vec3 p) {{ return -1e30; }}
float {0}Depth(vec3 p, float wanted) {{ return wanted; }}
float {0}DepthBound(vec3 p, float reach) {{ return 1e30; }}
)";

constexpr std::string_view valueEntry = "float {0}(vec3 p) {{ return {1}(pointProbe(p)).x; }}\n";

constexpr std::string_view rangeEntry = "vec2 {0}Range(vec3 p, float reach) {{ return {1}(ballProbe(p, reach)); }}\n";

constexpr std::string_view depthEntries = R"(
float {0}Depth(vec3 p, float wanted) {{
    {2}
    float depth = -{0}(p);
    {3}
    return min(depth, wanted);
}}
float {0}DepthBound(vec3 p, float reach) {{
    float depth = -{1}(ballProbe(p, reach)).x;
    {4}
    return depth;
}}
float {0}Distance(vec3 p) {{
    {5}
    return {0}(p);
}}
)";

/// A mesh's bounds cost far less than its value, and settle most darts.
constexpr std::string_view settleByBounds = R"(
    vec2 known = {0}(ballProbe(p, 0.0));
    if ({2} && -known.x < {1}) return 0.0;
    if ({2} && -known.y >= wanted) return wanted;
)";

/// The value of an undistorted shape is a safe depth, and nearly the true one. A distorted shape only tells the side.
std::string depthText(const NamedTree& tree, const std::string& root, const Grid& grid, TreeCode& code,
                      Assets& assets) {
    const std::string least = fmt::format("treeVec4({}u).x", code.addFloats(glm::vec4(tree.leastDepth * grid.voxel)));
    std::string undistorted = "true";
    std::string bakedDepth;
    std::string bakedBound;
    std::string bakedDistance;
    if (const Measure measure = measureFor(*tree.root, tree.part); measure != Measure::AsGiven) {
        const auto baked =
            measure == Measure::FromTheSurface ? assets.containerField(*tree.root, grid, tree.part) : nullptr;
        const std::string field = fmt::format("treeLayout({}u)", code.addField(baked));
        undistorted = field + ".levels == 0";
        // In a section, the whole shape's depth is safe too, and is exact where its side stands square.
        const bool mayBeExact = tree.part == Part::Section && measureFor(*tree.root) != Measure::FromTheSurface;
        bakedDepth =
            fmt::format("if ({0}.levels > 0 && depth > 0.0) depth = max(bakedDepth({0}, p, wanted, {1}), {2} * depth);",
                        field, least, fmt::format("treeVec4({}u).x", code.addFloats(glm::vec4(mayBeExact ? 1 : 0))));
        bakedBound =
            fmt::format("if ({0}.levels > 0 && depth > 0.0) depth = bakedDepthBound({0}, ballProbe(p, reach));", field);
        bakedDistance = fmt::format("if ({0}.levels > 0) return bakedDistance({0}, p);", field);
    }
    const std::string shortcut = holdsMesh(*tree.root) ? fmt::format(settleByBounds, root, least, undistorted) : "";
    return fmt::format(depthEntries, tree.name, root, shortcut, bakedDepth, bakedBound, bakedDistance);
}

} // namespace

TreeProgram::TreeProgram(std::span<const NamedTree> trees, const Grid& grid, Assets& assets) {
    assets.beginLoading();
    TreeCode code(grid, assets);
    for (const NamedTree& tree : trees) {
        const bool isField = tree.kind == NodeKind::Field;
        if (tree.root == nullptr || !isPresent(*tree.root)) {
            code.append(isField ? fmt::format(noField, tree.name) : fmt::format(noShape, tree.name));
            continue;
        }
        std::string root = code.addTree(*tree.root, tree.name, tree.part);
        if (isField && grid.wraps()) {
            code.append(
                fmt::format("DEFINE_TILED({0}Tiled, {0}, treeVec4({1}u).xyz)\n", root, code.addFloats({grid.tile, 0})));
            root += "Tiled";
        }
        code.append(fmt::format(valueEntry, tree.name, root));
        code.append(fmt::format(rangeEntry, tree.name, root));
        if (!isField && tree.withDepth)
            code.append(depthText(tree, root, grid, code, assets));
    }
    glsl_ = code.glsl();
    buffers_ = code.upload();
}

} // namespace orbfill
