#include "app/editor/engine/workshop.hpp"

#include "packing/scene/scene_checks.hpp"

#include <algorithm>
#include <numbers>

namespace orbfill::editor {
namespace {

using namespace std::chrono_literals;

/// For packing, and again for drawing: together a frame at 60 Hz on a GPU.
Seconds sliceTime() {
    return gpu::device().software ? 60ms : 6ms;
}

SharedPicture download(const gpu::Texture& texture) {
    return std::make_shared<const Picture>(Picture{texture.size(), 4, texture.read<std::uint8_t>()});
}

/// Why the work failed, or nothing.
std::string attempt(const std::function<void()>& work) {
    try {
        work();
        return {};
    } catch (const gpu::ContextLost&) {
        throw;
    } catch (const Error& error) {
        return error.what();
    } catch (const Cancelled&) {
        return "Loading was cancelled. Press Reset to try again.";
    }
}

Histogram histogramOf(const Packing& packing) {
    Histogram histogram;
    if (packing.spheres.empty())
        return histogram;
    const auto [least, most] = std::minmax_element(packing.spheres.begin(), packing.spheres.end(),
                                                   [](Sphere a, Sphere b) { return a.radius < b.radius; });
    const float low = std::max(least->radius, 1e-3F);
    const auto lastBin = static_cast<float>(histogram.counts.size() - 1);
    const float binsPerLog = (lastBin + 1) / std::max(std::log(most->radius / low), 1e-3F);
    for (const Sphere& sphere : packing.spheres)
        ++histogram.counts[static_cast<std::size_t>(
            std::min(std::log(std::max(sphere.radius / low, 1.0F)) * binsPerLog, lastBin))];
    histogram.least = least->radius * packing.grid.voxel;
    histogram.most = most->radius * packing.grid.voxel;
    return histogram;
}

double volumeOf(const Packing& packing) {
    double cubes = 0;
    for (const Sphere& sphere : packing.spheres)
        cubes += double{sphere.radius} * sphere.radius * sphere.radius;
    return 4 * std::numbers::pi / 3 * cubes * std::pow(packing.grid.voxel, 3);
}

void addSample(std::vector<GrowthSample>& growth, const PackStatus& status) {
    constexpr std::size_t most = 256;
    if (growth.size() == most) {
        for (std::size_t index = 0; index < most / 2; ++index)
            growth[index] = growth[2 * index];
        growth.resize(most / 2);
    }
    growth.push_back({static_cast<float>(status.seconds), static_cast<float>(status.spheres)});
}

} // namespace

Workshop::Workshop(const Progress& loading) : loading_(loading) {
    assets_.setProgress(loading);
    report_.device = gpu::device().name;
    report_.software = gpu::device().software;
}

void Workshop::follow(const Request& request) {
    if (request == request_ || !request.scene)
        return;
    const Effect effect = request_.scene ? effectOfChange(*request_.scene, *request.scene) : Effect::Reallocate;
    if (effect >= Effect::Repack || request.cache != request_.cache || request.restarts != request_.restarts) {
        needsStart_ = true;
        outdated_ = outdated_ || request.restarts != request_.restarts;
        // A paused packer still takes one step after an edit, or there would be nothing to see.
        stepsTaken_ = request.steps - (request.paused && request.restarts == request_.restarts ? 1 : 0);
    }
    if (needsStart_ || request.scene != request_.scene || request.view != request_.view) {
        needsDraw_ = true;
        drawsSinceChange_ = 0;
    }
    request_ = request;
}

bool Workshop::packsOn() const {
    return dartsLeft_ && (!request_.paused || stepsTaken_ != request_.steps);
}

bool Workshop::hasWork() const {
    return needsStart_ || packsOn() || needsMeasure_ || (request_.view && (needsDraw_ || staleThumbnail()));
}

bool Workshop::drawIsDue() const {
    if (!needsDraw_ || !request_.view)
        return false;
    if (!packsOn())
        return true;
    // An empty picture between two packings would flicker.
    if (report_.status.spheres == 0 && Seconds(report_.status.seconds) < 4 * sliceTime())
        return false;
    // Once the user lets go, packing gets the larger share of the time.
    return drawsSinceChange_ == 0 || Clock::now() >= nextDraw_;
}

void Workshop::advance() {
    if (needsStart_)
        start();
    if (packsOn())
        pack(sliceTime());
    // Nothing else may delay the first picture of a change, though a GPU has time for a thumbnail.
    const bool pictured = drawsSinceChange_ > 0 || !request_.view;
    if (drawIsDue())
        viewProblem_ = attempt([this] { draw(); });
    if (const auto key = staleThumbnail(); key && request_.view && (pictured || !report_.software))
        drawThumbnail(*key);
    if (needsMeasure_ && pictured && (!packsOn() || Clock::now() >= nextMeasure_))
        attempt([this] { measure(); });
    report_.problem = packProblem_.empty() ? viewProblem_ : packProblem_;
    report_.memoryBytes = gpu::memoryInUse();
}

void Workshop::start() {
    needsStart_ = false;
    dartsLeft_ = false;
    needsDraw_ = needsMeasure_ = true;
    needsCutOff_ = true;
    report_.frameScene.reset();
    cached_.reset();
    cachedContainer_.reset();
    ++report_.packings;
    report_.fromCache = request_.cache != nullptr;
    report_.status = {};
    report_.stopReason.clear();
    report_.growth.assign(1, {});
    packProblem_ = attempt([this] {
        if (request_.cache) {
            report_.status = {.spheres = cached_.emplace(*request_.cache).count(), .progress = 1};
            return;
        }
        packer_.start(request_.scene->rules, loading_);
        report_.status = packer_.status();
        dartsLeft_ = true;
        outdated_ = false;
    });
}

void Workshop::pack(Seconds budget) {
    const std::uint32_t before = spheres().count();
    const bool stepping = request_.paused;
    stepsTaken_ = stepping ? stepsTaken_ + 1 : request_.steps;
    dartsLeft_ = false;
    packProblem_ = attempt([&] {
        do
            dartsLeft_ = packer_.step(stepping ? 0s : budget);
        while (stepping && dartsLeft_ && spheres().count() == before);
    });
    dartsLeft_ = dartsLeft_ && packProblem_.empty();
    report_.status = packer_.status();
    addSample(report_.growth, report_.status);
    if (report_.status.stop != Stop::NotYet)
        report_.stopReason = explainStop(report_.status, request_.scene->rules);
    needsDraw_ = needsMeasure_ = true;
}

const ContainerMap* Workshop::container() const {
    if (cached_)
        return cachedContainer_ ? &*cachedContainer_ : nullptr;
    return packProblem_.empty() ? &packer_.container() : nullptr;
}

void Workshop::draw() {
    const Clock::time_point begin = Clock::now();
    const bool first = drawsSinceChange_++ == 0;
    needsDraw_ = false;
    stage_.update(*request_.scene, spheres());
    ViewportOptions options = *request_.view;
    if (container() == nullptr)
        options.containerDisplay = ContainerDisplay::Hidden;
    viewport_.draw(stage_, options, sliceTime() * (first ? 1 : 2), container());
    // Part of a round leaves the picture as it was, and then the window has nothing to draw.
    if (const SharedPicture frame = download(viewport_.texture());
        !report_.frame || frame->size != report_.frame->size || frame->bytes != report_.frame->bytes)
        report_.frame = frame;
    report_.frameScene = request_.scene;
    report_.samples = viewport_.samples();
    report_.sampleGoal = viewport_.sampleGoal();
    report_.frameSpheres = spheres().count();
    report_.bounds = stage_.bounds();
    needsDraw_ = !viewport_.converged();
    nextDraw_ = Clock::now() + std::min<Clock::duration>(2 * (Clock::now() - begin), 500ms);
}

void Workshop::measure() {
    const Clock::time_point begin = Clock::now();
    needsMeasure_ = false;
    report_.histogram = histogramOf(spheres().download());
    nextMeasure_ = Clock::now() + 20 * (Clock::now() - begin);
    // A drag restarts the packing too often to be slowed by this.
    if ((!packsOn() || report_.status.seconds > 0.25) && std::exchange(needsCutOff_, false)) {
        report_.cutOff.reset();
        if (!cached_ && packProblem_.empty())
            report_.cutOff = fitter_.cutOff(request_.scene->rules, loading_);
    }
    if (!cached_)
        return;
    ContainerMap map; // this fails if the cache's mesh has gone, which costs only the fill and the ghost
    map.update(request_.scene->rules, assets_);
    report_.status.fill = volumeOf(*request_.cache) / map.volume();
    cachedContainer_ = std::move(map);
    needsDraw_ = true;
}

std::optional<std::string> Workshop::staleThumbnail() const {
    for (const auto& [key, field] : request_.thumbnails) {
        const auto drawn = thumbnails_.find(key);
        if (drawn == thumbnails_.end() || drawn->second.field.front() != field ||
            drawn->second.blockSize != request_.scene->rules.size)
            return key;
    }
    return std::nullopt;
}

void Workshop::drawThumbnail(const std::string& key) {
    constexpr std::size_t mostUnused = 32;
    if (thumbnails_.size() > request_.thumbnails.size() + mostUnused) {
        const auto unused = [this](const auto& entry) { return !request_.thumbnails.contains(entry.first); };
        std::erase_if(thumbnails_, unused);
        std::erase_if(report_.thumbnails, unused);
    }
    Thumbnail& thumbnail = thumbnails_[key];
    thumbnail.field = {request_.thumbnails.at(key)};
    thumbnail.blockSize = request_.scene->rules.size;
    report_.thumbnails.erase(key);
    attempt([&] {
        report_.thumbnails[key] =
            download(thumbnail.drawing.draw(thumbnail.field.front(), request_.scene->rules, assets_));
    });
}

const SphereSet& Workshop::finishedSpheres(const Progress& progress) {
    if (needsStart_)
        start();
    while (packsOn()) {
        pack(2 * sliceTime());
        progress(report_.status.progress);
    }
    if (!packProblem_.empty())
        throw Error("{}", packProblem_);
    return spheres();
}

const Stage& Workshop::stage() {
    if (needsStart_)
        start();
    stage_.update(*request_.scene, spheres());
    return stage_;
}

const Viewport& Workshop::sharpViewport(ContainerDisplay container, const Progress& progress) {
    constexpr std::uint32_t enoughSamples = 4;
    if (!request_.view)
        throw Error("The viewport is not showing.");
    request_.view->containerDisplay = container;
    stage();
    do {
        draw();
        progress(std::min(1.0, static_cast<double>(viewport_.samples()) / enoughSamples));
    } while (needsDraw_ && viewport_.samples() < enoughSamples);
    return viewport_;
}

} // namespace orbfill::editor
