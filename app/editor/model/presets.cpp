#include "app/editor/model/presets.hpp"

#include "app/editor/assets.hpp"
#include "packing/scene/scene_json.hpp"

namespace orbfill::editor {

Scene Preset::scene(std::span<const std::string> overrides) const {
    return parseScene(findEmbedded(assetFiles(), fmt::format("presets/{}.json", key)), {}, overrides);
}

std::string_view Preset::thumbnailJpeg() const {
    return findEmbedded(assetFiles(), fmt::format("presets/{}.jpg", key));
}

std::span<const Preset> presets() {
    static constexpr Preset all[] = {
        {"default", "Reef", "Noise sets each sphere's size."},
    };
    return all;
}

} // namespace orbfill::editor
