#include "packing/shapes/picture_detail.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>

namespace orbfill {
namespace {

/// For each block of pixels, how much neighbours differ on average, from 0 to 1.
std::vector<float> contrastOf(const GreyPicture& picture, glm::ivec2 blocks) {
    std::vector<float> sums(static_cast<std::size_t>(blocks.x) * blocks.y);
    std::vector<float> counts(sums.size());
    const auto light = [&](int x, int y) -> float {
        return picture.at(std::min(x, picture.size.x - 1), std::min(y, picture.size.y - 1)).light;
    };
    for (int y = 0; y < picture.size.y; ++y)
        for (int x = 0; x < picture.size.x; ++x) {
            const std::size_t block =
                std::int64_t{y} * blocks.y / picture.size.y * blocks.x + std::int64_t{x} * blocks.x / picture.size.x;
            sums[block] += glm::length(glm::vec2(light(x + 1, y), light(x, y + 1)) - light(x, y));
            counts[block] += GreyPicture::white;
        }
    std::ranges::transform(sums, counts, sums.begin(), std::divides());
    return sums;
}

float quantile(std::vector<float> values, double share) {
    const auto at = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
    std::nth_element(values.begin(), at, values.end());
    return *at;
}

/// Lowers values until none rises by more than `slope` a step: a chamfer distance, in two sweeps.
void limitSlope(std::vector<float>& values, glm::ivec2 size, float slope) {
    for (int sweep = 0; sweep < 2; ++sweep) {
        for (int y = 0; y < size.y; ++y)
            for (int x = 0; x < size.x; ++x)
                for (const glm::ivec2 step : {glm::ivec2(-1, 0), {-1, -1}, {0, -1}, {1, -1}})
                    if (const glm::ivec2 from = glm::ivec2(x, y) + step; from.x >= 0 && from.y >= 0 && from.x < size.x)
                        values[y * size.x + x] =
                            std::min(values[y * size.x + x],
                                     values[from.y * size.x + from.x] + slope * glm::length(glm::vec2(step)));
        std::ranges::reverse(values);
    }
}

} // namespace

GreyPicture detailOf(const GreyPicture& picture) {
    const auto longest = static_cast<float>(std::max(picture.size.x, picture.size.y));
    const float blocksAlong = std::min(std::ceil(longest / 2), 320.0F);
    GreyPicture detail{glm::max(glm::round(glm::vec2(picture.size) * (blocksAlong / longest)), 1.0F)};
    std::vector<float> values = contrastOf(picture, detail.size);

    constexpr float faintest = 0.01F; // so that a gradient or the grain of a plain picture is no detail
    const float strong = std::max({quantile(values, 0.96), 0.3F * std::ranges::max(values), faintest});
    const float grain = std::min(2 * quantile(values, 0.25), 0.5F * strong);
    for (float& value : values)
        value = std::pow(1 - std::clamp((value - grain) / (strong - grain), 0.0F, 1.0F), 2.0F);
    limitSlope(values, detail.size, 20 / blocksAlong);
    detail.pixels.reserve(values.size());
    for (const float value : values)
        detail.pixels.push_back({static_cast<std::uint16_t>(value * GreyPicture::white), GreyPicture::white});
    return detail;
}

} // namespace orbfill
