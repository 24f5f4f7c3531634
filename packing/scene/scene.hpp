#pragma once

#include "packing/scene/animation.hpp"
#include "packing/scene/look.hpp"
#include "packing/scene/node.hpp"
#include "packing/spheres/grid.hpp"
#include "shaders/pieces/records.hpp"
#include "shaders/rigid/records.hpp"

namespace orbfill {

enum class Order { Random, LargestFirst };
enum class Settle { None, Tight, Gravity };
enum class Place { Volume, Surface, Flat };
enum class ShareOf { Number, Volume };
enum class UpAxis { X, Y, Z, MinusX, MinusY, MinusZ };
enum class PieceForm { Mesh, Sphere, Cube, Octahedron, Capsule, Torus };

constexpr int maxSizes = glsl::mostSizes;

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

/// One radius, or an even band of them.
struct Size {
    std::optional<float> radius;
    std::optional<float> min;
    std::optional<float> max;
    float share = 1;

    float least() const { return radius.value_or(min.value_or(0)); }
    float most() const { return radius.value_or(max.value_or(0)); }
    bool operator==(const Size&) const = default;
};

/// An object that is packed in place of spheres.
struct PieceRule {
    PieceForm form = PieceForm::Mesh;
    std::filesystem::path path; ///< of a mesh
    float share = 1;
    UpAxis up = UpAxis::Y; ///< its own axis that the orientation aligns
    bool operator==(const PieceRule&) const = default;
};

struct OrientationRule {
    Alignment align = Alignment::Random;
    glm::vec3 direction{0, 0, 1};
    float spread = 0; ///< the greatest tilt, in degrees
    bool spin = true; ///< about the aligned axis
    bool operator==(const OrientationRule&) const = default;
};

/// The rules that each layer has for itself. Lengths are in world units.
struct Population {
    std::string name;
    bool hidden = false;
    Place place = Place::Volume;
    float inset = 0; ///< on a surface: how far inside it the centres lie, in radii
    DartBudget darts;
    std::optional<std::uint32_t> count;
    std::optional<float> fill;
    Order order = Order::Random;
    Settle settle = Settle::None;
    RadiusRule radius;
    std::vector<Size> sizes; ///< if there are any, in place of `radius` and `order`
    ShareOf sharesOf = ShareOf::Number;
    std::vector<PieceRule> pieces; ///< if there are any, in place of spheres
    OrientationRule orientation;
    MaskRule mask;
    OptionalNode container;

    /// The least and the greatest radius that it asks for.
    glm::vec2 radii() const;
    bool operator==(const Population&) const = default;
};

/// A population after the first. What it leaves unset or empty, its container too, is the scene's.
struct Layer : Population {
    std::optional<float> gap;
    bool hasColour = false;
    Colouring colour;
    std::vector<Material> materials;
    MaterialChoice materialChoice;
    bool operator==(const Layer&) const = default;
};

/// All that decides the packing: the block, the first population, and those that follow it.
struct Rules : Population {
    glm::vec3 size{160, 160, 160};
    glm::bvec3 wrap{false}; ///< the axes along which the block tiles, and has no walls
    std::optional<float> voxel;
    std::uint32_t seed = 1;
    float gap = 0;
    std::vector<Pin> pinned;
    std::filesystem::path pinnedFrom; ///< a sphere list or a cache whose spheres are pinned too
    std::vector<Layer> layers;

    /// By Sphere::layer, in which 0 is this one.
    const Population& population(std::size_t layer) const {
        return layer == 0 ? static_cast<const Population&>(*this) : layers[layer - 1];
    }
    Population& population(std::size_t layer) {
        return layer == 0 ? static_cast<Population&>(*this) : layers[layer - 1];
    }
    std::size_t layerCount() const { return layers.size() + 1; }
    bool operator==(const Rules&) const = default;
};

/// That of the whole packing, which suits its finest layer. Throws an Error that names the key if the voxel is too
/// large for a radius or an axis would pass Grid::maxExtent.
Grid gridOf(const Rules& rules);

/// The document: a plain value from which the packing and every picture follow. Keyed parameters hold their values
/// at frame 1.
struct Scene {
    Rules rules;
    Look look;
    bool isAnimated = false;
    Animation animation; ///< has no keys unless it is
    bool operator==(const Scene&) const = default;
};

} // namespace orbfill
