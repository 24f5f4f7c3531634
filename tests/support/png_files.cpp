#include "tests/support/png_files.hpp"

#include "packing/spheres/seed.hpp"

#include <glm/geometric.hpp>
#include <png.h>
#include <stb_image.h>

#include <cstring>
#include <map>

namespace orbfill::test {
namespace {

std::FILE* openOrThrow(const std::filesystem::path& path, const char* mode) {
    std::FILE* file = std::fopen(path.c_str(), mode);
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

RgbaImage readWithStb(const std::filesystem::path& path) {
    int width = 0;
    int height = 0;
    stbi_uc* bytes = stbi_load(path.c_str(), &width, &height, nullptr, 4);
    if (bytes == nullptr)
        throw std::runtime_error(stbi_failure_reason());
    RgbaImage image{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
    image.pixels.resize(std::size_t{image.width} * image.height);
    std::memcpy(image.pixels.data(), bytes, 4 * image.pixels.size());
    stbi_image_free(bytes);
    return image;
}

Packing packByLoop(glm::ivec3 extent, std::uint32_t darts, float maxRadius) {
    Packing packing{.grid = {.extent = extent}};
    std::vector<glm::dvec3> centres;
    for (std::uint32_t dart = 0; dart < darts; ++dart) {
        const std::uint32_t seed = seedOfDart(dart, 1);
        const glm::dvec3 centre = seedCentre(seed, extent);
        double room = maxRadius;
        for (std::size_t other = 0; other < centres.size() && room >= Grid::leastRadius; ++other)
            room = std::min(room, glm::distance(centre, centres[other]) - packing.spheres[other].radius);
        if (room >= Grid::leastRadius) {
            packing.spheres.push_back({seed, static_cast<float>(room)});
            centres.push_back(centre);
        }
    }
    return packing;
}

} // namespace orbfill::test
