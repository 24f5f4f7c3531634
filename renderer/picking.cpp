#include "renderer/picking.hpp"

#include "renderer/parts/stage_parts.hpp"
#include "shaders/render/records.hpp"

namespace orbfill {

std::optional<Pick> pick(const Stage& stage, const View& view, glm::vec2 place, std::uint32_t shown, Walk walk) {
    gpu::Program& program = stage.parts().tracer({"render/pick.comp.glsl"}, shown, walk, view.tiled);
    stage.parts().useView(program, view);
    const gpu::Buffer result("the picked sphere", sizeof(glsl::Picked));
    program.bind("PickResult", result).set("place", place).run(1);
    checkRays(program);
    const auto picked = result.readOne<glsl::Picked>();
    if (picked.index >= stage.spheres().count())
        return std::nullopt;
    const Grid& grid = stage.spheres().grid();
    const glm::vec3 point = grid.toWorld(picked.point);
    const Sphere sphere = stage.spheres().at(picked.index);
    const auto [centre, radius] = toWorld(sphere, grid);
    const Piece* piece = stage.spheres().hasPieces() ? stage.spheres().download().pieceAt(picked.index) : nullptr;
    return Pick{.index = picked.index,
                .sphere = sphere,
                .piece = piece != nullptr ? std::optional(piece->mesh->name) : std::nullopt,
                .centre = centre,
                .radius = radius,
                .point = point,
                .normal = picked.normal,
                .depth = glm::dot(point - view.eye, view.forward)};
}

View focusedView(const Stage& stage, const Camera& camera, float aspectRatio) {
    View view(camera, stage.scene().rules.size, aspectRatio, stage.scene().rules.wrap);
    if (camera.aperture == 0 || camera.focus)
        return view;
    // One ray alone could slip deep between the spheres.
    std::optional<float> nearest;
    for (const glm::vec2 offset :
         {glm::vec2(0), glm::vec2(-1, -1), glm::vec2(1, -1), glm::vec2(-1, 1), glm::vec2(1, 1)})
        if (const auto picked = pick(stage, view, 0.5F + 0.03F * offset / glm::vec2(aspectRatio, 1)))
            nearest = std::min(picked->depth, nearest.value_or(picked->depth));
    view.focus = nearest.value_or(view.distance);
    return view;
}

} // namespace orbfill
