#pragma once

#include "packing/spheres/sphere.hpp"

#include <filesystem>
#include <string>

/// PNG files through libpng and stb_image, which share nothing with the product's reader and writer.
namespace orbfill::test {

struct RgbaImage {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<std::uint32_t> pixels;
    std::vector<std::pair<std::string, std::string>> texts; ///< keyword and text
    std::vector<std::pair<std::string, std::string>>
        chunks{}; ///< type and data, of the unknown ones that may be copied
};

struct PngOptions {
    int filter = -1;      ///< 0..4 for every row; otherwise libpng's choice
    bool palette = false; ///< of as few bits as will do
    bool deflatedTextLast = false;
    bool interlaced = false;
    bool dropAlpha = false;
};

/// These end the process on a file that the library refuses.
RgbaImage readWithLibpng(const std::filesystem::path& path);
void writeWithLibpng(const std::filesystem::path& path, const RgbaImage& image, const PngOptions& options = {});

void writeGreyPng16(const std::filesystem::path& path, glm::uvec2 size, const std::vector<std::uint16_t>& pixels);

RgbaImage readWithStb(const std::filesystem::path& path);

/// As another program writes a cache: every voxel names the sphere that it is deepest in or nearest to, and there is no
/// text.
RgbaImage foreignImageOf(const Packing& packing);

/// Spheres that do not overlap, in the order of their darts, by a plain loop. Most touch another.
Packing packByLoop(glm::ivec3 extent, std::uint32_t darts, float maxRadius, std::uint32_t sceneSeed = 1);

/// Spheres thrown with no regard for each other or the walls. Most are small, and some are buried.
Packing overlappingSpheres(glm::ivec3 extent, std::uint32_t count, std::uint32_t seed);

} // namespace orbfill::test
