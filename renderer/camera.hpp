#pragma once

#include "packing/base/box.hpp"
#include "packing/scene/look.hpp"

namespace orbfill {

struct Ray {
    glm::vec3 origin;
    glm::vec3 direction; ///< of length 1
};

/// The unit vector at these degrees around the vertical (0 is +Z, 90 is +X) and above the horizon.
glm::vec3 directionOf(float azimuth, float elevation);

/// A camera worked out for one block and one shape of picture, in world units. Places in the picture run from (0, 0) at
/// its top left to (1, 1) at its bottom right.
struct View {
    /// `aspectRatio` is width over height.
    View(const Camera& camera, glm::vec3 blockSize, float aspectRatio, glm::bvec3 wrap = {});

    glm::vec3 eye, right, up, forward;
    glm::vec2 slope; ///< half the picture's width and height, one unit in front of the eye
    float distance;  ///< from the eye to the target
    float reach;     ///< no part of the block is farther from the eye
    bool orthographic;
    float aperture;
    float focus; ///< the camera's, or else `distance`
    /// Seen straight on and orthographic, a wrapped block repeats across the picture along these axes. A camera with no
    /// distance of its own then frames whole tiles.
    glm::bvec3 tiled{};

    /// An orthographic ray starts behind the whole block, so that zooming never cuts into it.
    Ray ray(glm::vec2 place) const;
    /// None for a point behind a perspective camera.
    std::optional<glm::vec2> project(glm::vec3 point) const;
    /// How many world units the picture's height spans at a point.
    float heightAt(glm::vec3 point) const;
};

// Each move takes the view of the camera as it was. Drags are in places: (1, 0) is the picture's width to the right.

void orbit(Camera& camera, const View& view, glm::vec2 drag);
/// What lies at the target's depth follows the cursor.
void pan(Camera& camera, const View& view, glm::vec2 drag);
/// Scales the distance by `factor`; what is under `place` stays there.
void zoom(Camera& camera, const View& view, glm::vec2 place, float factor);
/// Fills the picture with a box, from the same direction.
void frame(Camera& camera, const Box& box, float aspectRatio);

enum class Side { Front, Back, Right, Left, Top, Bottom };
void lookFrom(Camera& camera, Side side);

/// The width and height of one tile as a view sees it; 0 along a side that does not repeat.
glm::vec2 tileInView(const View& view, glm::vec3 blockSize);

/// Pixels in the shape of such a tile, 2,048 along its longer side.
glm::uvec2 tilePictureSize(glm::vec2 tile);

/// Turns the camera to the largest side of a wrapped block that repeats most, to frame one tile.
void frameTile(Camera& camera, glm::vec3 blockSize, glm::bvec3 wrap);

/// The least distance from the target at which the whole box is in view, with a margin.
float framingDistance(const Camera& camera, const Box& box, float aspectRatio);

} // namespace orbfill
