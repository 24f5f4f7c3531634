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
    queue_.clear();
    stage_ = &stage;
    framing_ = framing;
    samples_ = 0;
    samplingPaces_.try_emplace(kind());
}

std::uint32_t Film::batchLimit() const {
    // Mesa's software driver ends a shader's loops after 65,535 rounds in all.
    if (gpu::device().software || framing_->mode != ViewportMode::PathTraced)
        return 1;
    constexpr double longestPass = 0.03;
    const double pace = samplingPaces_.at(kind()).secondsPerUnit;
    return static_cast<std::uint32_t>(
        std::clamp(longestPass / (pace * framing_->size.x * framing_->size.y), 1.0, 32.0));
}

void Film::queueSamples(std::uint32_t count) {
    for (const std::uint32_t goal = samples_ + count; samples_ < goal;) {
        const std::uint32_t first = samples_;
        samples_ = std::min(first + batchLimit(), goal);
        queue_.push(samplingPaces_.at(kind()), framing_->size, samples_ - first,
                    [this, first, end = samples_](Band band) { sample(band, first, end); });
    }
}

void Film::queueRadiance() {
    radiance_.resize("the picture", gpu::Format::Rgba16f, framing_->size, gpu::Filter::Linear);
    const bool denoise = isShaded(framing_->mode) || (tracesPaths() && stage_->scene().look.render.denoise);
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

bool Film::shadesByCompute() const {
    return framing_->mode == ViewportMode::Shaded && (stage_->spheres().hasPieces() || stage_->parts().hasGlass());
}

gpu::Program& Film::pathFollower(const std::string& file) const {
    const bool holdsGlints = framing_->forDisplay && framing_->view.aperture == 0; // a lens spreads them itself
    return stage_->parts()
        .pathFollower(file, framing_->shown, framing_->view, walkOf(framing_->mode))
        .set("brightestGlint", holdsGlints ? 1.2F : glsl::farAway);
}

gpu::Program& Film::sampler() const {
    Stage::Parts& parts = stage_->parts();
    if (framing_->pass != RenderPass::Picture) {
        const View& view = framing_->view;
        return pathFollower("render/surface_pass.comp.glsl")
            .set("pass", framing_->pass)
            .set("viewAxes", glm::mat3(view.right, view.up, -view.forward))
            .set("eyeDepth", glm::dot(view.eye, view.forward))
            .set("blockDepth", glm::dot(glm::abs(view.forward), stage_->scene().rules.size));
    }
    if (tracesPaths())
        return pathFollower("render/path_traced.comp.glsl");
    if (isShaded(framing_->mode))
        return pathFollower(shadesByCompute() ? "render/shaded.comp.glsl" : "render/shaded.frag.glsl");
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
    if (tracesPaths()) {
        cutPaths_.watch(program, static_cast<std::uint64_t>(box.x) * box.y);
        program.run(box, end - first);
        cutPaths_.finish([&]() -> gpu::Program& { return setUp(pathFollower("render/cut_paths.comp.glsl")); });
    } else {
        const gpu::Texture* targets[] = {&canvas_};
        shadesByCompute() || framing_->pass != RenderPass::Picture ? program.run(box)
                                                                   : program.draw(targets, {0, band.first}, box);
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
