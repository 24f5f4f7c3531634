#include "packing/shapes/image_pyramid.hpp"

#include "packing/files/picture_file.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <utility>

namespace orbfill {
namespace {

constexpr std::uint64_t white = 0xffff;

struct Texel {
    std::uint16_t least = white;
    std::uint16_t most = 0;
};

std::int64_t area(glm::ivec2 size) {
    return std::int64_t{size.x} * size.y;
}

std::size_t indexOf(glm::ivec2 at, glm::ivec2 size) {
    return static_cast<std::size_t>(at.y) * size.x + at.x;
}

glm::ivec2 shrunk(glm::ivec2 size, int factor) {
    return (size + factor - 1) / factor;
}

std::vector<Texel> finestLevel(const PictureFile& file, int factor) {
    const glm::ivec2 size = file.size();
    std::vector<Texel> texels;
    texels.reserve(area(shrunk(size, factor)));
    std::vector<std::uint64_t> sums(shrunk(size, factor).x);
    file.decodeWords(2, [&](int y, std::span<const std::uint16_t> greyAndAlpha) {
        const int rows = y % factor + 1;
        for (int first = 0; std::uint64_t & sum : sums) {
            const int columns = std::min(factor, size.x - first);
            for (std::size_t x = first; static_cast<int>(x) < first + columns; ++x)
                sum += std::uint64_t{greyAndAlpha[2 * x]} * greyAndAlpha[2 * x + 1];
            first += columns;
            if (rows == factor || y + 1 == size.y) {
                const auto mean = static_cast<std::uint16_t>(std::exchange(sum, 0) / (white * columns * rows));
                texels.push_back({mean, mean});
            }
        }
    });
    return texels;
}

void appendCoarserLevels(std::vector<Texel>& texels, glm::ivec2 size) {
    for (std::size_t start = 0; area(size) > 1; size = shrunk(size, 2)) {
        const std::size_t next = texels.size();
        texels.resize(next + area(shrunk(size, 2)));
        for (glm::ivec2 at(0); at.y < size.y; ++at.y)
            for (at.x = 0; at.x < size.x; ++at.x) {
                const Texel fine = texels[start + indexOf(at, size)];
                Texel& coarse = texels[next + indexOf(at / 2, shrunk(size, 2))];
                coarse = {std::min(coarse.least, fine.least), std::max(coarse.most, fine.most)};
            }
        start = next;
    }
}

} // namespace

ImagePyramid readImagePyramid(const std::filesystem::path& path, const Progress& progress) {
    const PictureFile file(path, progress);
    const glm::ivec2 size = file.size();
    if (area(size) > ImagePyramid::maxFilePixels)
        throw Error("the image {} is {} x {}, past the limit of {} megapixels", path.string(), size.x, size.y,
                    ImagePyramid::maxFilePixels / 1000000);
    int factor = 1;
    while (area(shrunk(size, factor)) > ImagePyramid::maxPixels)
        ++factor;
    std::vector<Texel> texels = finestLevel(file, factor);
    appendCoarserLevels(texels, shrunk(size, factor));
    return {shrunk(size, factor), gpu::Buffer(fmt::format("the image {}", path.string()), texels)};
}

} // namespace orbfill
