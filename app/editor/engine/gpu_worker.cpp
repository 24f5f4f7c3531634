#include "app/editor/engine/gpu_worker.hpp"

#include "packing/scene/keyframes.hpp"
#include "packing/scene/scene_checks.hpp"
#include "packing/spheres/audit.hpp"

#include <algorithm>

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
Message attempt(const std::function<void()>& work) {
    try {
        work();
        return {};
    } catch (const gpu::ContextLost&) {
        throw;
    } catch (const Error& error) {
        return error.message();
    } catch (const Cancelled&) {
        return Message("Loading was cancelled. Press Reset to try again.");
    }
}

Histogram histogramOf(const Packing& packing, const Rules& rules) {
    Histogram histogram;
    for (std::uint32_t layer = 0; layer < rules.layerCount(); ++layer)
        if (!rules.population(layer).sizes.empty() && !rules.population(layer).hidden)
            histogram.mixes[layer] = wantedAndGot(rules, layer, packing);
    if (packing.spheres.empty())
        return histogram;
    const auto [least, most] = std::ranges::minmax_element(packing.spheres, {}, &Sphere::radius);
    const double low = std::max(least->radius, 1e-3);
    const auto lastBin = static_cast<double>(histogram.counts.size() - 1);
    const double binsPerLog = (lastBin + 1) / std::max(std::log(most->radius / low), 1e-3);
    for (const Sphere& sphere : packing.spheres)
        ++histogram
              .counts[static_cast<std::size_t>(std::clamp(std::log(sphere.radius / low) * binsPerLog, 0.0, lastBin))];
    histogram.least = toWorld(*least, packing.grid).radius;
    histogram.most = toWorld(*most, packing.grid).radius;
    return histogram;
}

/// With no lens, whose focus would follow.
bool isOnlyLookedAround(Scene before, const Scene& after) {
    before.look.camera = after.look.camera;
    return before == after && after.look.camera.aperture == 0;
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

GpuWorker::GpuWorker(const Progress& loading) {
    assets_.setProgress(loading);
    report_.device = gpu::device();
}

void GpuWorker::follow(const Request& request) {
    if (request == request_ || !request.scene)
        return;
    const Effect effect = request_.scene ? effectOfChange(*request_.scene, *request.scene) : Effect::Reallocate;
    if (effect >= Effect::Repack || request.cache != request_.cache || request.restarts != request_.restarts ||
        request.fileChanges.ofRules != request_.fileChanges.ofRules) {
        needsStart_ = true;
        outdated_ = outdated_ || request.restarts != request_.restarts;
        // A paused packer still takes one step after an edit, or there would be nothing to see.
        stepsTaken_ = request.steps - (request.paused && request.restarts == request_.restarts ? 1 : 0);
    }
    const bool filesChanged = request.fileChanges != request_.fileChanges;
    if (filesChanged) {
        stage_.invalidate();
        thumbnails_.clear();
    }
    if (needsStart_ || filesChanged || request.scene != request_.scene || request.view != request_.view ||
        request.moment != request_.moment || request.frame != request_.frame || request.playing != request_.playing) {
        needsDraw_ = true;
        drawsSinceChange_ = 0;
    }
    if (request.scene != request_.scene || needsStart_) {
        if (needsStart_ || !isOnlyLookedAround(*request_.scene, *request.scene))
            steadiness_.reset();
        followsMotion_ = false;
        flowProblem_ = {};
        patientUntil_ = Clock::now() + 400ms;
    }
    if (request.scene != request_.scene || request.frame != request_.frame) {
        posed_ = *request.scene;
        pose(posed_, request.frame);
        if (request.frame < request_.frame)
            flowProblem_ = {};
    }
    request_ = request;
}

const SphereSet& GpuWorker::shownSpheres() const {
    const std::span<const SphereSet> moments = evaluator_.replay().moments();
    if (request_.moment && *request_.moment < moments.size())
        return moments[*request_.moment];
    return followsMotion_ ? *animator_.find(shownFrame()) : spheres();
}

bool GpuWorker::isPacked() const {
    return !needsStart_ && !dartsLeft_ && packProblem_.empty();
}

std::uint32_t GpuWorker::shownFrame() const {
    return !followsMotion_ ? 1 : animator_.find(request_.frame) != nullptr ? request_.frame : animator_.reached();
}

std::optional<std::uint32_t> GpuWorker::frameToMake() const {
    if (!followsMotion_ || !flowProblem_.empty())
        return std::nullopt;
    if (animator_.find(request_.frame) == nullptr)
        return request_.frame;
    // While the window waits for its turn, unless the frame on the screen would be lost.
    const bool mayRunAhead = request_.playing && !needsDraw_ && request_.frame <= animator_.kept();
    const std::uint32_t next = request_.frame + 1;
    return mayRunAhead && next <= request_.scene->animation.frames && animator_.find(next) == nullptr
               ? std::optional(next)
               : std::nullopt;
}

void GpuWorker::followMotion() {
    animator_.follow(*request_.scene, spheres());
    followsMotion_ = true;
}

void GpuWorker::flow(std::uint32_t frame) {
    flowProblem_ = attempt([&] { animator_.stepTowards(frame); });
    needsDraw_ = needsDraw_ || frame == request_.frame;
}

void GpuWorker::updateStage() {
    const Scene& scene = *request_.scene;
    if (!followsMotion_ || scene.animation.keys.empty())
        return stage_.update(request_.moment ? scene : posed_, shownSpheres());
    if (!steadiness_) {
        stage_.update(scene, spheres());
        steadiness_.emplace(scene, stage_, scene.look.render.aspectRatio());
    }
    Scene shown = scene;
    pose(shown, shownFrame());
    shown.look.camera = posed_.look.camera; // which the gizmos are drawn with
    stage_.update(steadiness_->steadied(std::move(shown)), shownSpheres());
}

bool GpuWorker::packsOn() const {
    return dartsLeft_ && (!request_.paused || stepsTaken_ != request_.steps);
}

bool GpuWorker::hasWork() const {
    return needsStart_ || packsOn() || needsMeasure_ || contacts_ || frameToMake() ||
           (isPacked() && request_.scene && !followsMotion_) || (request_.view && (needsDraw_ || staleThumbnail()));
}

bool GpuWorker::drawIsDue() const {
    if (!needsDraw_ || !request_.view)
        return false;
    // The way from the first frame to a later one is shown only if it is long.
    if (request_.frame != shownFrame() && (packsOn() || frameToMake()))
        return Clock::now() >= std::max(patientUntil_, nextDraw_);
    if (!packsOn())
        return true;
    // An empty picture between two packings would flicker.
    if (report_.status.spheres == 0 && Seconds(report_.status.seconds) < 4 * sliceTime())
        return false;
    // Once the user lets go, packing gets the larger share of the time.
    return drawsSinceChange_ == 0 || Clock::now() >= nextDraw_;
}

void GpuWorker::advance() {
    if (needsStart_)
        start();
    if (packsOn())
        pack(sliceTime());
    if (isPacked() && !followsMotion_)
        followMotion();
    if (const std::optional<std::uint32_t> frame = frameToMake())
        flow(*frame);
    // Nothing else may delay the first picture of a change, though a GPU has time for a thumbnail.
    const bool pictured = drawsSinceChange_ > 0 || !request_.view;
    if (drawIsDue())
        viewProblem_ = attempt([this] { draw(); });
    if (const auto key = staleThumbnail(); key && request_.view && (pictured || !gpu::device().software))
        drawThumbnail(*key);
    if (needsMeasure_ && pictured && (!packsOn() || Clock::now() >= nextMeasure_))
        attempt([this] { measure(); });
    if (contacts_ && contacts_->endsWithin(needsDraw_ && request_.view ? 0ms : 5ms))
        report_.contacts = std::exchange(contacts_, std::nullopt)->get();
    report_.problem = aboutItsFile(!packProblem_.empty()   ? packProblem_
                                   : !flowProblem_.empty() ? flowProblem_
                                                           : viewProblem_,
                                   *request_.scene);
    report_.framesAtHand = followsMotion_ ? animator_.kept() : 1;
    report_.flowedTo = followsMotion_ && shownFrame() != request_.frame && flowProblem_.empty()
                           ? std::optional(shownFrame())
                           : std::nullopt;
    report_.memoryBytes = gpu::Context::current().memoryInUse();
}

void GpuWorker::start() {
    needsStart_ = false;
    dartsLeft_ = false;
    needsDraw_ = needsMeasure_ = true;
    needsCutOff_ = mayMapContainer_ = true;
    report_.frameScene.reset();
    ++report_.packings;
    report_.stopReason = {};
    report_.contacts.reset();
    report_.moments = 0;
    contacts_.reset();
    followsMotion_ = false;
    animator_.clear();
    report_.growth.assign(1, {});
    if (std::exchange(outdated_, false))
        evaluator_.clear();
    packProblem_ = attempt([this] {
        evaluator_.start(request_.scene->rules, request_.cache);
        dartsLeft_ = evaluator_.status().stop != Stop::FromCache;
    });
    report_.status = evaluator_.status();
}

void GpuWorker::pack(Seconds budget) {
    const auto state = [this] { return std::pair(spheres().generation(), spheres().count()); };
    const auto before = state();
    const bool stepping = request_.paused;
    stepsTaken_ = stepping ? stepsTaken_ + 1 : request_.steps;
    dartsLeft_ = false;
    packProblem_ = attempt([&] {
        do
            dartsLeft_ = evaluator_.step(stepping ? 0s : budget);
        while (stepping && dartsLeft_ && state() == before);
    });
    dartsLeft_ = dartsLeft_ && packProblem_.empty();
    report_.status = evaluator_.status();
    const std::span<const SphereSet> moments = evaluator_.replay().moments();
    report_.moments = moments.size();
    report_.settled = moments.empty() ? 0 : moments.back().count();
    addSample(report_.growth, report_.status);
    report_.stopReason = explainStop(report_.status, request_.scene->rules);
    needsDraw_ = needsMeasure_ = true;
}

/// Null for a sheet, or if a cache's mesh has gone.
const ContainerMap* GpuWorker::shownContainer() {
    const Rules& rules = stage_.scene().rules;
    if (rules.container != request_.scene->rules.container || rules.size != request_.scene->rules.size) {
        const auto map = [&] {
            LayerRules solid = layersOf(rules).front();
            solid.place = Place::Volume;
            movedContainer_.update(solid, assets_);
        };
        return !request_.playing && attempt(map).empty() ? &movedContainer_ : nullptr;
    }
    if (std::exchange(mayMapContainer_, false))
        attempt([this] { evaluator_.mapContainer(); });
    return evaluator_.container();
}

void GpuWorker::draw() {
    const Clock::time_point begin = Clock::now();
    const bool first = drawsSinceChange_++ == 0;
    needsDraw_ = false;
    updateStage();
    ViewportOptions options = *request_.view;
    const ContainerMap* container = options.containerDisplay != ContainerDisplay::Hidden ? shownContainer() : nullptr;
    if (container == nullptr)
        options.containerDisplay = ContainerDisplay::Hidden;
    viewport_.draw(stage_, options, sliceTime() * (first ? 1 : 2), container);
    // Part of a round leaves the picture as it was, and then the window has nothing to draw.
    if (const SharedPicture frame = download(viewport_.texture());
        !report_.frame || frame->size != report_.frame->size || frame->bytes != report_.frame->bytes)
        report_.frame = frame;
    report_.frameScene = request_.scene;
    report_.samples = viewport_.samples();
    report_.sampleGoal = viewport_.sampleGoal();
    report_.frameNumber = shownFrame();
    report_.frameSpheres = shownFrame() > 1 ? shownSpheres().count() : spheres().count();
    report_.bounds = stage_.bounds();
    needsDraw_ = !viewport_.converged() && !request_.playing;
    const Clock::duration taken = Clock::now() - begin;
    nextDraw_ = Clock::now() + std::min<Clock::duration>(2 * taken, 500ms);
    if (options.mode == ViewportMode::SeedGrid) // each picture remakes the grid, which must not starve the packer
        nextDraw_ = std::max(nextDraw_, Clock::now() + taken);
}

void GpuWorker::measure() {
    const Clock::time_point begin = Clock::now();
    needsMeasure_ = false;
    report_.histogram = histogramOf(spheres().download(), request_.scene->rules);
    report_.meshLoad = MeshLoad::of(spheres().download());
    nextMeasure_ = Clock::now() + 20 * (Clock::now() - begin);
    // A drag restarts the packing too often to be slowed by this.
    if ((!packsOn() || report_.status.seconds > 0.25) && std::exchange(needsCutOff_, false)) {
        report_.cutOff.reset();
        if (report_.status.stop != Stop::FromCache && packProblem_.empty())
            report_.cutOff = fitter_.cutOff(request_.scene->rules, assets_.progress());
    }
    if (report_.status.stop != Stop::NotYet && !report_.contacts && !contacts_)
        countContacts();
    evaluator_.measure(); // this fails if a cache's mesh has gone, which costs only the fill
    report_.status = evaluator_.status();
}

void GpuWorker::countContacts() {
    constexpr std::uint32_t mostWorthCopying = 10'000'000;
    if (spheres().count() <= mostWorthCopying && !spheres().hasPieces())
        contacts_.emplace([packing = spheres().download()](const Progress& progress) {
            return audit(packing, progress).contacts.value_or(0);
        });
}

std::optional<std::string> GpuWorker::staleThumbnail() const {
    for (const auto& [key, field] : request_.thumbnails) {
        const auto drawn = thumbnails_.find(key);
        if (drawn == thumbnails_.end() || drawn->second.field.front() != field ||
            drawn->second.blockSize != request_.scene->rules.size)
            return key;
    }
    return std::nullopt;
}

void GpuWorker::drawThumbnail(const std::string& key) {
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

Snapshot GpuWorker::snapshot(Snapshot::Of what) {
    if (needsStart_ && request_.paused)
        advance();
    if (needsStart_ || packsOn() || !packProblem_.empty())
        return {request_.scene, request_.cache};
    const SphereSet& taken = what == Snapshot::Of::Timeline && request_.moment ? shownSpheres() : spheres();
    return {request_.scene,
            {std::make_shared<const Packing>(taken.download()), {request_.scene, &request_.scene->rules}}};
}

const Stage& GpuWorker::stage() {
    if (needsStart_)
        start();
    updateStage();
    return stage_;
}

const Viewport& GpuWorker::sharpViewport(ContainerDisplay container, const Progress& progress) {
    constexpr std::uint32_t enoughSamples = 4;
    if (!request_.view)
        throw Error("The viewport is not showing.");
    request_.view->containerDisplay = container;
    stage();
    while (followsMotion_ && shownFrame() != request_.frame && flowProblem_.empty()) {
        flow(request_.frame);
        progress(0);
    }
    do {
        draw();
        progress(std::min(1.0, static_cast<double>(viewport_.samples()) / enoughSamples));
    } while (needsDraw_ && viewport_.samples() < enoughSamples);
    return viewport_;
}

} // namespace orbfill::editor
