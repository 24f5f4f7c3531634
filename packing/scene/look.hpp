#pragma once

#include "packing/scene/node.hpp"
#include "shaders/render/enums.hpp"
#include "shaders/shapes/enums.hpp"
#include <array>

namespace orbfill {

enum class Projection { Perspective, Orthographic };

/// A turntable camera. Angles are in degrees.
struct Camera {
    glm::vec3 target{0};
    float yaw = 35;
    float pitch = 22;
    std::optional<float> distance; ///< none: as far as frames the block
    float fieldOfView = 26;
    Projection projection = Projection::Perspective;
    float aperture = 0;         ///< 1 is a lens whose radius is a tenth of the focus distance
    std::optional<float> focus; ///< depth along the view; none: that of the spheres in the middle
    bool operator==(const Camera&) const = default;
};

struct Sun {
    float azimuth = -32;
    float elevation = 48;
    float strength = 1.4F;
    float size = 18; ///< the disc's diameter, in degrees
    Colour colour{glm::vec3(255, 242, 222) / 255.0F};
    bool operator==(const Sun&) const = default;
};

struct Sky {
    float strength = 0.5F;
    Colour zenith{glm::vec3(219, 235, 255) / 255.0F};
    Colour horizon{glm::vec3(255, 250, 245) / 255.0F};
    bool operator==(const Sky&) const = default;
};

/// A latitude-longitude picture that replaces the sun and the sky.
struct Environment {
    std::filesystem::path path;
    float strength = 1;
    float rotation = 0;
    bool operator==(const Environment&) const = default;
};

enum class StudioSetup { None, Softbox, Rim, Tent, Window };

/// Lamps that stand around the camera, in place of the sun and the sky. An environment replaces them in turn.
struct StudioLight {
    StudioSetup setup = StudioSetup::None;
    float strength = 1;
    float rotation = 0;
    bool operator==(const StudioLight&) const = default;
};

struct Light {
    Sun sun;
    Sky sky;
    StudioLight studio;
    Environment environment;
    bool operator==(const Light&) const = default;
};

enum class Background { Colour, Sky };

/// The ground is seen only by the shadows and the light that fall on it, so it has no horizon.
struct Backdrop {
    Background background = Background::Colour;
    Colour colour{glm::vec3(230, 224, 217) / 255.0F};
    bool ground = true;
    std::optional<float> height; ///< none: under the lowest sphere
    bool operator==(const Backdrop&) const = default;
};

struct NamedPalette {
    std::string_view name;
    Palette palette;
};

/// Ready-made palettes. The first is the default.
std::span<const NamedPalette> namedPalettes();

struct ColourImage {
    std::filesystem::path path;
    Axis axis = Axis::Z;
    bool ownColours = true; ///< otherwise its brightness runs through the palette
    bool operator==(const ColourImage&) const = default;
};

struct Colouring {
    ColourBy by = ColourBy::Radius;
    Palette palette = namedPalettes().front().palette;
    bool swatches = false; ///< only the palette's own colours, with no blending or darkening
    bool reverse = false;
    float scatter = 0.16F;
    float variation = 0.1F;
    Direction along = Direction::Y;
    OptionalNode field;
    ColourImage image;
    bool operator==(const Colouring&) const = default;
};

struct Material {
    MaterialType type = MaterialType::Diffuse;
    float weight = 1;
    float roughness = 0.25F;
    float roughnessVariation = 0.1F;
    float gloss = 1; ///< the strength of a diffuse material's clear coat
    float refraction = 1.5F;
    float glow = 4;
    float iridescence = 0.5F;
    float translucency = 0.5F;
    Colour colour;
    float tint = 0; ///< how far `colour` replaces the palette's
    bool operator==(const Material&) const = default;
};

/// The scene's container, or else its block, as a thing that is seen. Its finish is as a Material's.
struct Vessel {
    VesselForm form = VesselForm::None;
    std::optional<float> thickness; ///< of a wall; none: in proportion to the block
    std::optional<float> rim;       ///< the height at which it ends; none: it is closed
    MaterialType type = MaterialType::Glass;
    float roughness = 0;
    float gloss = 1;
    float refraction = 1.5F;
    float glow = 4;
    float iridescence = 0.5F;
    float translucency = 0.5F;
    Colour colour{glm::vec3(247, 253, 251) / 255.0F};
    bool operator==(const Vessel&) const = default;
};

struct MaterialChoice {
    MaterialBy by = MaterialBy::Random;
    OptionalNode field;
    bool operator==(const MaterialChoice&) const = default;
};

/// Removes what lies beyond the plane, on the side that its normal points to.
struct SectionPlane {
    SectionMode mode = SectionMode::Off;
    glm::vec3 normal{0, 0, 1};
    float offset = 0;
    bool operator==(const SectionPlane&) const = default;
};

enum class ToneMap { Filmic, Linear };

constexpr std::uint32_t maxPictureSide = 16384;

struct RenderSettings {
    std::uint32_t width = 1440;
    std::uint32_t height = 1080;
    std::optional<std::uint32_t> samples; ///< none: as suits the device
    std::uint32_t bounces = 4;
    bool denoise = true;
    bool transparent = false;
    float exposure = 0; ///< in stops
    ToneMap toneMap = ToneMap::Filmic;
    RenderPass pass = RenderPass::Picture;
    float aspectRatio() const { return static_cast<float>(width) / static_cast<float>(height); }
    bool operator==(const RenderSettings&) const = default;
};

/// What a world unit is on paper.
enum class Unit { Millimetre, Centimetre, Inch, Point, Pixel };
constexpr std::array<std::string_view, 5> unitNames{"mm", "cm", "in", "pt", "px"};

/// All that changes the picture but not the packing.
struct Look {
    Camera camera;
    Colouring colour;
    std::vector<Material> materials{Material{}}; ///< if empty, or all weights are 0, the default material
    MaterialChoice materialChoice;
    Form form = Form::Sphere;
    Vessel vessel;
    Light light;
    Backdrop backdrop;
    SectionPlane section;
    RenderSettings render;
    Unit unit = Unit::Millimetre;
    bool operator==(const Look&) const = default;
};

} // namespace orbfill
