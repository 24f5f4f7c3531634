#include "app/pipeline/animator.hpp"

#include "packing/scene/keyframes.hpp"
#include "packing/scene/scene_checks.hpp"

namespace orbfill {
namespace {

/// Where each pin will be in the next few frames, if any is keyed.
std::vector<WorldSphere> heraldsOf(const Scene& scene, std::uint32_t frame) {
    std::vector<WorldSphere> heralds;
    const auto movesPin = [](const auto& track) { return KeyPath("pinned").holds(track.first); };
    if (std::ranges::none_of(scene.animation.keys, movesPin))
        return heralds;
    Scene ahead = scene;
    for (const std::uint32_t lead : {1, 2, 4, 6}) {
        pose(ahead, scene.animation.loop ? (frame + lead - 1) % scene.animation.frames + 1 : frame + lead);
        for (const Pin& pin : ahead.rules.pinned)
            if (!pin.hidden)
                heralds.push_back({pin.position, pin.radius});
    }
    return heralds;
}

} // namespace

void Animator::follow(const Scene& scene, const SphereSet& first) {
    Scene motion{.rules = scene.rules, .isAnimated = true, .animation = motionOf(scene)};
    motion.animation.fps = Animation().fps;
    if (!motion.animation.loop) // then no frame depends on how many there are
        motion.animation.frames = maxFrames;
    if (&first == first_ && first.generation() == firstGeneration_ && motion.animation == motion_.animation)
        return;
    clear();
    motion_ = std::move(motion);
    first_ = &first;
    firstGeneration_ = first.generation();
}

void Animator::clear() {
    first_ = nullptr;
    flows_ = false;
    reached_ = 1;
    last_.reset();
    kept_.clear();
}

std::uint32_t Animator::kept() const {
    return motion_.animation.keys.empty() ? maxFrames : static_cast<std::uint32_t>(kept_.size()) + 1;
}

const SphereSet* Animator::find(std::uint32_t frame) const {
    if (frame == 1 || motion_.animation.keys.empty())
        return first_;
    if (frame <= kept())
        return kept_[frame - 2] ? kept_[frame - 2].get() : first_;
    return frame != reached_ ? nullptr : flows_ ? last_.get() : first_;
}

FlowFrame Animator::rulesOf(std::uint32_t frame, const Rules& rules) {
    std::vector<LayerRules> layers = layersOf(rules);
    SharedPacking pins = pins_.place(layers.front(), assets_, assets_.progress());
    return {frame, std::move(layers), std::move(pins), heraldsOf(motion_, frame)};
}

bool Animator::hasRoomToKeep(const SphereSet& spheres) const {
    const gpu::Context& context = gpu::Context::current();
    const std::uint64_t each = 3 * spheres.balls().size(); // with the tags and the birthplaces
    const std::uint64_t limit = context.device().memoryLimit;
    return keeps_ == Keeps::AsManyAsFit && each * kept_.size() < std::min<std::uint64_t>(limit / 4, 4ULL << 30) &&
           context.memoryInUse() < limit / 2;
}

void Animator::stepTowards(std::uint32_t frame) {
    if (frame < reached_) {
        reached_ = 1;
        flows_ = false;
    }
    const std::uint32_t next = std::exchange(reached_, 1) + 1; // should it throw
    const bool flowed = std::exchange(flows_, false);
    const Rules rules = sceneAt(motion_, next).rules;
    const bool flows = flowed || rules != motion_.rules;
    try {
        if (flows && !flowed)
            flow_.start(first_->download(), rulesOf(next - 1, motion_.rules), motion_.animation);
        if (flows && last_.use_count() != 1)
            last_ = std::make_shared<SphereSet>();
        if (flows)
            flow_.advance(rulesOf(next, rules), *last_);
    } catch (const gpu::ContextLost&) {
        throw;
    } catch (const Error& error) {
        throw Error("at frame {}, {}", next, error.message());
    }
    if (next == kept() + 1 && (!flows || hasRoomToKeep(*last_)))
        kept_.push_back(flows ? last_ : nullptr);
    flows_ = flows;
    reached_ = next;
}

const SphereSet& Animator::at(std::uint32_t frame, const Progress& progress) {
    const std::uint32_t from = frame < reached_ ? 1 : reached_;
    while (find(frame) == nullptr) {
        stepTowards(frame);
        progress(static_cast<double>(reached_ - from) / (frame - from));
    }
    return *find(frame);
}

} // namespace orbfill
