#pragma once

#include "packing/scene/look.hpp"
#include "packing/scene/node.hpp"
#include "packing/spheres/grid.hpp"

namespace orbfill {

enum class Order { Random, LargestFirst };
enum class Settle { None, Tight, Gravity };

struct RadiusRule {
    float min = 1.5F;
    float max = 15;
    OptionalNode field;
    float variation = 0; ///< each dart's wanted radius moves towards min by up to this share, drawn from its seed
    float fraction = 1;  ///< a dart takes this share of the free room
    bool operator==(const RadiusRule&) const = default;
};

struct MaskRule {
    OptionalNode field;
    float above = 0.5F;
    bool operator==(const MaskRule&) const = default;
};

struct Pin {
    glm::vec3 position{0};
    float radius = 10;
    std::string name;
    bool hidden = false; ///< a hidden pin is not placed
    std::optional<std::uint32_t> seed;
    bool operator==(const Pin&) const = default;
};

/// All that decides the packing. Lengths are in world units.
struct Rules {
    glm::vec3 size{160, 160, 160};
    glm::bvec3 wrap{false}; ///< the axes along which the block tiles, and has no walls
    std::optional<float> voxel;
    std::uint32_t seed = 1;
    DartBudget darts;
    std::optional<std::uint32_t> count;
    std::optional<float> fill;
    Order order = Order::Random;
    Settle settle = Settle::None;
    RadiusRule radius;
    float gap = 0;
    MaskRule mask;
    OptionalNode container;
    std::vector<Pin> pinned;
    std::filesystem::path pinnedFrom; ///< a sphere list or a cache whose spheres are pinned too
    bool operator==(const Rules&) const = default;
};

/// Throws an Error that names the key if the voxel is too large for radius.min or an axis would pass Grid::maxExtent.
Grid gridOf(const Rules& rules);

/// The document: a plain value from which the packing and every picture follow.
struct Scene {
    Rules rules;
    Look look;
    bool operator==(const Scene&) const = default;
};

} // namespace orbfill
