#pragma once

#include <fmt/core.h>
#include <glm/vec3.hpp>

#include <charconv>
#include <cmath>

// For numbers that are worked out, and that people then read or save: 0.3, not 0.30000000000000004.
namespace orbfill {

inline double roundToDigits(double value, int digits) {
    const std::string text = fmt::format("{:.{}g}", value, digits);
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value + 0.0; // turns -0 into 0
}

/// To a multiple of `step`, which is a short decimal.
inline double roundToStep(double value, double step) {
    return roundToDigits(std::round(value / step) * step, 15);
}

/// To the fewest decimals that keep it within `tolerance`.
inline glm::dvec3 roundWithin(glm::dvec3 vector, double tolerance) {
    const double step = std::pow(10.0, std::floor(std::log10(tolerance)));
    return {roundToStep(vector.x, step), roundToStep(vector.y, step), roundToStep(vector.z, step)};
}

} // namespace orbfill
