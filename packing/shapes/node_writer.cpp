#include "packing/base/overloaded.hpp"
#include "packing/gpu/context.hpp"
#include "packing/shapes/assets.hpp"

#include <glm/gtc/quaternion.hpp>

#include <cctype>
#include <numeric>
#include <utility>

namespace orbfill {
namespace {

bool isShape(const Node& node) {
    return node.type->kind == NodeKind::Shape;
}

std::string structureOf(const Node& node) {
    std::string text(node.type->name);
    for (const Argument& argument : node.arguments)
        if (const auto* nodes = std::get_if<Nodes>(&argument)) {
            text += '(';
            for (const Node* held : presentNodes(*nodes))
                text += structureOf(*held) + ',';
            text += ')';
        }
    return text;
}

/// The indices of the nodes, with like shapes side by side, so that one loop takes them all and the shader stays small.
std::vector<std::size_t> callingOrder(const std::vector<const Node*>& nodes) {
    std::vector<std::size_t> order(nodes.size());
    std::iota(order.begin(), order.end(), 0);
    if (nodes.empty() || !isShape(*nodes.front()))
        return order;
    std::map<std::string, std::size_t> firstOfStructure;
    std::vector<std::size_t> groups(nodes.size());
    for (std::size_t index = 1; index < nodes.size(); ++index)
        groups[index] = firstOfStructure.try_emplace(structureOf(*nodes[index]), index).first->second;
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return groups[a] < groups[b]; });
    return order;
}

/// Whether nothing in the shape is tied to its origin but what is placed there: its children, fields or mesh.
bool canMoveOrigin(const Node& shape) {
    const NodeForm form = shape.type->form;
    return isMesh(shape) || (shape.find("children") != nullptr && (form == NodeForm::Fold || form == NodeForm::Bounds));
}

int scatterDepth(const Node& node) {
    int deepest = 0;
    for (const Argument& argument : node.arguments)
        if (const auto* nodes = std::get_if<Nodes>(&argument))
            for (const Node* held : presentNodes(*nodes))
                deepest = std::max(deepest, scatterDepth(*held));
    return deepest + (node.type->form == NodeForm::Scatter ? 1 : 0);
}

/// The first mesh, outline or image that has been given no file, if any.
const Node* nodeWithoutFile(const Node& node) {
    if (node.find("path") != nullptr && node.get<std::filesystem::path>("path").empty())
        return &node;
    for (const Argument& argument : node.arguments) {
        if (const auto* nodes = std::get_if<Nodes>(&argument))
            for (const Node* held : presentNodes(*nodes))
                if (const Node* found = nodeWithoutFile(*held))
                    return found;
    }
    return nullptr;
}

/// For messages: "radiusField" is the radius field. Only the container is a tree of shapes.
std::string labelOf(const Node& root, std::string_view name) {
    return isShape(root) ? "container" : fmt::format("{} field", name.substr(0, name.rfind("Field")));
}

} // namespace

/// Writes a node's function `vec2 (Probe at, uint base)`, after those of the nodes it holds. The numbers of the node
/// and of all below it start at slot `base`.
class TreeCode::NodeWriter {
public:
    struct Call {
        std::string function;
        std::size_t base;
    };

    /// The coordinates that a node is asked in.
    struct Space {
        float scale = 1;      ///< the size in the world of one unit
        bool offset = false;  ///< a node above offsets the surface
        glm::dvec3 origin{0}; ///< the point that the shader's probes are relative to
    };

    NodeWriter(TreeCode& code, const Node& node, const Space& parent)
        : code_(code), node_(node), space_(parent), base_(code.slots_.size()),
          glslName_(fmt::format("{}{}", node.type->name, isShape(node) ? "Shape" : "Field")) {}

    Call write() {
        if (isShape(node_))
            enterOwnSpace();
        for (std::size_t index = 0; index < node_.arguments.size() && node_.type->form != NodeForm::Extruded; ++index)
            if (auto text = argumentText(node_.arguments[index], node_.type->arguments[index]); !text.empty())
                arguments_ += ", " + text;
        writeResult();
        for (const auto& operand : fieldOperands_)
            line("result = taintedBounds(result, {});", operand);
        line("return result{};", isShape(node_) ? " / place.w" : "");

        const auto [entry, isNew] =
            code_.functionNames_.try_emplace(body_, fmt::format("treeNode{}", code_.functionNames_.size()));
        if (isNew)
            code_.append(fmt::format("vec2 {}(Probe at, uint base) {{\n{}}}\n", entry->second, body_));
        return {entry->second, base_};
    }

private:
    template <class... Args>
    void line(fmt::format_string<Args...> format, Args&&... args) {
        body_ += fmt::format("    {}\n", fmt::format(format, std::forward<Args>(args)...));
    }

    std::string slotText(std::size_t slot) const { return fmt::format("base + {}u", slot - base_); }
    std::string floatsText(glm::vec4 value) { return fmt::format("treeVec4({})", slotText(code_.addFloats(value))); }
    std::string floatText(float value) { return floatsText(glm::vec4(value)) + ".x"; }
    std::string wordsText(glm::uvec4 value) { return fmt::format("treeNumbers[{}]", slotText(code_.addSlot(value))); }
    std::string wordText(std::size_t value) { return wordsText({value, 0, 0, 0}) + ".x"; }

    /// A float cannot hold a far position, so probes stay as they are and the origin moves instead. It is handed down
    /// in double precision, to the mesh or the position that cancels it.
    void enterOwnSpace() {
        constexpr double farVoxels = 8192;
        const Transform& transform = node_.transform;
        glm::dvec3 position = transform.position - std::exchange(space_.origin, glm::dvec3(0));
        if (canMoveOrigin(node_) && glm::length(position) * space_.scale > farVoxels * code_.grid_.voxel)
            space_.origin = glm::inverse(glm::dmat3(transform.matrix())) * -std::exchange(position, glm::dvec3(0));
        const auto scale = static_cast<float>(transform.scale);
        space_.scale *= scale;
        space_.offset = space_.offset || (node_.type->offsets != nullptr && node_.type->offsets(node_));
        const glm::vec3 degrees = transform.rotation;
        const glm::quat back = glm::conjugate(glm::quat(glm::dquat(glm::radians(glm::dvec3(degrees)))));
        line("vec4 place = {};", floatsText({position, 1 / scale}));
        line("at = placedProbe(at, {}, place);", floatsText({back.x, back.y, back.z, back.w}));
    }

    std::string pointText(glm::dvec3 point) { return floatsText({point - space_.origin, 0}) + ".xyz"; }

    std::string argumentText(const Argument& argument, const ArgumentSpec& spec) {
        const auto toText = Overloaded{
            [&](bool value) { return wordText(value ? 1 : 0) + " != 0u"; },
            [&](std::uint32_t value) { return wordText(value); },
            [&](Option option) { return wordText(option.index); },
            [&](float value) { return floatText(value); },
            [&](glm::vec3 value) { // a shape's are sizes
                return isShape(node_) ? floatsText({value, 0}) + ".xyz" : pointText(value);
            },
            [](const std::string& /*onlyTextHasOne*/) { return std::string(); },
            [&](const Curve& curve) {
                code_.curves_.emplace_back(code_.slots_.size(), curve);
                return wordsText(glm::uvec4(0)) + ".xy";
            },
            [&](const std::filesystem::path& path) { return isShape(node_) ? meshText(path) : imageText(path); },
            [&](const Nodes& nodes) { return heldText(nodes, spec); },
        };
        return std::visit(toText, argument);
    }

    std::string meshText(const std::filesystem::path& path) {
        // Discs overhang a sharp edge by over half a cell. That only keeps spheres off it, but an offset would bulge.
        const float cell = code_.grid_.voxel * (space_.offset ? 0.45F : 1);
        const auto field = code_.assets_.meshField(path, cell / space_.scale, code_.grid_);
        const glm::dvec3 centre =
            node_.get<bool>("centred") ? glm::dvec3(0) : code_.assets_.triangles(path)->bounds.centre;
        return fmt::format("treeLayout({})", slotText(code_.addField(field, centre - space_.origin)));
    }

    std::string imageText(const std::filesystem::path& path) {
        const auto image = code_.assets_.image(path, node_.type->name == "detail" ? Assets::Pictured::Detail
                                                                                  : Assets::Pictured::Brightness);
        code_.readsWords_ = true;
        return wordsText({code_.addWords({image, &image->words}), image->size, 0}) + ".xyz";
    }

    /// Empty where the node's form takes them in another way.
    std::string heldText(const Nodes& nodes, const ArgumentSpec& spec) {
        const NodeForm form = node_.type->form;
        const Space space = spec.inCells ? Space{space_.scale * node_.get<float>("scale")}
                                         : Space{space_.scale, space_.offset && spec.many, space_.origin};
        const std::vector<const Node*> held = presentNodes(nodes);
        const std::vector<std::size_t> order = callingOrder(held);
        const bool blends = form == NodeForm::Fold && node_.type->offsets != nullptr && node_.type->offsets(node_);
        const bool numbered = blends && !std::is_sorted(order.begin(), order.end());
        std::vector<Call> calls;
        float extent = 0;
        for (const std::size_t index : order) {
            if (numbered)
                code_.addSlot({index, 0, 0, 0});
            calls.push_back(NodeWriter(code_, *held[index], space).write());
            extent = form == NodeForm::Scatter ? std::max(extent, extentOf(*held[index])) : 0;
        }
        if (form != NodeForm::Bounds && (form != NodeForm::Fold || spec.many)) {
            children_ = std::move(calls);
            childrenAreNumbered_ = numbered;
            constexpr float endless = 1e18F; // its square is still finite
            return form == NodeForm::Scatter ? floatText(std::min(extent, endless)) : "";
        }
        std::string operand(spec.info.key);
        if (calls.empty() && spec.holds == NodeKind::Shape)
            line("vec2 {} = boundsAround(distance(at.p, {}), at.reach);", operand, pointText({0, 0, 0}));
        else
            writeJoin(operand, calls, spec.holds, "at");
        if (isShape(node_) || spec.holds == NodeKind::Shape)
            return operand;
        fieldOperands_.push_back(operand);
        return fmt::format("unitBounds({})", operand);
    }

    /// Declares `sum`. `step` adds `next` to it. No shape is a point, and no field is 1.
    void writeJoin(const std::string& sum, std::span<const Call> calls, NodeKind kind, std::string_view probe,
                   std::string step = "") {
        if (calls.empty())
            return line("vec2 {} = {};", sum,
                        kind == NodeKind::Field ? "vec2(1)"
                                                : fmt::format("boundsAround(length({0}.p), {0}.reach)", probe));
        if (step.empty())
            step = fmt::format("min({}, next)", sum);
        line("vec2 {} = {}({}, {});", sum, calls.front().function, probe, slotText(calls.front().base));
        writeCalls(calls.subspan(1), probe, fmt::format("{} = {}", sum, step));
    }

    /// Runs `statement` with each call's result as `next`, and its first slot as `slot`.
    void writeCalls(std::span<const Call> calls, std::string_view probe, std::string_view statement) {
        for (auto run = calls.begin(); run != calls.end();) {
            const auto end =
                std::find_if(run, calls.end(), [&](const Call& call) { return call.function != run->function; });
            std::string base = slotText(run->base);
            if (end - run > 1) {
                // The count is a number, so that no compiler unrolls the loop.
                line("for (uint copy = 0u; copy < {}; ++copy)", wordText(end - run));
                base += fmt::format(" + copy * {}u", run[1].base - run[0].base);
            }
            line("{{ uint slot = {}; vec2 next = {}({}, slot); {}; }}", base, run->function, probe, statement);
            run = end;
        }
    }

    /// A blend depends on the order of its children. A GPU takes them in it, from a table of functions and slots.
    void writeFoldByTable() {
        std::vector<std::string> functions;
        std::vector<glm::uvec4> rows(children_.size());
        for (const Call& call : std::span(children_).subspan(1)) {
            if (functions.empty() || functions.back() != call.function)
                functions.push_back(call.function);
            rows[code_.slots_[call.base - 1].x] = {functions.size() - 1, call.base - base_, 0, 0};
        }
        line("vec2 result = {}(at, {}), next = result;", children_.front().function, slotText(children_.front().base));
        line("for (uint part = 1u; part < {}; ++part) {{", wordText(rows.size()));
        line("uvec4 row = treeNumbers[{} + part];", slotText(code_.slots_.size()));
        line("switch (row.x) {{");
        for (std::size_t index = 0; index < functions.size(); ++index)
            line("case {}u: next = {}(at, base + row.y); break;", index, functions[index]);
        line("}} result = {}; }}", foldStep());
        for (const glm::uvec4 row : rows)
            code_.addSlot(row);
    }

    /// Software GL would run every branch for every child, so it calls them kind by kind and blends afterwards.
    void writeFoldInOrder() {
        if (!gpu::device().software)
            return writeFoldByTable();
        line("vec2 parts[{}];", children_.size());
        writeCalls(children_, "at", "parts[treeNumbers[slot - 1u].x] = next");
        line("vec2 result = parts[0];");
        line("for (uint part = 1u; part < {}; ++part)", wordText(children_.size()));
        line("{{ vec2 next = parts[part]; result = {}; }}", foldStep());
    }

    /// A field sees the fields it holds as 0..1, and is not finite wherever they are not.
    std::string foldStep() const {
        if (isShape(node_))
            return fmt::format("{}(result, next{})", glslName_, arguments_);
        return fmt::format("taintedBounds(taintedBounds({}(unitBounds(result), unitBounds(next){}), result), next)",
                           glslName_, arguments_);
    }

    void writeScatter() {
        std::string walkType = fmt::format("{}Walk", node_.type->name);
        walkType.front() = static_cast<char>(std::toupper(walkType.front()));
        line("{} walk = {}(at{});", walkType, glslName_, arguments_);
        line("for (Probe there; nextProbe(walk, there);) {{");
        writeJoin("found", children_, NodeKind::Shape, "there");
        line("takeBounds(walk, found); }}");
        line("vec2 result = walk.result;");
    }

    void writeExtruded() {
        const float unit = outlineUnit(node_);
        const auto field = code_.assets_.outlineField(node_, code_.grid_.voxel / (space_.scale * unit), code_.grid_);
        code_.readsWords_ = true;
        line("uvec3 image = {}.xyz;", wordsText({code_.addWords({field, &field->words}), field->size, 0}));
        line("vec4 lattice = {};", floatsText({field->origin, field->cell, unit}));
        line("vec4 sizes = {};", floatsText({node_.get<float>("depth"), node_.get<float>("rounding"), 0, 0}));
        line("vec2 result = extrudedShape(at, image, lattice, sizes.x, sizes.y);");
    }

    void writeResult() {
        switch (node_.type->form) {
        case NodeForm::Solid:
            return line("vec2 result = boundsAround({}(at.p{}), at.reach);", glslName_, arguments_);
        case NodeForm::Bounds:
            return line("vec2 result = {}(at{});", glslName_, arguments_);
        case NodeForm::Fold:
            return childrenAreNumbered_ ? writeFoldInOrder()
                                        : writeJoin("result", children_, node_.type->kind, "at", foldStep());
        case NodeForm::Warp:
            line("at = {}(at{});", glslName_, arguments_);
            return writeJoin("result", children_, NodeKind::Shape, "at");
        case NodeForm::Extruded:
            return writeExtruded();
        case NodeForm::Scatter:
            return writeScatter();
        }
    }

    TreeCode& code_;
    const Node& node_;
    Space space_;
    std::size_t base_;
    std::string glslName_;
    std::string arguments_;
    std::string body_;
    std::vector<Call> children_;
    bool childrenAreNumbered_ = false; ///< the slot before each holds its place in the scene's list
    std::vector<std::string> fieldOperands_;
};

std::string TreeCode::addTree(const Node& root, std::string_view name, Part part) {
    if (const int depth = scatterDepth(root); depth > maxScatterDepth)
        throw Error("repeat and worley are nested {} deep, past the limit of {}", depth, maxScatterDepth);
    if (const Node* node = nodeWithoutFile(root))
        throw Error(R"({} in the {}: no file is given in "path")", node->type->name, labelOf(root, name));
    const auto call = NodeWriter(*this, root, {}).write();
    append(fmt::format("vec2 {}Tree(Probe at) {{ {}return {}(at, {}u); }}\n", name,
                       part == Part::Section ? "at.p.z = 0.0; " : "", call.function, call.base));
    return fmt::format("{}Tree", name);
}

} // namespace orbfill
