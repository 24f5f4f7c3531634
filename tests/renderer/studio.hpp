#pragma once

#include "renderer/still.hpp"
#include "renderer/viewport.hpp"
#include "tests/support/png_files.hpp"

namespace orbfill::test {

/// One sphere within a few voxels of the middle of a grid of 64.
Packing loneSphere(float radius);

/// A stage with a small picture, whose voxels are world units.
class Studio {
public:
    explicit Studio(const Packing& shown);

    /// White spheres and an even white sky, with no sun, ground, denoiser or tone map.
    void makeFurnace();

    /// Brought up to date with `scene`.
    const Stage& stage();
    View view() const;
    glm::vec3 centreOf(std::size_t sphere) const;
    Picture radiance() { return renderStill(stage(), PictureFormat::Hdr); }

    /// The mean of the pixels within `reach` pixels of where a point shows.
    glm::vec3 meanAround(const Picture& picture, glm::vec3 point, int reach) const;

    Packing packing;
    Scene scene;
    Look& look = scene.look;
    SphereSet spheres;
    Assets assets;

private:
    Stage stage_{assets};
};

constexpr std::uint32_t noSphere = 0xffffffff;

/// The sphere at each pixel's centre, as the viewport's fragment shader or the path tracer finds it.
std::vector<std::uint32_t> spheresSeen(Studio& studio, ViewportMode mode, std::uint32_t shown = allSpheres);

/// Draws until the viewport rests, and takes a screenshot.
Picture converge(Viewport& viewport, const Stage& stage, const ViewportOptions& options,
                 const ContainerMap* container = nullptr);

double meanDifference(const std::vector<std::uint8_t>& a, const std::vector<std::uint8_t>& b);

} // namespace orbfill::test
