#pragma once

#include "packing/base/clock.hpp"
#include "packing/shapes/container.hpp"
#include "renderer/film/develop.hpp"
#include "renderer/film/film.hpp"

namespace orbfill {

/// An aid to modelling, which no still has; a picture's container is Look::vessel. The path-traced view shows what a
/// still does, so there Solid is a ghost too.
enum class ContainerDisplay { Hidden, Ghost, Solid };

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
    /// Works for about `budget`, and always leaves a whole picture. It starts over by itself when the stage or the
    /// options have changed, at a lower resolution if the device is slow. Once converged() it does no GPU work.
    /// `container` is needed only to display it, and must be up to date with the stage's scene.
    /// ViewportMode::SeedGrid holds the whole grid until another mode is drawn, and throws an Error if it is too large.
    void draw(const Stage& stage, const ViewportOptions& options, Seconds budget,
              const ContainerMap* container = nullptr);

    /// RGBA8, sRGB-encoded and opaque, top row first. Stretch it over ViewportOptions::size. Any draw() may replace it.
    const gpu::Texture& texture() const { return shown_; }

    bool converged() const { return samples_ == goal_; }
    std::uint32_t samples() const { return samples_; } ///< finished, at full resolution
    std::uint32_t sampleGoal() const { return goal_; }

    /// What texture() shows, without the highlight.
    Picture screenshot(PictureFormat format = PictureFormat::Png) const;
    void saveScreenshot(const std::filesystem::path& path) const {
        writePicture(path, screenshot(pictureFormatOf(path)));
    }

private:
    void restart(const Stage& stage, const ViewportOptions& options, Seconds budget);
    void startFilm(int coarseness);
    void queueRound(Seconds budget);
    void queueContainer();
    void finishRound();
    void show();
    Development development() const;
    RenderPass pass() const;
    bool showsContainer() const;
    /// Seconds for one sample of one pixel, with its share of the denoising.
    double& firstRoundPace();

    const Stage* stage_ = nullptr;
    const ContainerMap* container_ = nullptr;
    std::optional<std::uint64_t> revision_; ///< none until a draw has succeeded
    ViewportOptions options_;
    glm::ivec2 fullSize_{1};
    int coarseness_ = 1; ///< full pixels along one edge of a film's pixel
    std::uint32_t samples_ = 0;
    std::uint32_t goal_ = 1;

    std::optional<Seconds> roundTime_;
    std::map<ViewportMode, double> firstRoundPaces_;
    RowQueue::Pace containerPace_;

    Film film_;
    gpu::Texture radiance_;
    gpu::Texture overlay_;
    gpu::Texture nextOverlay_;
    gpu::Texture shown_;
};

} // namespace orbfill
