#include "packing/io/picture_file.hpp"

#include "packing/base/error.hpp"
#include "packing/io/atomic_file.hpp"

#include <stb_image.h>

#include <algorithm>
#include <climits>

namespace orbfill {
namespace {

/// Feeds stb_image. Its HDR reader never notices that a file has ended: on the zeros it then gets, it loops for ever.
/// So an HDR file is followed by bytes that let it finish.
struct Feed {
    std::string_view rest;
    bool padded = false;
    bool overrun = false;

    static int read(void* self, char* bytes, int wanted) {
        Feed& feed = *static_cast<Feed*>(self);
        if (feed.rest.empty() && feed.padded) {
            constexpr char runOfOne = '\x81';
            std::fill_n(bytes, wanted, runOfOne);
            feed.overrun = true;
            return wanted;
        }
        const int given = static_cast<int>(feed.rest.copy(bytes, wanted));
        skip(self, given);
        return given;
    }

    static void skip(void* self, int count) {
        std::string_view& rest = static_cast<Feed*>(self)->rest;
        rest.remove_prefix(std::min<std::size_t>(count, rest.size()));
    }

    static int ended(void* self) { return static_cast<Feed*>(self)->rest.empty() ? 1 : 0; }
};

} // namespace

PictureFile::PictureFile(const std::filesystem::path& path) : path_(path), bytes_(readFile(path, INT_MAX)) {
    const auto* bytes = reinterpret_cast<const stbi_uc*>(bytes_.data());
    const int length = static_cast<int>(bytes_.size());
    if (stbi_info_from_memory(bytes, length, &size_.x, &size_.y, nullptr) == 0 || size_.x < 1 || size_.y < 1)
        throw Error("the image {} is damaged, or is no PNG, JPEG or HDR file", path.string());
    hdr_ = stbi_is_hdr_from_memory(bytes, length) != 0;
}

template <class Load>
auto PictureFile::decode(Load load, int channels) const {
    const stbi_io_callbacks callbacks{Feed::read, Feed::skip, Feed::ended};
    Feed feed{bytes_, hdr_};
    glm::ivec2 size(0);
    int channelsInFile = 0;
    auto* pixels = load(&callbacks, &feed, &size.x, &size.y, &channelsInFile, channels);
    Decoded<std::remove_pointer_t<decltype(pixels)>> decoded(pixels, stbi_image_free);
    if (!decoded || feed.overrun || size != size_)
        throw Error("the image {} is damaged or cut short", path_.string());
    return decoded;
}

Decoded<std::uint16_t> PictureFile::decodeWords(int channels) const {
    return decode(stbi_load_16_from_callbacks, channels);
}

Decoded<float> PictureFile::decodeLinear(int channels) const {
    return decode(stbi_loadf_from_callbacks, channels);
}

} // namespace orbfill
