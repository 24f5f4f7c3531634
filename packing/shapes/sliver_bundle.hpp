#pragma once

#include "packing/meshes/mesh.hpp"

#include <glm/vec4.hpp>

#include <array>
#include <optional>

namespace orbfill {

/// Long thin triangles that all run from one small ball to another, as in the strips and fans of CAD models. A box or a
/// ball around them is nearly empty, but the cone that joins the two balls is tight.
class SliverBundle {
public:
    /// The ends are where this triangle's longest edge has them.
    explicit SliverBundle(const std::array<glm::vec3, 3>& first);

    /// Returns false if the triangle is no part of the bundle, which is then of no use.
    bool add(const std::array<glm::vec3, 3>& corners);

    /// The corners of two triangles that have about the solid angle of the whole bundle. The last corner of each is the
    /// centre of one ball, with its radius as w. None if the bundle is too thick.
    std::optional<std::array<glm::vec4, 6>> standIns() const;

private:
    struct End {
        glm::vec3 seed{0};
        Box corners = emptyBox;
        glm::vec3 edges{0}; ///< the sum of the short edges at this end
    };

    std::array<End, 2> ends_;
    float length_ = 0;
};

} // namespace orbfill
