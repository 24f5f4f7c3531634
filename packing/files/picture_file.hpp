#pragma once

#include "packing/base/progress.hpp"
#include "packing/files/exif_orientation.hpp"

#include <glm/vec2.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>

namespace orbfill {

/// Takes row `y`, counted from the top, with each pixel's channels side by side.
template <class Channel>
using RowTaker = std::function<void(int y, std::span<const Channel> row)>;

/// A PNG, JPEG, HDR or EXR file, read but not yet decoded, so that its size can be checked first. Size and rows are
/// those of the picture turned upright, as its EXIF data says. Every failure throws an Error that names the file.
class PictureFile {
public:
    /// `progress` hears of the reading, and of the decoding and the taking of the rows.
    explicit PictureFile(const std::filesystem::path& path, Progress progress = ignoreProgress);

    glm::ivec2 size() const { return orientation_.transposed ? glm::ivec2(stored_.y, stored_.x) : stored_; }
    bool isHdr() const { return hdr_ || exr_; }

    /// The values as stored, scaled to 16 bits, from the top row down. 1 to 4 channels: grey, grey and alpha, RGB,
    /// RGBA.
    void decodeWords(int channels, const RowTaker<std::uint16_t>& take) const;

    /// The same for the linear RGB of an HDR or EXR file.
    void decodeHdr(const RowTaker<float>& take) const;

private:
    template <class Channel, class Load>
    void decode(Load load, int channels, const RowTaker<Channel>& take) const;
    /// `convert(rgba, pixel)` fills one pixel's channels.
    template <class Channel, class Convert>
    void decodeExr(Convert convert, int channels, const RowTaker<Channel>& take) const;

    std::filesystem::path path_;
    Progress progress_;
    std::shared_ptr<const std::string> bytes_; ///< a cancelled decoder may outlive this
    glm::ivec2 stored_{0};
    Orientation orientation_;
    bool hdr_ = false;
    bool exr_ = false;
};

} // namespace orbfill
