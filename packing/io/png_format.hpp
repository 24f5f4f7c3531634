#pragma once

#include <cstdint>
#include <span>
#include <string_view>

/// What the PNG reader and writer share. They stand in for libpng, whose zlib is bound to one core and several times
/// slower than ISA-L on it.
namespace orbfill::png {

constexpr std::string_view signature = "\x89PNG\r\n\x1a\n";
constexpr std::size_t pixelBytes = 4;
constexpr std::uint32_t maxNumber = 0x7fffffff; ///< for a width, a height or a chunk's length

enum class ColourType : std::uint8_t { Grey = 0, Rgb = 2, Palette = 3, GreyAlpha = 4, Rgba = 6 };
enum class Filter : std::uint8_t { None, Sub, Up, Average, Paeth };

/// Our files hold their rows in batches, one an IDAT chunk, that are unfiltered, deflated alone and end on a whole
/// byte. To any reader they are one zlib stream; ours can give each to another core. It knows them by their first IDAT:
/// the zlib header and two empty blocks, which no other encoder has reason to write.
constexpr std::string_view batchesStart{"\x78\x01\0\0\0\xff\xff\0\0\0\xff\xff", 12};
constexpr std::string_view batchesEnd{"\x01\0\0\xff\xff", 5}; ///< an empty last block; the checksum follows
constexpr std::size_t batchBytes = 1 << 20;                   ///< at most, before deflating; no cache has a longer row

/// The checksum of a zlib stream (RFC 1950), which can be joined from those of its parts.
struct Adler {
    static Adler of(std::span<const std::uint8_t> run);
    void append(const Adler& later);

    std::uint32_t value = 1;
    std::uint64_t bytes = 0;
};

} // namespace orbfill::png
