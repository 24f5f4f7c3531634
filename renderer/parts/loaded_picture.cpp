#include "renderer/parts/loaded_picture.hpp"

#include "packing/base/error.hpp"
#include "packing/files/picture_file.hpp"
#include "packing/scene/look.hpp"

#include <glm/common.hpp>
#include <glm/gtc/color_space.hpp>

#include <algorithm>

namespace orbfill {
namespace {

/// What each 16-bit sRGB value becomes.
std::vector<float> wordValues(Encoding encoding) {
    std::vector<float> values(1 << 16);
    for (std::size_t word = 0; word < values.size(); ++word) {
        const glm::vec3 srgb(static_cast<float>(word) / 65535);
        values[word] = (encoding == Encoding::Linear ? glm::convertSRGBToLinear(srgb) : srgb).x;
    }
    return values;
}

/// Adds each pixel of the rows to the texel that covers it, and counts them in the texel's alpha.
template <class Channel, class ToValue>
RowTaker<Channel> sumInto(LoadedPicture& picture, glm::ivec2 size, ToValue value) {
    return [&picture, size, value](int y, std::span<const Channel> row) {
        glm::vec4* texels = &picture.texels[static_cast<std::size_t>(y * picture.size.y / size.y) * picture.size.x];
        const Channel* rgb = row.data();
        for (int x = 0; x < size.x; ++x, rgb += 3)
            texels[x * picture.size.x / size.x] += glm::vec4(value(rgb[0]), value(rgb[1]), value(rgb[2]), 1);
    };
}

} // namespace

LoadedPicture loadPicture(const std::filesystem::path& path, Encoding encoding, int longestSide,
                          const Progress& progress) {
    const PictureFile file(path, progress);
    const glm::ivec2 size = file.size();
    if (std::max(size.x, size.y) > static_cast<int>(maxPictureSide))
        throw Error("the image {} is {} x {}, past the limit of {} a side", path.string(), size.x, size.y,
                    maxPictureSide);
    const int factor = (std::max(size.x, size.y) + longestSide - 1) / longestSide;
    LoadedPicture picture{glm::max(size / factor, 1), {}};
    picture.texels.resize(static_cast<std::size_t>(picture.size.x) * picture.size.y);
    if (file.isHdr()) {
        constexpr float brightest = 1e9F;
        file.decodeHdr(sumInto<float>(picture, size, [](float light) { return std::min(light, float{brightest}); }));
    } else {
        const std::vector<float> values = wordValues(encoding);
        file.decodeWords(3, sumInto<std::uint16_t>(picture, size, [&](std::uint16_t word) { return values[word]; }));
    }
    for (glm::vec4& texel : picture.texels) {
        texel /= texel.w;
        if (file.isHdr() && encoding == Encoding::Srgb)
            texel = glm::convertLinearToSRGB(texel);
    }
    return picture;
}

} // namespace orbfill
