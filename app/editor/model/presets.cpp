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
        {"default", "Reef", "Noise sets the sizes"},     {"clouds", "Clouds", "A mask keeps darts out"},
        {"carved", "Carved", "One shape cuts another"},  {"gems", "Gems", "Cells that hold a shape"},
        {"gasket", "Gasket", "The largest go first"},    {"glass", "Glass", "Marbles that bend light"},
        {"embers", "Embers", "One sphere in ten glows"}, {"gyroid", "Gyroid", "An endless wall, in a ball"},
        {"twist", "Rope", "A twist and a gradient"},     {"rings", "Rings", "One field, used twice"},
        {"pearls", "Pearls", "Darts pack around pins"},  {"blocks", "Blocks", "Spheres drawn as cubes"},
        {"jam", "Jam", "Equal spheres, tight"},          {"foam", "Foam", "Each fills its hole"},
        {"sweets", "Sweets", "Piled up by gravity"},     {"tile", "Tile", "A block with no seams"},
        {"skin", "Skin", "One layer, on a surface"},     {"circles", "Circles", "Flat, in exact swatches"},
        {"letters", "Letters", "Type your own word"},    {"mix", "Mix", "Three sizes, in set shares"},
        {"layers", "Layers", "Pearls over a core"},      {"dice", "Dice", "Tight, by their true shape"},
        {"hoops", "Hoops", "Pieces fall and tumble"},    {"sprinkles", "Sprinkles", "Pieces lie on a surface"},
        {"jar", "Jar", "Sweets behind glass"},           {"tide", "Tide", "A loop that flows; press play"},
        {"tumble", "Tumble", "A keyed container turns"},
    };
    return all;
}

} // namespace orbfill::editor
