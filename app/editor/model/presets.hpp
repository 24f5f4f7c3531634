#pragma once

#include "packing/scene/scene.hpp"

namespace orbfill::editor {

/// A built-in scene: assets/presets/KEY.json, with KEY.jpg as its thumbnail.
struct Preset {
    std::string_view key;
    std::string_view title;
    std::string_view teaches;

    Scene scene(std::span<const std::string> overrides = {}) const;
    std::string_view thumbnailJpeg() const;
};

/// The first is the one that the editor starts on.
std::span<const Preset> presets();

} // namespace orbfill::editor
