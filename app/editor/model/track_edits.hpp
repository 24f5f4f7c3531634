#pragma once

#include "packing/scene/keyframes.hpp"

namespace orbfill::editor {

// Keyframes. The scene is posed at `frame`, and Session poses it again after any of these.

/// What a row's key button stands for: its value, or the tracks of its parts, or else all that a palette, a curve or a
/// size holds. Empty if it cannot be keyed.
std::vector<KeyPath> keysOfRow(Scene& scene, const KeyPath& row);

enum class KeyState { None, Elsewhere, Here };
KeyState keyStateOf(const Scene& scene, const KeyPath& row, std::uint32_t frame);

/// Keys the row's present value, or takes out the keyframe that is there. The first key makes the scene animated.
void toggleKey(Scene& scene, const KeyPath& row, std::uint32_t frame);

/// A keyed value that was edited gets a keyframe, and one that is gone or unset loses its track.
void keyEdits(Scene before, Scene& scene, std::uint32_t frame);

/// Gives false, and changes nothing, if there is one there already.
bool moveKeyframe(Track& track, std::uint32_t from, std::uint32_t to);
void removeKeyframe(Scene& scene, const KeyPath& key, std::uint32_t frame);

/// In the inspector's words, such as "Sphere > Position > x".
std::string labelOfTrack(Scene& scene, const KeyPath& key);

// Tracks follow the shapes, pins and layers that they key. Those that are taken have keys that begin with "it".

Tracks copyTracks(const Scene& scene, const KeyPath& of);
Tracks takeTracks(Scene& scene, const KeyPath& of);
void putTracks(Scene& scene, const KeyPath& of, const Tracks& tracks);

/// For an item that is taken out of a list: gives its tracks, and renumbers those after it.
Tracks closeGap(Scene& scene, const KeyPath& list, std::size_t index);
void openGap(Scene& scene, const KeyPath& list, std::size_t index);

/// Erases an item of a list of materials, sizes or the like.
void eraseItem(Scene& scene, const KeyPath& list, std::size_t index);

} // namespace orbfill::editor
