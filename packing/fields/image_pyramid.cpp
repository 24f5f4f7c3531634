#include "packing/fields/image_pyramid.hpp"

#include "packing/io/picture_file.hpp"

#include <glm/common.hpp>

#include <algorithm>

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

/// `pixels` are grey and alpha.
std::vector<Texel> finestLevel(const std::uint16_t* pixels, glm::ivec2 size, int factor) {
    const glm::ivec2 levelSize = shrunk(size, factor);
    std::vector<Texel> texels(area(levelSize));
    for (glm::ivec2 at(0); at.y < levelSize.y; ++at.y)
        for (at.x = 0; at.x < levelSize.x; ++at.x) {
            const glm::ivec2 end = glm::min((at + 1) * factor, size);
            std::uint64_t sum = 0;
            for (int y = at.y * factor; y < end.y; ++y)
                for (int x = at.x * factor; x < end.x; ++x) {
                    const std::uint16_t* pixel = pixels + 2 * indexOf({x, y}, size);
                    sum += std::uint64_t{pixel[0]} * pixel[1];
                }
            const auto mean = static_cast<std::uint16_t>(sum / (white * area(end - at * factor)));
            texels[indexOf(at, levelSize)] = {mean, mean};
        }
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

ImagePyramid readImagePyramid(const std::filesystem::path& path) {
    const PictureFile file(path);
    const glm::ivec2 size = file.size();
    if (area(size) > ImagePyramid::maxFilePixels)
        throw Error("the image {} is {} x {}, past the limit of {} megapixels", path.string(), size.x, size.y,
                    ImagePyramid::maxFilePixels / 1000000);
    int factor = 1;
    while (area(shrunk(size, factor)) > ImagePyramid::maxPixels)
        ++factor;
    std::vector<Texel> texels = finestLevel(file.decodeWords(2).get(), size, factor);
    appendCoarserLevels(texels, shrunk(size, factor));
    return {shrunk(size, factor), gpu::Buffer(fmt::format("the image {}", path.string()), texels)};
}

} // namespace orbfill
