#include "renderer/parts/picture_source.hpp"

#include "packing/base/error.hpp"
#include "packing/io/picture_file.hpp"
#include "packing/scene/look.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace orbfill {
namespace {

template <class Channel>
LoadedPicture shrink(const Decoded<Channel>& decoded, glm::ivec2 size, float scale, int longestSide) {
    constexpr float brightest = 1e9F;
    const int factor = (std::max(size.x, size.y) + longestSide - 1) / longestSide;
    LoadedPicture picture{glm::max(size / factor, 1), {}};
    picture.texels.resize(static_cast<std::size_t>(picture.size.x) * picture.size.y);
    const Channel* rgb = decoded.get();
    for (int y = 0; y < size.y; ++y) {
        glm::vec4* row = &picture.texels[static_cast<std::size_t>(y * picture.size.y / size.y) * picture.size.x];
        for (int x = 0; x < size.x; ++x, rgb += 3)
            row[x * picture.size.x / size.x] +=
                glm::vec4(glm::min(glm::vec3(rgb[0], rgb[1], rgb[2]), brightest) * scale, 1);
    }
    for (glm::vec4& texel : picture.texels)
        texel /= texel.w;
    return picture;
}

} // namespace

PictureSource::PictureSource(const std::filesystem::path& file) : path(file) {
    std::error_code reportedOnLoading;
    if (!path.empty())
        written = std::filesystem::last_write_time(path, reportedOnLoading);
}

LoadedPicture loadPicture(const std::filesystem::path& path, Encoding encoding, int longestSide) {
    const PictureFile file(path);
    const glm::ivec2 size = file.size();
    if (std::max(size.x, size.y) > static_cast<int>(maxPictureSide))
        throw Error("the image {} is {} x {}, past the limit of {} a side", path.string(), size.x, size.y,
                    maxPictureSide);
    return encoding == Encoding::Linear ? shrink(file.decodeLinear(3), size, 1, longestSide)
                                        : shrink(file.decodeWords(3), size, 1.0F / 65535, longestSide);
}

} // namespace orbfill
