#pragma once

#include "packing/base/progress.hpp"
#include "packing/files/atomic_file.hpp"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

namespace orbfill {

enum class PictureFormat { Png, Jpeg, Hdr, Exr };

/// Whether it holds light as it is, and not as a screen shows it.
constexpr bool isLinear(PictureFormat format) {
    return format == PictureFormat::Hdr || format == PictureFormat::Exr;
}

constexpr bool holdsAlpha(PictureFormat format) {
    return format == PictureFormat::Png || format == PictureFormat::Exr;
}

/// By the extension, in any letter case. Throws an Error that lists the known ones.
PictureFormat pictureFormatOf(const std::filesystem::path& path);

/// What each pixel of an EXR file shows, beside its light. Depth and id are those at the pixel's centre.
struct SurfaceLayers {
    static constexpr float depthOfNothing = 1e10F;

    std::vector<glm::vec3> albedo;
    std::vector<glm::vec3> normal; ///< in the world; 0 for none
    std::vector<float> depth;      ///< along the view from the eye, in world units
    std::vector<std::uint32_t> id; ///< the sphere's seed; 0 for none
};

/// Pixels in host memory, top row first. Either `bytes` or `radiance` is filled.
struct Picture {
    glm::ivec2 size{0};
    int channels = 3;                   ///< 4 with alpha, by which only radiance is premultiplied
    std::vector<std::uint8_t> bytes;    ///< sRGB, for PNG and JPEG
    std::vector<float> radiance;        ///< linear and not tone mapped, for HDR and EXR
    bool isMap = false;                 ///< it holds normals or heights, whose values are stored as they are
    std::vector<std::uint16_t> heights; ///< a height map in 16 bits, which a PNG holds in place of `bytes`
    std::optional<SurfaceLayers> layers;
};

/// The extension picks the format, which must suit the picture. A failed write leaves the old file whole, and a cache
/// is never replaced. It uses no GL, so any thread may call it.
void writePicture(const Destination& target, Picture picture, const Progress& progress = ignoreProgress);

} // namespace orbfill
