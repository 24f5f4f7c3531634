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
        {"default", "Reef", "Noise sets each sphere's size"},
        {"clouds", "Clouds", "A mask keeps darts out"},
        {"carved", "Carved", "One shape cut from another"},
        {"gems", "Gems", "Worley cells that hold a shape"},
        {"gasket", "Gasket", "Largest first, for a tight fill"},
        {"glass", "Glass", "Glass, best seen path traced"},
        {"embers", "Embers", "One sphere in ten glows"},
        {"gyroid", "Gyroid", "An endless wall, in a ball"},
        {"twist", "Rope", "A twist, sized by a gradient"},
        {"rings", "Rings", "One field for size and colour"},
        {"pearls", "Pearls", "Darts pack around pins"},
        {"blocks", "Blocks", "Each sphere drawn as a cube"},
        {"jam", "Jam", "Equal spheres, settled tight"},
        {"foam", "Foam", "Each fills its hole to the full"},
        {"sweets", "Sweets", "Gravity piles them in a bowl"},
        {"tile", "Tile", "A wrapped block has no seams"},
        {"skin", "Skin", "One layer, on a surface"},
        {"circles", "Circles", "Flat, in exact swatches"},
        {"letters", "Letters", "Type your own word"},
        {"mix", "Mix", "Three sizes, in set shares"},
        {"layers", "Layers", "A skin of pearls over a core"},
        {"dice", "Dice", "Tight, by their true shape"},
        {"hoops", "Hoops", "Pieces fall and tumble"},
        {"sprinkles", "Sprinkles", "Pieces lie on a surface"},
    };
    return all;
}

} // namespace orbfill::editor
