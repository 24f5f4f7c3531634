#include "app/editor/model/timeline.hpp"

#include <algorithm>
#include <cmath>

namespace orbfill::editor {
namespace {

/// The first spheres are the large ones, and get most of the length.
constexpr float landingBias = 3;

float settlingShare(const Timeline& line) {
    return line.moments == 0 ? 0 : line.spheres > line.settled ? 0.4F : 1;
}

float landedCount(const Timeline& line) {
    return static_cast<float>(std::max(line.spheres, line.settled + 1) - line.settled);
}

} // namespace

Timeline::Place Timeline::placeAt(float share) const {
    const float settling = settlingShare(*this);
    if (share >= 1)
        return {};
    if (share < settling)
        return {static_cast<std::size_t>(share / settling * static_cast<float>(moments))};
    const float landed = std::pow((share - settling) / (1 - settling), landingBias) * landedCount(*this);
    return {std::nullopt, settled + static_cast<std::uint32_t>(std::ceil(landed))};
}

float Timeline::shareOf(const Place& place) const {
    const float settling = settlingShare(*this);
    if (place.moment && *place.moment < moments)
        return settling * static_cast<float>(*place.moment) / static_cast<float>(moments);
    const float landed = static_cast<float>(std::max(place.shown, settled) - settled) / landedCount(*this);
    return std::lerp(settling, 1.0F, std::pow(std::min(landed, 1.0F), 1 / landingBias));
}

} // namespace orbfill::editor
