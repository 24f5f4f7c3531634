#include "packing/files/picture_file.hpp"

#include "packing/base/background.hpp"
#include "packing/base/error.hpp"
#include "packing/files/atomic_file.hpp"
#include "packing/files/exr_file.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <stb_image.h>

#include <algorithm>
#include <climits>
#include <utility>
#include <vector>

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

// How far the progress is once the file has been read, and once it has been decoded.
constexpr double readShare = 0.1;
constexpr double decodedShare = 0.7;

std::shared_ptr<const std::string> readBytes(const std::filesystem::path& path, const Progress& progress) {
    return runWithEstimate([path] { return std::make_shared<const std::string>(readFile(path, INT_MAX)); }, Seconds(1),
                           [&](double fraction) { progress(readShare * fraction); });
}

} // namespace

PictureFile::PictureFile(const std::filesystem::path& path, Progress progress)
    : path_(path), progress_(std::move(progress)), bytes_(readBytes(path, progress_)), exr_(exr::isExr(*bytes_)) {
    if (exr_) {
        stored_ = exr::sizeOf(*bytes_, path);
        return;
    }
    const auto* bytes = reinterpret_cast<const stbi_uc*>(bytes_->data());
    const int length = static_cast<int>(bytes_->size());
    if (stbi_info_from_memory(bytes, length, &stored_.x, &stored_.y, nullptr) == 0 || stored_.x < 1 || stored_.y < 1)
        throw Error("the image {} is damaged, or is no PNG, JPEG, HDR or EXR file", path.string());
    hdr_ = stbi_is_hdr_from_memory(bytes, length) != 0;
    orientation_ = exifOrientation(*bytes_);
}

template <class Channel, class Load>
void PictureFile::decode(Load load, int channels, const RowTaker<Channel>& take) const {
    const auto decodeAll = [load, channels, bytes = bytes_, hdr = hdr_, stored = stored_] {
        const stbi_io_callbacks callbacks{Feed::read, Feed::skip, Feed::ended};
        Feed feed{*bytes, hdr};
        glm::ivec2 size(0);
        int channelsInFile = 0;
        std::unique_ptr<Channel, void (*)(void*)> pixels(
            load(&callbacks, &feed, &size.x, &size.y, &channelsInFile, channels), stbi_image_free);
        if (feed.overrun || size != stored)
            pixels.reset();
        return pixels;
    };
    constexpr Seconds pixelTime(15e-9);
    const auto pixels = runWithEstimate(decodeAll, pixelTime * stored_.x * stored_.y, [&](double fraction) {
        progress_(std::lerp(readShare, decodedShare, fraction));
    });
    if (!pixels)
        throw Error("the image {} is damaged or cut short", path_.string());

    // From the picture's top left corner, these steps go right and down.
    const Channel* corner = pixels.get();
    std::ptrdiff_t right = channels;
    std::ptrdiff_t down = right * stored_.x;
    if (orientation_.rowsReversed)
        corner += (stored_.x - 1) * std::exchange(right, -right);
    if (orientation_.columnsReversed)
        corner += (stored_.y - 1) * std::exchange(down, -down);
    if (orientation_.transposed)
        std::swap(right, down);

    const glm::ivec2 upright = size();
    std::vector<Channel> row(static_cast<std::size_t>(upright.x) * channels);
    for (int y = 0; y < upright.y; ++y) {
        progress_(std::lerp(decodedShare, 1, static_cast<double>(y) / upright.y));
        const Channel* from = corner + y * down;
        if (right == channels) {
            take(y, {from, row.size()});
            continue;
        }
        for (std::ptrdiff_t x = 0; x < upright.x; ++x)
            std::copy_n(from + x * right, channels, row.begin() + x * channels);
        take(y, row);
    }
}

template <class Channel, class Convert>
void PictureFile::decodeExr(Convert convert, int channels, const RowTaker<Channel>& take) const {
    std::vector<Channel> row(static_cast<std::size_t>(stored_.x) * channels);
    exr::readRows(*bytes_, path_, [&](int y, std::span<const glm::vec4> pixels) {
        progress_(std::lerp(readShare, 1, static_cast<double>(y) / stored_.y));
        for (std::size_t x = 0; x < pixels.size(); ++x)
            convert(pixels[x], &row[x * channels]);
        take(y, row);
    });
}

void PictureFile::decodeWords(int channels, const RowTaker<std::uint16_t>& take) const {
    const auto toWords = [channels](glm::vec4 rgba, std::uint16_t* words) {
        rgba = glm::min(glm::vec4(glm::vec3(rgba) / std::max(rgba.a, 1e-6F), rgba.a), 1.0F); // EXR is premultiplied
        if (channels < 3)
            rgba = {glm::dot(glm::vec3(rgba), glm::vec3(0.2126F, 0.7152F, 0.0722F)), rgba.a, 0, 0};
        for (int channel = 0; channel < channels; ++channel)
            words[channel] = static_cast<std::uint16_t>(std::lround(65535 * rgba[channel]));
    };
    exr_ ? decodeExr(toWords, channels, take) : decode(stbi_load_16_from_callbacks, channels, take);
}

void PictureFile::decodeHdr(const RowTaker<float>& take) const {
    const auto toRgb = [](const glm::vec4& rgba, float* rgb) {
        for (int channel = 0; channel < 3; ++channel)
            rgb[channel] = rgba[channel];
    };
    exr_ ? decodeExr(toRgb, 3, take) : decode(stbi_loadf_from_callbacks, 3, take);
}

} // namespace orbfill
