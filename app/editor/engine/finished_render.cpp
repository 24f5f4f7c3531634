#include "app/editor/engine/finished_render.hpp"

#include "packing/base/parallel.hpp"

#include <glm/gtc/color_space.hpp>

namespace orbfill::editor {
namespace {

constexpr std::uint32_t mostKeptFrames = 160;

/// In 0..255.
glm::vec4 shownPixel(const Picture& picture, glm::ivec2 at) {
    const std::size_t first = (static_cast<std::size_t>(at.y) * picture.size.x + at.x) * picture.channels;
    glm::vec4 pixel(picture.bytes.empty() ? 1 : 255);
    for (int channel = 0; channel < picture.channels; ++channel)
        pixel[channel] = picture.bytes.empty() ? picture.radiance[first + channel]
                                               : static_cast<float>(picture.bytes[first + channel]);
    return picture.bytes.empty() ? 255.0F * glm::convertLinearToSRGB(glm::clamp(pixel, 0.0F, 1.0F)) : pixel;
}

SharedPicture previewOf(const Picture& picture, int longestSide) {
    const int step = (std::max(picture.size.x, picture.size.y) - 1) / longestSide + 1;
    Picture preview{(picture.size - 1) / step + 1, 4};
    preview.bytes.resize(4UL * preview.size.x * preview.size.y);
    forEachInParallel(preview.bytes.size() / 4, 1 << 16, [&](std::size_t index) {
        const glm::ivec2 corner = step * glm::ivec2(index % preview.size.x, index / preview.size.x);
        glm::vec4 sum(0);
        for (int place = 0; place < step * step; ++place)
            sum += shownPixel(picture, glm::min(corner + glm::ivec2(place % step, place / step), picture.size - 1));
        for (int channel = 0; channel < 4; ++channel)
            preview.bytes[4 * index + channel] =
                static_cast<std::uint8_t>(std::lround(sum[channel] / static_cast<float>(step * step)));
    });
    return std::make_shared<const Picture>(std::move(preview));
}

} // namespace

FinishedRender::FinishedRender(std::filesystem::path first, std::uint32_t frameCount, float framesPerSecond)
    : file(std::move(first)), frames(frameCount), picturesPerSecond(framesPerSecond),
      spacing_((frameCount - 1) / mostKeptFrames + 1) {
    picturesPerSecond /= spacing_;
}

void FinishedRender::add(const Picture& picture) {
    size = picture.size;
    if (offered_++ % spacing_ == 0)
        pictures.push_back(previewOf(picture, frames > 1 ? 960 : 4096));
}

} // namespace orbfill::editor
