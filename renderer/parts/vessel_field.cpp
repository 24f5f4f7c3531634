#include "renderer/parts/vessel_field.hpp"

#include "packing/scene/scene_checks.hpp"
#include "shaders/render/records.hpp"

#include <glm/vector_relational.hpp>

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>

namespace orbfill {
namespace {

constexpr std::string_view vesselPurpose = "the vessel";

/// In cells, between the container and the vessel, so that spheres which touch the one do not show through the other.
constexpr float clearance = 0.15F;

std::vector<FileVersion> versionsOfFiles(const OptionalNode& container) {
    Scene alone;
    alone.rules.container = container;
    const std::vector<std::filesystem::path> files = filesOf(alone);
    return {files.begin(), files.end()};
}

/// Cubic cells over a centred box.
Grid cellsOver(glm::vec3 size) {
    constexpr int spareCells = 3;
    constexpr float mostAlongASide = 1000;
    const double cells = gpu::device().software ? 1e6 : 8e6;
    const float cell = std::max(static_cast<float>(std::cbrt(double{size.x} * size.y * size.z / cells)),
                                longestSide(Box::centred(size)) / mostAlongASide);
    return {glm::ivec3(glm::ceil(size / cell)) + 2 * spareCells, cell};
}

} // namespace

void VesselField::update(const Scene& scene, const Grid& grid, Assets& assets) {
    const Vessel& vessel = scene.look.vessel;
    form_ = VesselForm::None;
    if (vessel.form == VesselForm::None) {
        source_.reset();
        texture_ = {};
        return;
    }
    const float longest = longestSide(Box::centred(scene.rules.size));
    const bool isWall = vessel.form == VesselForm::Wall;
    const float thickness = isWall ? vessel.thickness.value_or(0.02F * longest) : 0;
    if (thickness > longest)
        throw Error("{}: {} is more than the block's longest side, {}", KeyPath("vessel") / "thickness", thickness,
                    longest);
    // In doublings, so that a slider seldom bakes.
    const float margin = longest * std::exp2(std::ceil(std::log2(std::max(thickness / longest, 0.03F))));
    const Source source{scene.rules.container, versionsOfFiles(scene.rules.container), scene.rules.size, grid.tile,
                        margin};
    if (source_ != source) {
        source_.reset();
        bake(source, assets);
        source_ = source;
    }
    thickness_ = isWall ? std::max(thickness, 0.25F * cell_) : 0; // rays would step over a thinner wall
    reach_ = thickness_ + clearance * cell_;
    rim_ = vessel.rim.value_or(2 * longest + reach_);
    form_ = glm::all(glm::lessThan(bounds().low, bounds().high)) ? vessel.form : VesselForm::None;
}

void VesselField::bake(const Source& source, Assets& assets) {
    Grid cells = cellsOver(source.block + 2 * source.margin);
    cells.tile = source.tile;
    cell_ = cells.voxel;
    const Node* shape = source.container.active();
    const TreeProgram tree(std::array{NamedTree{"vesselShape", NodeKind::Shape, shape}}, cells, assets);
    const bool distorted = shape != nullptr && measureFor(*shape) == Measure::FromTheSurface;
    const auto run = [&](gpu::Program& program, double from, double to) {
        runOverItems(program.set("fieldCells", cells.extent), cells.voxelCount(),
                     [&](double done) { assets.progress()(std::lerp(from, to, done)); });
    };

    texture_ = {};
    const gpu::Texture distances(vesselPurpose, gpu::Format::R32f, cells.extent);
    measurer_.load({"render/vessel_distances.comp.glsl",
                    {{"DISTORTED", distorted ? "1" : "0"}, {"SHAPED", shape != nullptr ? "1" : "0"}},
                    {{"shape_tree", tree.glsl()}}});
    tree.bind(measurer_);
    measurer_.bind("distances", distances).set("fieldCell", cell_).set("blockSize", source.block);
    run(measurer_.set("exactWithin", source.margin + 3 * cell_), 0, 0.8);

    texture_ = gpu::Texture(vesselPurpose, gpu::Format::Rgba16f, cells.extent);
    texture_.setSampling(gpu::Filter::Linear);
    const gpu::Buffer least(vesselPurpose, std::vector<int>(6, INT_MAX));
    smoother_.load({"render/vessel_normals.comp.glsl"});
    run(smoother_.bind("distances", distances).bind("field", texture_).bind("VesselExtremes", least), 0.8, 1);
    const std::vector<glm::ivec3> found = least.read<glm::ivec3>(2);
    shape_ = {cells.toWorld(glm::vec3(found[0]) / glsl::extremeStepsPerVoxel),
              cells.toWorld(-glm::vec3(found[1]) / glsl::extremeStepsPerVoxel)};
}

void VesselField::bind(gpu::Program& program, const Grid& grid) const {
    const auto inVoxels = [&](glm::vec3 world) { return glm::vec3(grid.toVoxels(world)); };
    const glm::vec3 size = glm::vec3(texture_.size()) * cell_;
    const float slack = reach_ + 2 * cell_; // for corners, which a wall may draw out to a point
    const float tintLength = form_ == VesselForm::Wall ? 2 * thickness_ : longestSide(shape_);
    program.bind("vesselField", texture_)
        .set("vesselFieldLow", inVoxels(-size / 2.0F))
        .set("vesselFieldScale", grid.voxel / size)
        .set("vesselCell", cell_ / grid.voxel)
        .set("vesselLow", inVoxels(glm::max(bounds().low - slack, -size / 2.0F)))
        .set("vesselHigh", inVoxels(glm::min(bounds().high + slack, size / 2.0F)))
        .set("vesselReach", reach_ / grid.voxel)
        .set("vesselThickness", thickness_ / grid.voxel)
        .set("vesselRim", inVoxels({0, rim_, 0}).y)
        .set("vesselTintLength", tintLength / grid.voxel);
}

} // namespace orbfill
