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

gpu::Program& Stage::Parts::pathFollower(const std::string& file, std::uint32_t shown, Walk walk, glm::bvec3 tiled) {
    const Look& look = scene.look;
    const bool hasGlass = std::ranges::count(materialsOf(scene), MaterialType::Glass, &Material::type) > 0;
    gpu::Program& target =
        tracer({file, {{"ENVIRONMENT", lights.hasEnvironment() ? "1" : "0"}, {"GLASS", hasGlass ? "1" : "0"}}}, shown,
               walk, tiled);
    lights.bind(target, scene);
    const float ground = look.backdrop.height
                             ? static_cast<float>(spheres->grid().toVoxels({0, *look.backdrop.height, 0}).y)
                             : bounds.box().low.y;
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
