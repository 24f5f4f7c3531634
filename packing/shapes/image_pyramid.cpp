#include "packing/shapes/image_pyramid.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <utility>

namespace orbfill {
namespace {

struct Texel {
    std::uint16_t least = GreyPicture::white;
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

ImagePyramid::ImagePyramid(const GreyPicture& picture, std::string_view purpose) : size(picture.size) {
    std::vector<Texel> texels;
    texels.reserve(picture.pixels.size() * 3 / 2);
    for (const GreyPicture::Pixel pixel : picture.pixels)
        texels.push_back({pixel.light, pixel.light});
    appendCoarserLevels(texels, picture.size);
    words = gpu::Buffer(purpose, texels);
}

} // namespace orbfill
