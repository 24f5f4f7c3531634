#pragma once

#include "packing/base/key_path.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <cstdint>
#include <map>

namespace orbfill {

constexpr std::uint32_t maxFrames = 100'000;

/// How a value goes from one keyframe to the next.
enum class Easing { Linear, Smooth, In, Out, Hold };
constexpr std::array<std::string_view, 5> easingNames{"linear", "smooth", "in", "out", "hold"};

enum class KeyedAs { Number, Vector, Colour };

struct Keyframe {
    std::uint32_t frame = 1;
    glm::dvec3 value{0}; ///< a number is in x
    Easing easing = Easing::Linear;
    bool operator==(const Keyframe&) const = default;
};

struct Track {
    KeyedAs kind = KeyedAs::Number;
    std::vector<Keyframe> keyframes; ///< in rising order of frame; never empty
    bool operator==(const Track&) const = default;
};

using Tracks = std::map<KeyPath, Track>;

/// Frames count from 1.
struct Animation {
    std::uint32_t frames = 120;
    float fps = 24;
    bool loop = false;
    bool recolour = false; ///< colours follow the spheres' present places and sizes, and not those of their births
    Tracks keys;
    bool operator==(const Animation&) const = default;
};

} // namespace orbfill
