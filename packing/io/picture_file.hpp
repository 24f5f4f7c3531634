#pragma once

#include <glm/vec2.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

namespace orbfill {

/// Pixels with their channels side by side, top row first.
template <class Channel>
using Decoded = std::unique_ptr<Channel, void (*)(void*)>;

/// A PNG, JPEG or HDR file, read but not yet decoded, so that its size can be checked first. Every failure throws an
/// Error that names the file.
class PictureFile {
public:
    explicit PictureFile(const std::filesystem::path& path);

    glm::ivec2 size() const { return size_; }

    /// 1 to 4 channels: grey, grey and alpha, RGB, RGBA.
    Decoded<std::uint16_t> decodeWords(int channels) const;
    Decoded<float> decodeLinear(int channels) const;

private:
    template <class Load>
    auto decode(Load load, int channels) const;

    std::filesystem::path path_;
    std::string bytes_;
    glm::ivec2 size_{0};
    bool hdr_ = false;
};

} // namespace orbfill
