#include "renderer/still.hpp"

#include "packing/cache/cache.hpp"
#include "packing/scene/scene_checks.hpp"
#include "renderer/film/develop.hpp"
#include "renderer/film/film.hpp"
#include "renderer/picking.hpp"

#include <algorithm>
#include <cmath>

namespace orbfill {

struct StillRenderer::Equipment {
    Film film;
    gpu::Texture radiance;
    gpu::Texture developed;
    PixelReader reader;
};

namespace {

glm::ivec2 sizeOf(const RenderSettings& settings) {
    if (std::min(settings.width, settings.height) < 1 || std::max(settings.width, settings.height) > maxPictureSide)
        throw Error("render: a picture of {} x {} pixels is not within the limits of 1 to {} a side", settings.width,
                    settings.height, maxPictureSide);
    return {settings.width, settings.height};
}

class StillJob {
public:
    StillJob(StillRenderer::Equipment& equipment, const Stage& stage, PictureFormat format, const Shot& shot,
             const Progress& progress)
        : equipment_(equipment), stage_(stage), format_(format), shot_(shot), progress_(progress),
          size_(sizeOf(settings())), tiles_((size_ - 1) / shot.tileSide + 1), samples_(samplesOf(settings())),
          development_(
              Development::of(stage.scene().look, settings().pass, settings().transparent && holdsAlpha(format))),
          view_(focusedView(stage, shot.camera.value_or(stage.scene().look.camera), settings().aspectRatio())),
          picture_(blankPicture(format, size_, development_)) {
        if (shot.turns)
            view_.tiled = {};
        const std::size_t pixels = static_cast<std::size_t>(size_.x) * size_.y;
        if (format == PictureFormat::Exr)
            picture_.layers = {std::vector<glm::vec3>(pixels), std::vector<glm::vec3>(pixels),
                               std::vector<float>(pixels), std::vector<std::uint32_t>(pixels)};
        if (format == PictureFormat::Png && settings().pass == RenderPass::Height && !development_.transparent)
            picture_.heights.resize(pixels);
        film_.reserve(glm::min((size_ - 1) / tiles_ + 1 + 2 * Film::apron, size_));
    }

    Picture run() && {
        for (tile_ = 0; tile_ < tiles_.x * tiles_.y; ++tile_) {
            samplesDone_ = 0;
            expose(settings().pass, samples_);
            keepPicture();
            if (picture_.layers)
                addLayers(*picture_.layers);
        }
        progress_(1);
        return std::move(picture_);
    }

private:
    const RenderSettings& settings() const { return stage_.scene().look.render; }

    /// A corner of the current tile.
    glm::ivec2 corner(int which) const {
        return (glm::ivec2(tile_ % tiles_.x, tile_ / tiles_.x) + which) * size_ / tiles_;
    }

    Crop crop() const { return {corner(0) - film_.framing().origin, corner(1) - corner(0), corner(0)}; }

    /// Only the tile's first exposure moves the progress, as the others take little time.
    void finishWork() {
        while (!film_.work().empty()) {
            film_.work().runBand(shot_.stepTime);
            const glm::dvec2 size = film_.framing().size;
            samplesDone_ = std::max(samplesDone_, film_.samples() - film_.work().unitsLeft() / (size.x * size.y));
            progress_((tile_ + samplesDone_ / (samples_ + 1)) / (tiles_.x * tiles_.y));
        }
    }

    void expose(RenderPass pass, std::uint32_t samples) {
        const glm::ivec2 origin = glm::max(corner(0) - Film::apron, 0);
        film_.start(stage_, {.view = view_,
                             .pictureSize = size_,
                             .origin = origin,
                             .size = glm::min(corner(1) + Film::apron, size_) - origin,
                             .shown = shot_.shown,
                             .transparent = development_.transparent,
                             .pass = pass,
                             .forDisplay = !isLinear(format_)});
        while (film_.samples() < samples) {
            film_.queueSamples(std::min(film_.batchLimit(), samples - film_.samples()));
            finishWork();
        }
    }

    /// Calls `take(pixel, mean)` for the tile's pixels, with all the precision that the film has.
    template <class Take>
    void takeMeans(Take take) {
        const auto samples = static_cast<float>(film_.samples());
        equipment_.reader.forEach<float>(film_.sums(), crop(), size_.x, [&](std::size_t pixel, const float* sums) {
            take(pixel, glm::vec4(sums[0], sums[1], sums[2], sums[3]) / samples);
        });
    }

    void keepPicture() {
        if (picture_.isMap && isLinear(format_))
            return takeMeans([&](std::size_t pixel, glm::vec4 mean) {
                for (int channel = 0; channel < picture_.channels; ++channel)
                    picture_.radiance[picture_.channels * pixel + channel] = mean[channel];
            });
        if (!picture_.heights.empty())
            takeMeans([&](std::size_t pixel, glm::vec4 mean) {
                picture_.heights[pixel] = static_cast<std::uint16_t>(std::lround(65535 * mean.r));
            });
        film_.queueRadiance();
        finishWork();
        film_.takeRadiance(equipment_.radiance);
        if (!isLinear(format_)) {
            equipment_.developed.resize("the picture", gpu::Format::Rgba8, equipment_.radiance.size());
            development_.origin = film_.framing().origin;
            develop(stage_, equipment_.radiance, development_, equipment_.developed);
        }
        equipment_.reader.copy(isLinear(format_) ? equipment_.radiance : equipment_.developed, crop(), picture_);
    }

    void addLayers(SurfaceLayers& layers) {
        constexpr std::uint32_t enoughForEdges = 64;
        const std::uint32_t samples = view_.aperture > 0 ? samples_ : std::min(samples_, enoughForEdges);
        expose(RenderPass::Colour, samples);
        takeMeans([&](std::size_t pixel, glm::vec4 mean) { layers.albedo[pixel] = mean; });
        expose(RenderPass::WorldNormal, samples);
        takeMeans([&](std::size_t pixel, glm::vec4 mean) { layers.normal[pixel] = mean; });
        expose(RenderPass::DepthAndId, 1);
        takeMeans([&](std::size_t pixel, glm::vec4 found) {
            layers.depth[pixel] = found.a > 0 ? found.r : SurfaceLayers::depthOfNothing;
            layers.id[pixel] = static_cast<std::uint32_t>(found.g) << 16 | static_cast<std::uint32_t>(found.b);
        });
    }

    StillRenderer::Equipment& equipment_;
    Film& film_ = equipment_.film;
    const Stage& stage_;
    PictureFormat format_;
    const Shot& shot_;
    const Progress& progress_;
    glm::ivec2 size_;
    glm::ivec2 tiles_;
    std::uint32_t samples_;
    Development development_;
    View view_;
    Picture picture_;

    int tile_ = 0;
    double samplesDone_ = 0;
};

} // namespace

std::uint32_t samplesOf(const RenderSettings& settings) {
    return std::max(settings.samples.value_or(gpu::device().software ? 16 : 256), 1U);
}

StillRenderer::StillRenderer() : equipment_(std::make_unique<Equipment>()) {}

StillRenderer::~StillRenderer() = default;

Picture StillRenderer::render(const Stage& stage, PictureFormat format, const Shot& shot, const Progress& progress) {
    return StillJob(*equipment_, stage, format, shot, progress).run();
}

Picture renderStill(const Stage& stage, PictureFormat format, const Shot& shot, const Progress& progress) {
    return StillRenderer().render(stage, format, shot, progress);
}

void checkStill(const Destination& target, const Scene& scene) {
    pictureFormatOf(target.path);
    checkWritable(target.sparing(filesOf(scene)));
    checkIsNoCache(target.path);
}

void writeStill(const Destination& target, const Stage& stage, const Shot& shot, const Progress& progress,
                const PictureWatcher& watcher) {
    checkStill(target, stage.scene());
    constexpr double rendering = 0.95; // of the progress; the rest is the encoding
    Picture picture = renderStill(stage, pictureFormatOf(target.path), shot,
                                  [&](double fraction) { progress(rendering * fraction); });
    if (watcher)
        watcher(picture);
    writePicture(target, std::move(picture), [&](double fraction) { progress(std::lerp(rendering, 1, fraction)); });
}

} // namespace orbfill
