#pragma once

#include "packing/scene/scene.hpp"
#include "packing/scene/scene_folder.hpp"

namespace orbfill {

constexpr int sceneVersion = 1;
constexpr std::uintmax_t maxSceneBytes = 16 << 20;

/// Reads and validates a scene. `overrides` are `--set` texts such as
/// "radius.max=20". Throws an Error that names the key.
Scene parseScene(std::string_view json, const SceneFolder& folder = {}, std::span<const std::string> overrides = {});

/// The scene as JSON that parseScene gives back exactly.
std::string formatScene(const Scene& scene, const SceneFolder& folder = {});

/// `text` is what the file at `path` holds. Errors name the file.
Scene parseSceneFile(const std::filesystem::path& path, std::string_view text,
                     std::span<const std::string> overrides = {});
Scene readSceneFile(const std::filesystem::path& path, std::span<const std::string> overrides = {});

struct SavedScene {
    std::string text;
    std::filesystem::path commentedOriginal; ///< where the file that it replaced is kept, if that had comments
};

SavedScene writeSceneFile(const std::filesystem::path& path, const Scene& scene);

} // namespace orbfill
