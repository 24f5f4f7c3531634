#pragma once

#include <cstdint>
#include <string_view>

/// What the PNG reader and writer share. They stand in for libpng, whose zlib is bound to one core and several times
/// slower than ISA-L on it.
namespace orbfill::png {

constexpr std::string_view signature = "\x89PNG\r\n\x1a\n";
constexpr std::size_t pixelBytes = 4;
constexpr std::uint32_t maxNumber = 0x7fffffff; ///< for a width, a height or a chunk's length

enum class ColourType : std::uint8_t { Grey = 0, Rgb = 2, Palette = 3, GreyAlpha = 4, Rgba = 6 };
enum class Filter : std::uint8_t { None, Sub, Up, Average, Paeth };

} // namespace orbfill::png
