#pragma once

#include <string_view>

namespace orbfill {

/// What a change to a parameter costs, in rising order.
enum class Effect { None, Redraw, Repack, Reallocate };

/// Bounds on a number, or on each component of a vector.
struct Range {
    double min = -1e9; ///< files and typed values are held to min..max
    double max = 1e9;
    double sliderMin = 0; ///< equal slider bounds: dragged freely
    double sliderMax = 0;
    bool logarithmic = false;
    bool worldLength = false; ///< slider bounds and drag speed are fractions of the block's longest side
};

struct ParameterInfo {
    std::string_view key;
    std::string_view label;
    std::string_view tooltip;
    Range range{};
    Effect effect = Effect::Repack;
};

} // namespace orbfill
