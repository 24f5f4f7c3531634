#include "packing/scene/look.hpp"

namespace orbfill {
namespace {

/// Evenly spaced stops from 0xRRGGBB values.
Palette evenPalette(std::initializer_list<std::uint32_t> colours) {
    Palette palette;
    palette.stops.reserve(colours.size());
    for (const std::uint32_t rgb : colours) {
        const float at = static_cast<float>(palette.stops.size()) / static_cast<float>(colours.size() - 1);
        palette.stops.push_back({at, {glm::vec3(rgb >> 16, rgb >> 8 & 255, rgb & 255) / 255.0F}});
    }
    return palette;
}

} // namespace

std::span<const NamedPalette> namedPalettes() {
    static const NamedPalette palettes[] = {
        {"Reef", evenPalette({0x1a6c9a, 0x41bcbf, 0xf6ecd4, 0xf7b23e, 0xe8502f})},
        {"Coral", evenPalette({0xe8553a, 0xf59a45, 0xf9e2b0, 0x62c1bb, 0x1b6a8c})},
        {"Honey", evenPalette({0xf4ead8, 0xf6c667, 0xee7f3f, 0xd83f45, 0x7a2456})},
        {"Ember", evenPalette({0x4a1d52, 0x9c2458, 0xd8432e, 0xf79c3a, 0xfdeec2})},
        {"Glacier", evenPalette({0x1c4478, 0x2a78b8, 0x4fb0d1, 0xbfe8ee, 0xf7fbfb})},
        {"Moss", evenPalette({0x28503a, 0x4f8a42, 0x8aa845, 0xdcd68a, 0xf6f0da})},
        {"Sorbet", evenPalette({0x7d6bd6, 0xf08bbd, 0xffc3a0, 0xfdf0b0, 0x8fe0cb})},
        {"Clay", evenPalette({0x6b4033, 0xad5a3a, 0xd08b5b, 0xe8c9a3, 0xf5ede0})},
        {"Orchid", evenPalette({0x352a85, 0x6f3fbd, 0xbf4aa8, 0xf79bb0, 0xfdeadf})},
        {"Ink", evenPalette({0x14161a, 0x3b4049, 0x9aa0a8, 0xf2f0ea, 0xd93a2b})},
        {"Spectrum", evenPalette({0x5b3fb5, 0x2b7fd9, 0x27b596, 0xf2d43d, 0xf58a2e, 0xdc3545})},
        {"Porcelain", evenPalette({0xd9d5cd, 0xf5f3ee})},
    };
    return palettes;
}

} // namespace orbfill
