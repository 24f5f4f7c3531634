#include "renderer/parts/stage_parts.hpp"

#include "shaders/render/records.hpp"

#include <glm/gtc/matrix_access.hpp>

#include <algorithm>
#include <glm/vector_relational.hpp>

namespace orbfill {
namespace {

/// In voxels.
glm::vec4 planeOf(const SectionPlane& section, const Grid& grid) {
    const glm::dvec3 given = section.normal;
    const glm::dvec3 normal = given == glm::dvec3(0) ? glm::dvec3(0, 0, 1) : glm::normalize(given);
    return {normal, -glm::dot(normal, grid.toVoxels(normal * double{section.offset}))};
}

bool spheresAre(const Scene& scene, MaterialType type) {
    return std::ranges::count(materialsOf(scene), type, &Material::type) > 0;
}

} // namespace

gpu::Program& Stage::Parts::program(const gpu::ShaderSource& source) {
    return programs[{source.file, source.generated}].load(source);
}

const SeedVolume& Stage::Parts::voxels(std::uint32_t shown) {
    if (!seedVolume)
        seedVolume.emplace();
    seedVolume->update(*spheres, shown, assets.progress());
    return *seedVolume;
}

gpu::Program& Stage::Parts::tracer(gpu::ShaderSource source, std::uint32_t shown, Walk walk, glm::bvec3 tiled) {
    if (failure)
        std::rethrow_exception(failure);
    shown = std::min(shown, count);
    const bool byVoxels = walk == Walk::Voxels;
    source.generated["chosen_walk.glsl"] = fmt::format("#define TILED {:d}\n#include \"render/{}_walk.glsl\"",
                                                       glm::any(tiled), byVoxels ? "voxel" : "cell");
    source.defines["FORM"] = std::to_string(static_cast<int>(byVoxels ? Form::Sphere : scene.look.form));
    const bool hasPieces = !byVoxels && spheres->hasPieces();
    source.defines["PIECES"] = std::to_string(static_cast<int>(hasPieces));
    source.defines["SECTION"] = std::to_string(static_cast<int>(scene.look.section.mode));
    gpu::Program& target = program(source);
    if (byVoxels) {
        voxels(shown).bind(target);
    } else {
        if (mappedSpheres != shown) {
            mappedSpheres.reset();
            emptyMap.build(cells, shown);
            mappedSpheres = shown;
        }
        spheres->bind(target);
        cells.bind(target);
        if (hasPieces)
            pieces.bind(target);
        target.bind("emptyMap", emptyMap.texture());
    }

    const glm::ivec3 extent = spheres->grid().extent;
    const float rounding = 5e-4F + 5e-7F * static_cast<float>(std::max({extent.x, extent.y, extent.z}));
    const float margin = shown > 0 ? 20 * rounding : 0;
    if (glm::any(tiled))
        target.set("tilePeriod", glm::vec3(spheres->grid().period()) * glm::vec3(tiled));
    return target.set("boundsLow", bounds.box().low - margin)
        .set("boundsHigh", bounds.box().high + margin)
        .set("shownCount", shown)
        .set("sectionPlane", planeOf(scene.look.section, spheres->grid()))
        .set("largestRadius", bounds.radii().y + margin)
        .set("surfaceGap", rounding);
}

bool Stage::Parts::hasGlass() const {
    return spheresAre(scene, MaterialType::Glass) ||
           (vessel.form() != VesselForm::None && scene.look.vessel.type == MaterialType::Glass);
}

gpu::Program& Stage::Parts::pathFollower(const std::string& file, std::uint32_t shown, const View& view, Walk walk) {
    const Look& look = scene.look;
    const glm::bvec3 tiled = view.tiled;
    const VesselForm form = glm::any(tiled) ? VesselForm::None : vessel.form(); // a container does not repeat
    const auto anyIs = [&](MaterialType type) {
        return spheresAre(scene, type) || (form != VesselForm::None && look.vessel.type == type);
    };
    const auto number = [](auto value) { return std::to_string(static_cast<int>(value)); };
    gpu::Program& target = tracer({file,
                                   {{"ENVIRONMENT", number(lights.hasEnvironment())},
                                    {"VESSEL", number(form)},
                                    {"GLASS", number(anyIs(MaterialType::Glass))},
                                    {"GLASS_SPHERES", number(spheresAre(scene, MaterialType::Glass))},
                                    {"LAYERED", number(anyIs(MaterialType::Pearl) || anyIs(MaterialType::Candy))}}},
                                  shown, walk, tiled);
    lights.bind(target, scene, view);
    const Grid& grid = spheres->grid();
    const auto heightInVoxels = [&](float height) { return static_cast<float>(grid.toVoxels({0, height, 0}).y); };
    float ground = bounds.box().low.y;
    if (form != VesselForm::None) {
        vessel.bind(target, grid);
        ground = std::min(ground, heightInVoxels(vessel.groundHeight()));
    }
    if (look.backdrop.height)
        ground = heightInVoxels(*look.backdrop.height);
    return target.bind("paints", paints.buffer(), gpu::Format::R32ui)
        .set("groundHeight", look.backdrop.ground && !tiled.y ? ground : -glsl::farAway)
        .set("bounceLimit", static_cast<int>(look.render.bounces));
}

void Stage::Parts::useView(gpu::Program& target, const View& view) const {
    const Grid& grid = spheres->grid();
    const glm::mat3 spread(view.slope.x * view.right, -view.slope.y * view.up, glm::vec3(0));
    const glm::vec3 start = view.ray(glm::vec2(0.5F)).origin;
    const glm::mat3 origins = spread * (view.orthographic ? view.distance / grid.voxel : 0);
    const glm::mat3 directions = view.orthographic ? glm::mat3(0) : spread;
    const float focus = view.focus + glm::dot(view.eye - start, view.forward);
    target.set("rayOrigins", glm::column(origins, 2, glm::vec3(grid.toVoxels(start))))
        .set("rayDirections", glm::column(directions, 2, view.forward))
        .set("lensTilts", glm::mat3(view.right, view.up, glm::vec3(0)) * (view.aperture / 10))
        .set("throughLens", view.aperture > 0)
        .set("focusDepth", focus / grid.voxel);
}

void checkRays(gpu::Program& tracer) {
    tracer.checkLoops("the rays of one pixel pass more spheres", "raise radius.min, look from another side");
}

} // namespace orbfill
