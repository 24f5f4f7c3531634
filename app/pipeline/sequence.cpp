#include "app/pipeline/sequence.hpp"

#include "app/pipeline/animator.hpp"
#include "app/pipeline/making_of.hpp"
#include "app/pipeline/steadiness.hpp"
#include "packing/scene/keyframes.hpp"
#include "packing/scene/scene_checks.hpp"
#include "renderer/video.hpp"

#include <deque>
#include <future>

namespace orbfill {
namespace {

/// One distance for the whole turn, so that the picture does not pulse.
float turntableDistance(const Scene& scene) {
    Camera camera = scene.look.camera;
    float distance = 0;
    for (int yaw = 0; yaw < 360; ++yaw) {
        camera.yaw = static_cast<float>(yaw);
        distance = std::max(distance, View(camera, scene.rules.size, scene.look.render.aspectRatio()).distance);
    }
    return distance;
}

Scene turnedTo(Scene scene, const Sequence& sequence, std::uint32_t frame) {
    if (sequence.turntable) {
        scene.look.camera.distance = turntableDistance(scene);
        scene.look.camera.yaw += static_cast<float>(360.0 * (frame - 1) / sequence.frames);
    }
    return scene;
}

void checkSettles(const Scene& scene) {
    if (const Tracks moving = motionOf(scene).keys; !moving.empty())
        throw Error("{}: spheres cannot both settle and flow; render the settling without this key",
                    moving.begin()->first);
    const std::vector<LayerRules> layers = layersOf(scene.rules);
    if (std::ranges::none_of(layers, [](const LayerRules& layer) { return layer.settle != Settle::None; }))
        throw Error("{} is none, so there is no settling to show; set it to tight or gravity", KeyPath("settle"));
}

/// Writes pictures on other threads. It holds only a few, so that memory does not grow with the frames.
class PictureQueue {
public:
    /// `depth` 1 keeps them in order.
    explicit PictureQueue(std::size_t depth) : depth_(depth) {}

    template <class Write>
    void push(Write write, const Progress& waiting) {
        drainTo(depth_ - 1, waiting);
        writes_.push_back(std::async(std::launch::async, std::move(write)));
    }

    void drainTo(std::size_t left, const Progress& waiting) {
        for (; writes_.size() > left; writes_.pop_front()) {
            while (writes_.front().wait_for(Seconds(0.02)) != std::future_status::ready)
                waiting(1);
            writes_.front().get();
        }
    }

private:
    std::size_t depth_;
    std::deque<std::future<void>> writes_;
};

} // namespace

std::vector<std::filesystem::path> filesOfSequence(const std::filesystem::path& pattern, const Sequence& sequence) {
    const FrameRange range = sequence.range();
    const bool isOneFrame = !sequence.turntable && sequence.making == Making::Finished && range.count() == 1;
    if (isVideo(pattern) || (isOneFrame && !isNumbered(pattern)))
        return {pattern};
    std::vector<std::filesystem::path> files;
    for (std::uint32_t frame = range.first; frame <= range.last; ++frame)
        files.push_back(framePath(pattern, frame));
    return files;
}

void checkSequence(const Destination& pattern, const Scene& scene, const Sequence& sequence, const Progress& progress) {
    if (!scene.animation.keys.empty() && sequence.frames != scene.animation.frames)
        throw Error("{} is {}, so a turntable, growth or settling must have as many, not {}",
                    KeyPath("animation.frames"), scene.animation.frames, sequence.frames);
    const FrameRange range = sequence.range();
    range.checkWithin(sequence.frames);
    if (sequence.making == Making::Settling)
        checkSettles(scene);
    const std::vector<std::filesystem::path> files = filesOfSequence(pattern.path, sequence);
    if (isVideo(pattern.path))
        checkVideo(pattern.sparing(filesOf(scene)));
    FrameRange{1, range.last}.forEach(progress, [&](std::uint32_t frame, const Progress&) {
        const Scene still = sceneAt(scene, frame);
        if (frame >= range.first && !isVideo(pattern.path))
            checkStill({files[frame - range.first], pattern.sources}, still);
    });
}

void writeSequence(const Destination& pattern, const Scene& scene, const Evaluator& packed, Assets& assets,
                   const Sequence& sequence, const Progress& progress, const Shot& shot,
                   const PictureWatcher& watcher) {
    const RenderSettings& settings = scene.look.render;
    const Destination target = pattern.sparing(filesOf(scene));
    std::optional<VideoFile> video;
    if (isVideo(target.path))
        video.emplace(target, glm::ivec2(settings.width, settings.height), scene.animation.fps);
    const PictureFormat format = video ? VideoFile::frameFormat : pictureFormatOf(target.path);
    const std::vector<std::filesystem::path> files = filesOfSequence(target.path, sequence);

    Stage stage(assets);
    const Scene first = turnedTo(scene, sequence, 1);
    stage.update(first, packed.spheres());
    const Steadiness steadiness(first, stage, settings.aspectRatio());
    Animator animator(assets);
    animator.follow(scene, packed.spheres());
    MakingOf makingOf;
    StillRenderer renderer;
    Shot turning = shot;
    turning.turns = sequence.turntable;

    const FrameRange range = sequence.range();
    PictureQueue queue(video ? 1 : 3);
    range.forEach(progress, [&](std::uint32_t frame, const Progress& part) {
        const SphereSet& whole = animator.at(frame, partOf(part, 0, 0));
        stage.update(steadiness.steadied(turnedTo(sceneAt(scene, frame), sequence, frame)),
                     sequence.making == Making::Growth ? makingOf.growth(whole, frame, sequence.frames)
                     : sequence.making == Making::Settling
                         ? makingOf.settling(whole, packed.replay().moments(), frame, sequence.frames)
                         : whole);
        Picture picture = renderer.render(stage, format, turning, part);
        if (watcher)
            watcher(picture);
        queue.push(
            [&, frame, picture = std::move(picture)]() mutable {
                video ? video->add(picture)
                      : writePicture({files[frame - range.first], target.sources}, std::move(picture));
            },
            part);
    });
    queue.drainTo(0, partOf(progress, 1, 1));
    if (video)
        video->commit(partOf(progress, 1, 1));
}

} // namespace orbfill
