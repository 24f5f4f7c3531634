#pragma once

#include "packing/scene/scene.hpp"

namespace orbfill {

constexpr int sceneVersion = 1;
constexpr std::uintmax_t maxSceneBytes = 16 << 20;

/// Reads and validates a scene. Relative paths start at `folder`. `overrides` are `--set` texts such as
/// "radius.max=20". Throws an Error that names the key.
Scene parseScene(std::string_view json, const std::filesystem::path& folder = {},
                 std::span<const std::string> overrides = {});

/// The scene as JSON that parseScene gives back exactly, with its paths relative to `folder`, or whole if that is
/// empty.
std::string formatScene(const Scene& scene, const std::filesystem::path& folder = {});

/// Whether a `--set` text names a key that decides the packing.
bool overridesRule(std::string_view text);

Scene readSceneFile(const std::filesystem::path& path, std::span<const std::string> overrides = {});
void writeSceneFile(const std::filesystem::path& path, const Scene& scene);

} // namespace orbfill
