#include "app/cli/advice.hpp"

#include "app/editor/model/placement.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace orbfill::cli {
namespace {

/// As `--set` takes it. Adding 0 turns -0 into 0.
std::string listed(glm::vec3 vector) {
    return fmt::format("{:g},{:g},{:g}", vector.x + 0.0F, vector.y + 0.0F, vector.z + 0.0F);
}

Box turned(const BoundingBox& box, glm::vec3 rotation) {
    const glm::mat3 turn(Transform{.rotation = rotation}.matrix());
    const glm::vec3 centre = turn * (0.5F * (box.low + box.high));
    const glm::vec3 half =
        glm::mat3(glm::abs(turn[0]), glm::abs(turn[1]), glm::abs(turn[2])) * (0.5F * (box.high - box.low));
    return {centre - half, centre + half};
}

} // namespace

std::string meshFitAdvice(const Rules& rules, Assets& assets) {
    const Node* mesh = rules.container.active();
    if (mesh == nullptr || mesh->type->name != "mesh")
        return {};
    const Transform& now = mesh->transform;
    const BoundingBox bounds = assets.meshBounds(mesh->get<std::filesystem::path>("path"));
    const Transform fit = editor::fitToBlock(turned(bounds, now.rotation), rules.size);
    constexpr float slack = 0.01F;
    if (std::abs(now.scale / fit.scale - 1) < slack && glm::length((now.position - fit.position) / rules.size) < slack)
        return {};
    return fmt::format("The mesh spans {} to {} in its own coordinates. To fit it to the block: "
                       "--set container.scale={:g} --set container.position={}",
                       listed(bounds.low), listed(bounds.high), fit.scale, listed(fit.position));
}

std::string colourAdvice(const Colouring& colour) {
    if (colour.by == ColourBy::Field && colour.field.active() == nullptr)
        return "colour.by is field, but colour.field is unset, hidden or empty, so the spheres get one colour.";
    if (colour.by == ColourBy::Image && colour.image.path.empty())
        return "colour.by is image, but colour.image.path is not set, so the spheres get one colour.";
    return {};
}

} // namespace orbfill::cli
