#include "tests/support/png_files.hpp"

#include "packing/spheres/seed.hpp"

#include <glm/geometric.hpp>
#include <png.h>
#include <stb_image.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>
#include <random>
#include <span>

namespace orbfill::test {
namespace {

std::FILE* openOrThrow(const std::filesystem::path& path, const char* mode) {
    std::FILE* file = std::fopen(path.string().c_str(), mode);
    if (file == nullptr)
        throw std::runtime_error("cannot open " + path.string());
    return file;
}

std::vector<png_bytep> rowsOf(void* pixels, std::size_t rowBytes, std::uint32_t height) {
    std::vector<png_bytep> rows(height);
    for (std::size_t row = 0; row < height; ++row)
        rows[row] = static_cast<png_bytep>(pixels) + row * rowBytes;
    return rows;
}

void setTexts(png_structp png, png_infop info, RgbaImage& image, int compression) {
    for (auto& [keyword, text] : image.texts) {
        const png_text entry{.compression = compression, .key = keyword.data(), .text = text.data()};
        png_set_text(png, info, &entry, 1);
    }
}

struct Paletted {
    explicit Paletted(const std::vector<std::uint32_t>& pixels) {
        std::map<std::uint32_t, png_byte> entries;
        for (const std::uint32_t pixel : pixels) {
            const auto [entry, isNew] = entries.emplace(pixel, static_cast<png_byte>(entries.size()));
            if (isNew) {
                std::memcpy(&colours.emplace_back(), &pixel, 3);
                alphas.push_back(static_cast<png_byte>(pixel >> 24));
            }
            indices.push_back(entry->second);
        }
        while (colours.size() > std::size_t{1} << bits)
            bits *= 2;
    }

    std::vector<png_color> colours;
    std::vector<png_byte> alphas;
    std::vector<png_byte> indices;
    int bits = 1;
};

} // namespace

RgbaImage readWithLibpng(const std::filesystem::path& path) {
    std::FILE* file = openOrThrow(path, "rb");
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_benign_errors(png, 0);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS, nullptr, 0);
    png_read_info(png, info);
    RgbaImage image{png_get_image_width(png, info), png_get_image_height(png, info)};
    image.pixels.resize(std::size_t{image.width} * image.height);
    png_read_image(png, rowsOf(image.pixels.data(), std::size_t{4} * image.width, image.height).data());
    png_read_end(png, info);
    png_textp texts = nullptr;
    image.texts.resize(png_get_text(png, info, &texts, nullptr));
    for (auto& text : image.texts) {
        text = {texts->key, texts->text};
        ++texts;
    }
    png_unknown_chunkp unknown = nullptr;
    const int unknownCount = png_get_unknown_chunks(png, info, &unknown);
    for (const png_unknown_chunk& chunk : std::span(unknown, unknownCount))
        if (std::islower(chunk.name[3]) != 0)
            image.chunks.emplace_back(reinterpret_cast<const char*>(chunk.name),
                                      std::string(chunk.data, chunk.data + chunk.size));
    png_destroy_read_struct(&png, &info, nullptr);
    std::fclose(file);
    return image;
}

void writeWithLibpng(const std::filesystem::path& path, const RgbaImage& image, const PngOptions& options) {
    RgbaImage copy = image;
    Paletted paletted(options.palette ? image.pixels : std::vector<std::uint32_t>());
    std::FILE* file = openOrThrow(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    png_infop endInfo = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_compression_level(png, 2);
    if (options.filter >= 0)
        png_set_filter(png, 0, PNG_FILTER_NONE << options.filter);
    const int direct = options.dropAlpha ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA;
    png_set_IHDR(png, info, image.width, image.height, options.palette ? paletted.bits : 8,
                 options.palette ? PNG_COLOR_TYPE_PALETTE : direct, options.interlaced ? 1 : 0, 0, 0);
    if (options.palette) {
        png_set_PLTE(png, info, paletted.colours.data(), static_cast<int>(paletted.colours.size()));
        png_set_tRNS(png, info, paletted.alphas.data(), static_cast<int>(paletted.alphas.size()), nullptr);
    }
    if (options.deflatedTextLast)
        setTexts(png, endInfo, copy, PNG_TEXT_COMPRESSION_zTXt);
    else
        setTexts(png, info, copy, PNG_ITXT_COMPRESSION_zTXt);
    png_write_info(png, info);
    for (const auto& [type, data] : image.chunks)
        png_write_chunk(png, reinterpret_cast<png_const_bytep>(type.data()),
                        reinterpret_cast<png_const_bytep>(data.data()), data.size());
    png_set_packing(png);
    if (options.dropAlpha)
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    auto rows = options.palette ? rowsOf(paletted.indices.data(), image.width, image.height)
                                : rowsOf(copy.pixels.data(), std::size_t{4} * image.width, image.height);
    png_write_image(png, rows.data());
    png_write_end(png, endInfo);
    png_destroy_info_struct(png, &endInfo);
    png_destroy_write_struct(&png, &info);
    std::fclose(file);
}

void writeGreyPng16(const std::filesystem::path& path, glm::uvec2 size, const std::vector<std::uint16_t>& pixels) {
    png_image image{.version = PNG_IMAGE_VERSION, .width = size.x, .height = size.y, .format = PNG_FORMAT_LINEAR_Y};
    if (png_image_write_to_file(&image, path.string().c_str(), 0, pixels.data(), 0, nullptr) == 0)
        throw std::runtime_error(image.message);
}

RgbaImage readWithStb(const std::filesystem::path& path) {
    int width = 0;
    int height = 0;
    stbi_uc* bytes = stbi_load(path.string().c_str(), &width, &height, nullptr, 4);
    if (bytes == nullptr)
        throw std::runtime_error(stbi_failure_reason());
    RgbaImage image{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
    image.pixels.resize(std::size_t{image.width} * image.height);
    std::memcpy(image.pixels.data(), bytes, 4 * image.pixels.size());
    stbi_image_free(bytes);
    return image;
}

RgbaImage foreignImageOf(const Packing& packing) {
    const glm::uvec3 extent = packing.grid.extent;
    RgbaImage image{2 * extent.x, extent.y * extent.z};
    for (std::uint32_t voxel = 0; voxel < packing.grid.voxelCount(); ++voxel) {
        const glm::dvec3 centre =
            glm::dvec3(glm::uvec3(voxel % extent.x, voxel / extent.x % extent.y, voxel / extent.x / extent.y)) + 0.5;
        const Sphere& nearest = *std::ranges::min_element(packing.spheres, {}, [&](const Sphere& sphere) {
            return glm::distance(centre, sphere.centre) - sphere.radius;
        });
        image.pixels.insert(image.pixels.end(),
                            {std::bit_cast<std::uint32_t>(static_cast<float>(nearest.radius)), nearest.seed});
    }
    return image;
}

Packing packByLoop(glm::ivec3 extent, std::uint32_t darts, float maxRadius, std::uint32_t sceneSeed) {
    Packing packing{.grid = {.extent = extent}};
    for (std::uint32_t dart = 0; dart < darts; ++dart) {
        const std::uint32_t seed = seedOfDart(dart, sceneSeed);
        const glm::dvec3 centre = seedCentre(seed, extent);
        double room = maxRadius;
        for (auto other = packing.spheres.begin(); other != packing.spheres.end() && room >= Grid::leastRadius; ++other)
            room = std::min(room, glm::distance(centre, other->centre) - other->radius);
        if (room >= Grid::leastRadius)
            packing.spheres.push_back(sphereAtSeed(seed, static_cast<float>(room), packing.grid));
    }
    return packing;
}

Packing overlappingSpheres(glm::ivec3 extent, std::uint32_t count, std::uint32_t seed) {
    std::mt19937 random(seed);
    Packing packing{.grid = {.extent = extent}};
    packing.spheres.reserve(count);
    for (std::uint32_t index = 0; index < count; ++index) {
        const float share = std::uniform_real_distribution<float>()(random);
        packing.spheres.push_back(
            sphereAtSeed(seedOfDart(index, seed), 1.5F + 9 * std::pow(share, 20.0F), packing.grid));
    }
    return packing;
}

} // namespace orbfill::test
