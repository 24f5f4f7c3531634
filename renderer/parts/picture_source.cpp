#include "renderer/parts/picture_source.hpp"

#include "packing/base/error.hpp"
#include "packing/io/atomic_file.hpp"
#include "packing/scene/look.hpp"

#include <glm/common.hpp>
#include <stb_image.h>

#include <algorithm>
#include <climits>
#include <memory>

namespace orbfill {
namespace {

template <class Channel>
LoadedPicture shrink(Channel* decoded, glm::ivec2 size, float scale, int longestSide) {
    const std::unique_ptr<Channel, void (*)(void*)> owner(decoded, stbi_image_free);
    if (decoded == nullptr)
        throw Error("it is not a picture that can be read ({})", stbi_failure_reason());
    constexpr float brightest = 1e9F;
    const int factor = (std::max(size.x, size.y) + longestSide - 1) / longestSide;
    LoadedPicture picture{glm::max(size / factor, 1), {}};
    picture.texels.resize(static_cast<std::size_t>(picture.size.x) * picture.size.y);
    const Channel* rgb = decoded;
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

LoadedPicture decode(const std::string& file, Encoding encoding, int longestSide) {
    const auto* bytes = reinterpret_cast<const stbi_uc*>(file.data());
    const int length = static_cast<int>(file.size());
    glm::ivec2 size{0};
    if (stbi_info_from_memory(bytes, length, &size.x, &size.y, nullptr) == 0 || size.x < 1 || size.y < 1)
        throw Error("it is not an HDR, PNG or JPEG picture");
    if (std::max(size.x, size.y) > static_cast<int>(maxPictureSide))
        throw Error("it is {} x {} pixels, past the limit of {} a side", size.x, size.y, maxPictureSide);
    if (encoding == Encoding::Linear) {
        float* decoded = stbi_loadf_from_memory(bytes, length, &size.x, &size.y, nullptr, 3);
        return shrink(decoded, size, 1, longestSide);
    }
    stbi_uc* decoded = stbi_load_from_memory(bytes, length, &size.x, &size.y, nullptr, 3);
    return shrink(decoded, size, 1.0F / 255, longestSide);
}

} // namespace

PictureSource::PictureSource(const std::filesystem::path& file) : path(file) {
    std::error_code reportedOnLoading;
    if (!path.empty())
        written = std::filesystem::last_write_time(path, reportedOnLoading);
}

LoadedPicture loadPicture(std::string_view key, const std::filesystem::path& path, Encoding encoding, int longestSide) {
    const std::string file = readFile(path, INT_MAX);
    try {
        return decode(file, encoding, longestSide);
    } catch (const Error& error) {
        throw Error("{}: cannot use {}: {}", key, path.string(), error.what());
    }
}

} // namespace orbfill
