#pragma once

#include "packing/scene/file_kinds.hpp"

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

constexpr Range zeroToOne{0, 1, 0, 1};

/// What stands in for the values that are unset.
struct ValuesInForce {
    double voxel = 1;
    double darts = 1;
    double spheres = 1;
    double cameraDistance = 1;
    double lowestPoint = 0;
};

struct ParameterInfo {
    std::string_view key;
    std::string_view label;
    std::string_view tooltip;
    Range range{};
    Effect effect = Effect::Repack;

    FileKind file = FileKind::Mesh; ///< for a path

    // For a number that may be unset: what that is called, and what the number starts as when it is switched on.
    std::string_view unset = "Automatic";
    double (*start)(const ValuesInForce&) = [](const ValuesInForce&) { return 1.0; };

    ParameterInfo reading(FileKind kind) && {
        file = kind;
        return *this;
    }
    ParameterInfo startingAs(decltype(start) first, std::string_view whileUnset = "Automatic") && {
        start = first;
        unset = whileUnset;
        return *this;
    }
};

} // namespace orbfill
