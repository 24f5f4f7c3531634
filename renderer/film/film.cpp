#include "renderer/film/film.hpp"

#include "renderer/parts/stage_parts.hpp"

#include <algorithm>

namespace orbfill {
namespace {

constexpr int denoiserLevels = 4;
static_assert(Film::apron == (1 << denoiserLevels) - 1);

glm::ivec3 boxOf(Band band, int width) {
    return {width, band.end - band.first, 1};
}

} // namespace

void Film::reserve(glm::ivec2 size) {
    queue_.clear();
    constexpr std::string_view purpose = "the picture";
    for (gpu::Texture* sums : {&lightSums_, &colourSums_, &shapeSums_})
        sums->resize(purpose, gpu::Format::Rgba32f, size);
    for (gpu::Texture& texels : texels_)
        texels.resize(purpose, gpu::Format::Rgba32ui, size);
    firstSpheres_.resize(purpose, gpu::Format::R32ui, size);
    canvas_.resize(purpose, gpu::Format::R8, size);
}

void Film::start(const Stage& stage, const Framing& framing) {
    samplingPaces_.try_emplace(framing.mode);
    queue_.clear();
    stage_ = &stage;
    framing_ = framing;
    samples_ = 0;
}

std::uint32_t Film::batchLimit() const {
    // Mesa's software driver ends a shader's loops after 65,535 rounds in all.
    if (gpu::device().software || framing_->mode != ViewportMode::PathTraced)
        return 1;
    constexpr double longestPass = 0.03;
    const double pace = samplingPaces_.at(framing_->mode).secondsPerUnit;
    return static_cast<std::uint32_t>(
        std::clamp(longestPass / (pace * framing_->size.x * framing_->size.y), 1.0, 32.0));
}

void Film::queueSamples(std::uint32_t count) {
    for (const std::uint32_t goal = samples_ + count; samples_ < goal;) {
        const std::uint32_t first = samples_;
        samples_ = std::min(first + batchLimit(), goal);
        queue_.push(samplingPaces_.at(framing_->mode), framing_->size, samples_ - first,
                    [this, first, end = samples_](Band band) { sample(band, first, end); });
    }
}

void Film::queueRadiance() {
    radiance_.resize("the picture", gpu::Format::Rgba16f, framing_->size, gpu::Filter::Linear);
    const bool denoise =
        isShaded(framing_->mode) || (framing_->mode == ViewportMode::PathTraced && stage_->scene().look.render.denoise);
    queue_.push(filterPace_, framing_->size, 1, [this, denoise, samples = samples_](Band band) {
        filter(stage_->parts().program({"render/average.comp.glsl"}).set("denoise", denoise), band, samples, 0);
    });
    for (int level = 1; denoise && level <= denoiserLevels; ++level)
        queue_.push(filterPace_, framing_->size, 1, [this, level, samples = samples_](Band band) {
            gpu::Program& program = stage_->parts().program({"render/denoise.comp.glsl"});
            program.set("spacing", 1 << (level - 1)).set("lastLevel", level == denoiserLevels);
            filter(program, band, samples, level);
        });
}

void Film::bind(gpu::Program& program, Band band) const {
    stage_->parts().useView(program, framing_->view);
    program.bind("lightSums", lightSums_)
        .bind("colourSums", colourSums_)
        .bind("shapeSums", shapeSums_)
        .bind("firstSpheres", firstSpheres_)
        .set("pictureSize", framing_->pictureSize)
        .set("filmOrigin", framing_->origin)
        .set("filmSize", framing_->size)
        .set("band", glm::ivec2(band.first, band.end))
        .set("transparent", framing_->transparent);
}

bool Film::shadesPieces() const {
    return framing_->mode == ViewportMode::Shaded && stage_->spheres().hasPieces();
}

gpu::Program& Film::sampler() const {
    Stage::Parts& parts = stage_->parts();
    if (framing_->mode == ViewportMode::PathTraced)
        return parts.pathFollower("render/path_traced.comp.glsl", framing_->shown, Walk::Cells, framing_->view.tiled);
    if (isShaded(framing_->mode))
        return parts.pathFollower(shadesPieces() ? "render/shaded.comp.glsl" : "render/shaded.frag.glsl",
                                  framing_->shown, walkOf(framing_->mode), framing_->view.tiled);
    if (framing_->mode == ViewportMode::Flat)
        return parts.tracer({"render/flat.frag.glsl"}, framing_->shown, Walk::Cells, framing_->view.tiled)
            .bind("paints", parts.paints.buffer(), gpu::Format::R32ui)
            .set("paper", stage_->scene().look.backdrop.colour.srgb);
    const Slice& slice = framing_->slice;
    const int axis = static_cast<int>(slice.axis);
    const auto layers = static_cast<float>(stage_->spheres().grid().extent[axis]);
    return parts.tracer({"render/slice.frag.glsl"}, framing_->shown)
        .set("sliceAxis", axis)
        .set("sliceAt", std::clamp(std::floor(slice.at * layers), 0.0F, layers - 1) + 0.5F)
        .set("sliceValue", slice.value);
}

void Film::sample(Band band, std::uint32_t first, std::uint32_t end) {
    const auto setUp = [&](gpu::Program& program) -> gpu::Program& {
        bind(program, band);
        return program.set("firstSample", first).set("endSample", end);
    };
    gpu::Program& program = setUp(sampler());
    const glm::ivec3 box = boxOf(band, framing_->size.x);
    if (framing_->mode == ViewportMode::PathTraced) {
        cutPaths_.watch(program, static_cast<std::uint64_t>(box.x) * box.y);
        program.run(box);
        cutPaths_.finish([&]() -> gpu::Program& {
            return setUp(stage_->parts().pathFollower("render/cut_paths.comp.glsl", framing_->shown, Walk::Cells,
                                                      framing_->view.tiled));
        });
    } else {
        const gpu::Texture* targets[] = {&canvas_};
        shadesPieces() ? program.run(box) : program.draw(targets, {0, band.first}, box);
        checkRays(program);
    }
}

void Film::filter(gpu::Program& program, Band band, std::uint32_t samples, int level) {
    bind(program, band);
    program.bind("noisy", texels_.at((level + 1) % 2))
        .bind("texels", texels_.at(level % 2))
        .bind("radiance", radiance_)
        .set("sampleCount", samples)
        .run(boxOf(band, framing_->size.x));
}

} // namespace orbfill
