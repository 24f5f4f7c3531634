#pragma once

#include "renderer/film/cut_paths.hpp"
#include "renderer/film/row_queue.hpp"
#include "renderer/stage.hpp"

#include <array>
#include <map>

namespace orbfill {

enum class ViewportMode { Shaded, SeedGrid, PathTraced, Slice, Flat };

constexpr Walk walkOf(ViewportMode mode) {
    return mode == ViewportMode::SeedGrid ? Walk::Voxels : Walk::Cells;
}

/// Whether the mode has Shaded's light.
constexpr bool isShaded(ViewportMode mode) {
    return mode == ViewportMode::Shaded || mode == ViewportMode::SeedGrid;
}

constexpr bool isLit(ViewportMode mode) {
    return mode != ViewportMode::Slice && mode != ViewportMode::Flat;
}

/// One layer of the voxel grid, seen through the camera.
struct Slice {
    Axis axis = Axis::Z;
    float at = 0.5F; ///< 0..1 across the grid
    SliceValue value = SliceValue::Distance;
    bool operator==(const Slice&) const = default;
};

/// What a film is exposed to.
struct Framing {
    View view;
    glm::ivec2 pictureSize;
    glm::ivec2 origin; ///< of the part of the picture that the film holds
    glm::ivec2 size;
    ViewportMode mode = ViewportMode::PathTraced;
    Slice slice{};
    std::uint32_t shown = allSpheres;
    bool transparent = false;
    RenderPass pass = RenderPass::Picture; ///< any other needs ViewportMode::PathTraced
    bool forDisplay = true; ///< glints in glass are then held near white, so that their edges come out smooth
};

/// Gathers samples for a rectangle of a picture, and turns them into radiance. It works a band at a time, when told.
class Film {
public:
    /// How far the denoiser looks: pixels this near a cut edge of the picture come out wrong.
    static constexpr int apron = 15;

    /// Takes the memory for any framing up to this size, and drops all work.
    void reserve(glm::ivec2 size);

    /// Drops all samples and work. The stage must not change until the next start.
    void start(const Stage& stage, const Framing& framing);

    void queueSamples(std::uint32_t count);
    /// Once this has run, takeRadiance() gives the mean of the samples queued before it.
    void queueRadiance();
    RowQueue& work() { return queue_; }

    /// RGBA16F, of the framing's size. `texture` is swapped for it, and reused.
    void takeRadiance(gpu::Texture& texture) { std::swap(texture, radiance_); }

    /// RGBA32F: the sum of the samples that have run, at full precision. It may be larger than the framing.
    const gpu::Texture& sums() const { return lightSums_; }

    const Framing& framing() const { return *framing_; }
    std::uint32_t samples() const { return samples_; } ///< queued ones included
    /// How many samples one run of a shader takes for each pixel. It never changes the picture.
    std::uint32_t batchLimit() const;
    /// R32UI: the index of the sphere at each pixel's centre, or all ones.
    const gpu::Texture& firstSpheres() const { return firstSpheres_; }

    /// Sets the uniforms of render/film.glsl and render/camera.glsl.
    void bind(gpu::Program& program, Band band) const;

private:
    using Kind = std::pair<ViewportMode, RenderPass>;

    Kind kind() const { return {framing_->mode, framing_->pass}; }
    bool tracesPaths() const { return kind() == Kind(ViewportMode::PathTraced, RenderPass::Picture); }
    bool shadesByCompute() const;
    gpu::Program& pathFollower(const std::string& file) const;
    gpu::Program& sampler() const;
    void sample(Band band, std::uint32_t first, std::uint32_t end);
    void filter(gpu::Program& program, Band band, std::uint32_t samples, int level);

    const Stage* stage_ = nullptr;
    std::optional<Framing> framing_;
    std::uint32_t samples_ = 0;
    RowQueue queue_;
    std::map<Kind, RowQueue::Pace> samplingPaces_;
    RowQueue::Pace filterPace_;
    CutPaths cutPaths_;

    gpu::Texture lightSums_;
    gpu::Texture colourSums_;
    gpu::Texture shapeSums_;
    gpu::Texture firstSpheres_;
    gpu::Texture canvas_; ///< a fragment shader needs a target, though these write only to the sums
    std::array<gpu::Texture, 2> texels_;
    gpu::Texture radiance_;
};

} // namespace orbfill
