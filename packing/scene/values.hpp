#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace orbfill {

/// sRGB-encoded, 0..1, as a colour picker shows it. "#rrggbb" or [r, g, b] in JSON.
struct Colour {
    glm::vec3 srgb{1};
    bool operator==(const Colour&) const = default;
};

/// Colours along 0..1, in rising order of `at`; never empty.
struct Palette {
    struct Stop {
        float at = 0;
        Colour colour;
        bool operator==(const Stop&) const = default;
    };
    std::vector<Stop> stops;
    bool operator==(const Palette&) const = default;
};

/// Straight pieces through points of the unit square, in rising order of x; never empty.
struct Curve {
    std::vector<glm::vec2> points{{0, 0}, {1, 1}};
    bool operator==(const Curve&) const = default;
};

/// How many darts to throw. With no count, the grid's size decides. A number or "all" in JSON.
struct DartBudget {
    static constexpr std::uint32_t all = 0xffffffff;
    std::optional<std::uint32_t> count;
    bool operator==(const DartBudget&) const = default;
};

} // namespace orbfill
