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
    StillJob(StillRenderer::Equipment& equipment, const Stage& stage, PictureFormat format, const Shot& shot)
        : equipment_(equipment), stage_(stage), shown_(shot.shown), size_(sizeOf(settings())),
          samples_(samplesOf(settings())), transparent_(settings().transparent && format == PictureFormat::Png),
          view_(focusedView(stage, shot.camera.value_or(stage.scene().look.camera), settings().aspectRatio())),
          tiles_((size_ - 1) / shot.tileSide + 1), picture_(blankPicture(format, size_, transparent_)) {
        if (shot.turns)
            view_.tiled = {};
        film_.reserve(glm::min((size_ - 1) / tiles_ + 1 + 2 * Film::apron, size_));
        startTile();
    }

    Picture run(Seconds stepTime, const Progress& progress) && {
        while (!done()) {
            film_.work().runBand(stepTime);
            if (film_.work().empty())
                queueNext();
            progress(fractionDone());
        }
        return std::move(picture_);
    }

private:
    double fractionDone() {
        const glm::dvec2 size = film_.framing().size;
        const double sampled = film_.samples() - (averaging_ ? 0 : film_.work().unitsLeft() / (size.x * size.y));
        return done() ? 1 : (tile_ + sampled / (samples_ + 1)) / (tiles_.x * tiles_.y);
    }

    const RenderSettings& settings() const { return stage_.scene().look.render; }
    bool done() const { return tile_ == tiles_.x * tiles_.y; }

    /// A corner of the current tile.
    glm::ivec2 corner(int which) const {
        return (glm::ivec2(tile_ % tiles_.x, tile_ / tiles_.x) + which) * size_ / tiles_;
    }

    void startTile() {
        const glm::ivec2 origin = glm::max(corner(0) - Film::apron, 0);
        film_.start(stage_, {.view = view_,
                             .pictureSize = size_,
                             .origin = origin,
                             .size = glm::min(corner(1) + Film::apron, size_) - origin,
                             .shown = shown_,
                             .transparent = transparent_});
        averaging_ = false;
        queueSamples();
    }

    void queueSamples() { film_.queueSamples(std::min(film_.batchLimit(), samples_ - film_.samples())); }

    void queueNext() {
        if (film_.samples() < samples_) {
            queueSamples();
        } else if (!averaging_) {
            film_.queueRadiance();
            averaging_ = true;
        } else {
            keepTile();
            ++tile_;
            if (!done())
                startTile();
        }
    }

    void keepTile() {
        gpu::Texture& radiance = equipment_.radiance;
        gpu::Texture& developed = equipment_.developed;
        film_.takeRadiance(radiance);
        const bool bytes = !picture_.bytes.empty();
        if (bytes) {
            developed.resize("the picture", gpu::Format::Rgba8, radiance.size());
            Development development = Development::of(stage_.scene().look, transparent_);
            development.origin = film_.framing().origin;
            develop(stage_, radiance, development, developed);
        }
        equipment_.reader.copy(bytes ? developed : radiance,
                               {corner(0) - film_.framing().origin, corner(1) - corner(0), corner(0)}, picture_);
    }

    StillRenderer::Equipment& equipment_;
    Film& film_ = equipment_.film;
    const Stage& stage_;
    std::uint32_t shown_;
    glm::ivec2 size_;
    std::uint32_t samples_;
    bool transparent_;
    View view_;
    glm::ivec2 tiles_;
    Picture picture_;

    int tile_ = 0;
    bool averaging_ = false;
};

} // namespace

std::uint32_t samplesOf(const RenderSettings& settings) {
    return std::max(settings.samples.value_or(gpu::device().software ? 16 : 256), 1U);
}

StillRenderer::StillRenderer() : equipment_(std::make_unique<Equipment>()) {}

StillRenderer::~StillRenderer() = default;

Picture StillRenderer::render(const Stage& stage, PictureFormat format, const Shot& shot, const Progress& progress) {
    return StillJob(*equipment_, stage, format, shot).run(shot.stepTime, progress);
}

Picture renderStill(const Stage& stage, PictureFormat format, const Shot& shot, const Progress& progress) {
    return StillRenderer().render(stage, format, shot, progress);
}

void checkStill(const Destination& target, const Scene& scene) {
    pictureFormatOf(target.path);
    checkWritable(target.sparing(filesOf(scene)));
    checkIsNoCache(target.path);
}

void writeStill(const Destination& target, const Stage& stage, const Shot& shot, const Progress& progress) {
    checkStill(target, stage.scene());
    constexpr double rendering = 0.95; // of the progress; the rest is the encoding
    Picture picture = renderStill(stage, pictureFormatOf(target.path), shot,
                                  [&](double fraction) { progress(rendering * fraction); });
    writePicture(target, std::move(picture), [&](double fraction) { progress(std::lerp(rendering, 1, fraction)); });
}

} // namespace orbfill
