#include "packing/spheres/sphere.hpp"

#include <algorithm>

namespace orbfill {

std::uint32_t Packing::kindCount() const {
    return static_cast<std::uint32_t>(pieces.size()) +
           (hasPieces() && std::ranges::all_of(poses, &Pose::isPiece) ? 0 : 1);
}

Sphere Packing::coreAt(std::size_t index) const {
    Sphere core = spheres[index];
    if (const Piece* piece = pieceAt(index)) {
        core.centre += core.radius * (poses[index].matrix() * glm::dvec3(piece->mesh->core));
        core.radius *= piece->mesh->core.w;
    }
    return core;
}

Box Packing::bounds() const {
    Box box = emptyBox;
    for (std::size_t index = 0; index < spheres.size(); ++index) {
        const Sphere core = coreAt(index);
        include(box, core.centre - core.radius);
        include(box, core.centre + core.radius);
    }
    for (std::size_t index = 0; index < poses.size(); ++index) {
        const Piece* piece = pieceAt(index);
        const glm::vec3 centre = spheres[index].centre;
        const auto radius = static_cast<float>(spheres[index].radius);
        for (int side = 0; side < 6 && piece != nullptr; ++side) {
            const int axis = side / 2;
            const float sign = side % 2 == 0 ? -1 : 1;
            float& wall = (side % 2 == 0 ? box.low : box.high)[axis];
            if (const float within = sign * (wall - centre[axis]) / radius; within < 1) {
                const glm::vec3 direction = glm::transpose(poses[index].matrix())[axis];
                wall += sign * radius * (piece->mesh->reachAlong(sign * direction, within) - within);
            }
        }
    }
    return box;
}

double Packing::volume() const {
    double sum = 0;
    for (std::size_t index = 0; index < spheres.size(); ++index) {
        const Piece* piece = pieceAt(index);
        sum += sphereVolume(spheres[index].radius * grid.voxel) *
               (piece != nullptr ? piece->mesh->volume / sphereVolume(1) : 1);
    }
    return sum;
}

} // namespace orbfill
