#pragma once

#include "app/editor/model/selection.hpp"
#include "packing/shapes/assets.hpp"
#include "renderer/camera.hpp"

namespace orbfill::editor {

float longestSide(const Rules& rules);

/// From the coordinates that a slot's shapes are placed in, to the world's.
glm::dmat4 frameOf(Scene& scene, const KeyPath& slot);

/// Whether the slot lies in a noise cell, where lengths are in cells and shapes have no one place in the world.
bool isInCell(Scene& scene, const KeyPath& slot);

/// The inverse of Transform::matrix, in numbers as short as its rounding allows.
Transform transformOf(const glm::dmat4& matrix);

/// Gives the block a mesh's proportions, and the spheres a size at which the mesh reads well. Of the old rules only the
/// seed and the radius field are kept, with the block's longest side, to which the scene's fields are scaled.
Rules rulesForMesh(const Rules& old, const std::filesystem::path& file, const MeshBounds& bounds);

/// Gives a flat scene the shape of a picture, and circles that follow its detail.
void drawInCircles(Scene& scene, const std::filesystem::path& picture, glm::ivec2 pictureSize);

/// Turns an image field to the block's front, or to the broad face of a slab, and makes it just cover that face.
void coverFace(Node& image, glm::ivec2 pictureSize, glm::vec3 blockSize);

/// Where a ray first enters the block and where it leaves it; none if it misses.
std::optional<std::pair<glm::vec3, glm::vec3>> crossBlock(const Ray& ray, glm::vec3 blockSize);

/// The selection's place, if a gizmo can move it. A pin's scale is its radius.
struct Placement {
    glm::dmat4 frame{1};
    Transform transform;
    bool turns = true;

    glm::vec3 origin() const { return frame * glm::dvec4(transform.position, 1); }
    /// Of the frame, in the world; of length 1.
    glm::vec3 axis(int index) const;
};

std::optional<Placement> placementOf(Scene& scene, const Selection& selection);
void place(Scene& scene, const Selection& selection, const Transform& transform);

/// A drag of a gizmo's handle, between two places of the picture (see View).
struct GizmoDrag {
    enum class Kind { Move, Rotate, Scale };

    Kind kind = Kind::Move;
    std::optional<int> axis; ///< none: in the plane of the picture
    Placement start;
    glm::vec2 from{0};

    /// Snapping is to a round length near a sixteenth of the block, to 15 degrees, and to tenths of the first scale.
    Transform to(glm::vec2 place, const View& view, const Rules& rules, bool snap) const;
};

} // namespace orbfill::editor
