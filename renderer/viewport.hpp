#pragma once

#include "packing/base/clock.hpp"
#include "packing/shapes/container.hpp"
#include "renderer/picture.hpp"
#include "renderer/stage.hpp"

namespace orbfill {

enum class ViewportMode { Shaded, SeedGrid, PathTraced, Slice };
enum class ContainerDisplay { Hidden, Ghost, Solid };

constexpr Walk walkOf(ViewportMode mode) {
    return mode == ViewportMode::SeedGrid ? Walk::Voxels : Walk::Cells;
}

/// Whether the mode has Shaded's light.
constexpr bool isShaded(ViewportMode mode) {
    return mode == ViewportMode::Shaded || mode == ViewportMode::SeedGrid;
}

/// One layer of the voxel grid, seen through the camera.
struct Slice {
    Axis axis = Axis::Z;
    float at = 0.5F; ///< 0..1 across the grid
    SliceValue value = SliceValue::Distance;
    bool operator==(const Slice&) const = default;
};

struct ViewportOptions {
    glm::ivec2 size{640, 480}; ///< pixels on screen
    float renderScale = 1;     ///< pixels drawn for each of those, along each axis
    ViewportMode mode = ViewportMode::Shaded;
    std::uint32_t shown = allSpheres;         ///< only the first so many spheres
    std::optional<std::uint32_t> highlighted; ///< a sphere's index
    ContainerDisplay containerDisplay = ContainerDisplay::Hidden;
    Slice slice;
    bool operator==(const ViewportOptions&) const = default;
};

/// A picture of a stage that refines for as long as nothing changes, then rests.
class Viewport {
public:
    Viewport();
    ~Viewport();

    /// Works for about `budget`, and always leaves a whole picture. It starts over by itself when the stage or the
    /// options have changed, at a lower resolution if the device is slow. Once converged() it does no GPU work.
    /// `container` is needed only to display it, and must be up to date with the stage's scene.
    /// ViewportMode::SeedGrid holds the whole grid until another mode is drawn, and throws an Error if it is too large.
    void draw(const Stage& stage, const ViewportOptions& options, Seconds budget,
              const ContainerMap* container = nullptr);

    /// RGBA8, sRGB-encoded and opaque, top row first. Stretch it over ViewportOptions::size. Any draw() may replace it.
    const gpu::Texture& texture() const;

    bool converged() const;
    std::uint32_t samples() const; ///< finished, at full resolution
    std::uint32_t sampleGoal() const;

    /// What texture() shows, without the highlight.
    Picture screenshot(PictureFormat format = PictureFormat::Png) const;
    void saveScreenshot(const std::filesystem::path& path) const {
        writePicture(path, screenshot(pictureFormatOf(path)));
    }

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace orbfill
