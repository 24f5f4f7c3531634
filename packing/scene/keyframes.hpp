#pragma once

#include "packing/scene/parameter.hpp"

namespace orbfill {

/// A number, a vector or a colour in one scene: that of a parameter, or a part of one such as a vector's x.
struct Keyable {
    KeyPath key; ///< in the one spelling that tracks have
    KeyedAs kind;
    Range range;
    std::optional<glm::dvec3> value;     ///< none while it is unset
    std::function<void(glm::dvec3)> set; ///< rounds for a whole number
};

/// The animation itself, and the size of its pictures, are the same in all frames.
bool mayBeKeyed(const KeyPath& key);

/// None if there is no such key, or it holds something else.
std::optional<Keyable> keyableAt(Scene& scene, const KeyPath& path);

/// Before its first keyframe and after its last a track holds still, unless it loops from one to the other.
glm::dvec3 valueAt(const Track& track, std::uint32_t frame, const Animation& animation);

/// Gives every keyed parameter its value at a frame.
void pose(Scene& scene, std::uint32_t frame);

/// One frame, as a scene with no animation. Throws an Error that names the frame if its values are at odds.
Scene sceneAt(const Scene& scene, std::uint32_t frame);

/// The animation with only those tracks that change the packing.
Animation motionOf(const Scene& scene);

/// After reading: spells each track's key in the one way, and poses the scene at frame 1. Throws an Error that names a
/// key that cannot be keyed, or not with such values.
void bindTracks(Scene& scene);

/// Throws an Error that names a keyframe that is out of range, or a track that the packing cannot follow.
void checkTracks(const Scene& scene);

} // namespace orbfill
