#include "renderer/viewport.hpp"

#include "renderer/parts/stage_parts.hpp"
#include "renderer/picking.hpp"
#include "renderer/still.hpp"

#include <algorithm>
#include <utility>

namespace orbfill {
namespace {

constexpr std::string_view purpose = "the viewport";

std::uint32_t goalOf(ViewportMode mode, const RenderSettings& settings) {
    if (isShaded(mode))
        return gpu::device().software ? 16 : 64;
    return mode == ViewportMode::PathTraced ? samplesOf(settings) : mode == ViewportMode::Flat ? 16 : 4;
}

double pixelsIn(glm::ivec2 size) {
    return static_cast<double>(size.x) * size.y;
}

} // namespace

/// Work goes in rounds: some samples, then their radiance, then a new picture. After a change the first round is coarse
/// enough to finish at once; later ones raise the resolution, then add samples.
void Viewport::draw(const Stage& stage, const ViewportOptions& options, Seconds budget, const ContainerMap* container) {
    const auto start = Clock::now();
    const bool containerChanged = std::exchange(container_, container) != container;
    const bool highlightMoved = std::exchange(options_.highlighted, options.highlighted) != options.highlighted;
    const bool changed = containerChanged || stage_ != &stage || revision_ != stage.revision() || options_ != options;
    if (changed)
        restart(stage, options, budget);
    else if (highlightMoved)
        show();
    while (!converged()) {
        if (film_.work().empty())
            queueRound(budget);
        const std::optional<Seconds> taken = film_.work().runBand(budget);
        roundTime_ = taken && roundTime_ ? std::optional(*roundTime_ + *taken) : std::nullopt;
        if (film_.work().empty()) {
            finishRound();
            break;
        }
        if (!changed && Clock::now() - start >= budget)
            break;
    }
    revision_ = stage.revision();
}

Picture Viewport::screenshot(PictureFormat format) const {
    if (radiance_.id() == 0)
        throw Error("the viewport has not drawn anything yet");
    gpu::Texture developed;
    if (!isLinear(format)) {
        developed = gpu::Texture(purpose, gpu::Format::Rgba8, fullSize_);
        develop(*stage_, radiance_, development(), developed);
    }
    const gpu::Texture& source = isLinear(format) ? radiance_ : developed;
    Picture picture = blankPicture(format, source.size(), development());
    PixelReader().copy(source, {.size = picture.size}, picture);
    return picture;
}

void Viewport::restart(const Stage& stage, const ViewportOptions& options, Seconds budget) {
    stage_ = &stage;
    revision_.reset();
    options_ = options;
    samples_ = 0;
    goal_ = goalOf(options.mode, stage.scene().look.render);
    fullSize_ = glm::clamp(glm::ivec2(glm::round(glm::vec2(options.size) * options.renderScale)), 1,
                           gpu::device().maxTextureSize);
    if (walkOf(options.mode) != Walk::Voxels)
        stage.parts().seedVolume.reset();
    film_.reserve(fullSize_);
    // Now, as its time is not that of the pixels, and must not make them coarse.
    if (walkOf(options.mode) == Walk::Voxels)
        stage.parts().voxels(options.shown);

    // Below these frame times the picture would be too coarse to steer by.
    const double allowed = std::max(budget.count(), gpu::device().software ? 0.08 : 0.025);
    const double ratio = firstRoundPace() * pixelsIn(fullSize_) / allowed;
    startFilm(static_cast<int>(std::clamp(std::ceil(std::sqrt(ratio)), 1.0, 12.0)));
}

void Viewport::startFilm(int coarseness) {
    coarseness_ = coarseness;
    const glm::vec2 shape = glm::max(options_.size, 1);
    const glm::ivec2 size = (fullSize_ - 1) / coarseness + 1;
    film_.start(*stage_, {.view = focusedView(*stage_, stage_->scene().look.camera, shape.x / shape.y),
                          .pictureSize = size,
                          .origin = {0, 0},
                          .size = size,
                          .mode = options_.mode,
                          .slice = options_.slice,
                          .shown = options_.shown,
                          .pass = pass()});
}

void Viewport::queueRound(Seconds budget) {
    if (coarseness_ > 1 && film_.samples() > 0)
        startFilm(coarseness_ > 3 ? 2 : 1);
    const double fitting = budget.count() / (firstRoundPace() * pixelsIn(fullSize_));
    // Where not even one sample fits the budget, doubling spends little of the time on denoising.
    const double wanted = fitting >= 1 ? std::min(fitting / 2, 4.0 * (samples_ + 1)) : std::min(samples_, 8U);
    const std::uint32_t count = std::clamp(static_cast<std::uint32_t>(wanted), 1U, goal_ - samples_);
    if (samples_ == 0 && showsContainer()) {
        film_.queueSamples(1);
        queueContainer();
    }
    film_.queueSamples(samples_ + (coarseness_ == 1 ? count : 1) - film_.samples());
    film_.queueRadiance();
    roundTime_ = Seconds(0);
}

void Viewport::queueContainer() {
    const glm::ivec2 size = film_.framing().size;
    nextOverlay_.resize(purpose, gpu::Format::Rgba8, size, gpu::Filter::Linear);
    film_.work().push(containerPace_, size, 1, [this, size](Band band) {
        gpu::Program& program = stage_->parts().program({"render/container.comp.glsl"});
        const Grid& grid = stage_->spheres().grid();
        useGrid(program, grid);
        container_->bind(program);
        film_.bind(program, band);
        program.bind("overlay", nextOverlay_)
            .set("blockInVoxels", stage_->scene().rules.size / grid.voxel)
            .set("solid", options_.containerDisplay == ContainerDisplay::Solid && isShaded(options_.mode))
            .run(glm::ivec3(size.x, band.end - band.first, 1));
    });
}

void Viewport::finishRound() {
    film_.takeRadiance(radiance_);
    if (samples_ == 0) {
        std::swap(overlay_, nextOverlay_);
        const double units = pixelsIn(film_.framing().size) * film_.samples();
        if (roundTime_) // one slow round, on a busy machine, must not blur the next ones
            firstRoundPace() = std::min(roundTime_->count() / units, 2 * firstRoundPace());
    }
    samples_ = coarseness_ == 1 ? film_.samples() : 0;
    show();
}

void Viewport::show() {
    Development settings = development();
    if (options_.highlighted && *options_.highlighted < std::min(stage_->spheres().count(), options_.shown)) {
        settings.highlighted = options_.highlighted;
        settings.view = film_.framing().view;
    }
    shown_.resize(purpose, gpu::Format::Rgba8, radiance_.size(), gpu::Filter::Linear);
    develop(*stage_, radiance_, settings, shown_);
}

Development Viewport::development() const {
    Development settings = Development::of(stage_->scene().look, pass(), false);
    settings.filmic = settings.filmic && isLit(options_.mode);
    settings.overlay = showsContainer() && overlay_.id() != 0 ? &overlay_ : nullptr;
    return settings;
}

RenderPass Viewport::pass() const {
    return options_.mode == ViewportMode::PathTraced ? stage_->scene().look.render.pass : RenderPass::Picture;
}

bool Viewport::showsContainer() const {
    return container_ != nullptr && options_.containerDisplay != ContainerDisplay::Hidden && isLit(options_.mode) &&
           stage_->scene().rules.container.active() != nullptr;
}

double& Viewport::firstRoundPace() {
    return firstRoundPaces_.try_emplace(options_.mode, gpu::device().software ? 2e-6 : 2e-8).first->second;
}

} // namespace orbfill
