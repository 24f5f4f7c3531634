#include "app/pipeline/frame_outputs.hpp"

#include "app/pipeline/animator.hpp"
#include "packing/exports/point_exports.hpp"
#include "packing/scene/keyframes.hpp"
#include "packing/scene/scene_checks.hpp"

namespace orbfill {
namespace {

using FrameWriter = std::function<void(const FrameOutput&, std::uint32_t frame, const Scene& still, const Progress&)>;

void forEachOutputFrame(std::span<const FrameOutput> outputs, const Scene& scene, const Progress& progress,
                        const FrameWriter& write) {
    FrameRange all;
    for (const FrameOutput& output : outputs)
        all.last = std::max(all.last, output.range().last);
    all.forEach(progress, [&](std::uint32_t frame, const Progress& part) {
        const Scene still = sceneAt(scene, frame);
        for (std::size_t index = 0; index < outputs.size(); ++index)
            if (const FrameRange range = outputs[index].range(); frame >= range.first && frame <= range.last)
                write(outputs[index], frame, still, stepOf(part, index, outputs.size()));
    });
}

} // namespace

FrameOutput::FrameOutput(Destination target, const Scene& scene, std::optional<FrameRange> picked)
    : target_(std::move(target)) {
    if (picked && !scene.isAnimated)
        throw Error("frames are picked, but the scene has no {}", KeyPath("animation"));
    if (!scene.isAnimated)
        return;
    isNumbered_ = isNumbered(target_.path);
    holdsAllFrames_ = !isNumbered_ && outputFormatOf(target_.path).holdsFrames;
    range_ = picked.value_or(FrameRange{1, isNumbered_ || holdsAllFrames_ ? scene.animation.frames : 1});
    range_.checkWithin(scene.animation.frames);
    isNumbered_ = !holdsAllFrames_ && (isNumbered_ || range_.count() > 1);
}

Destination FrameOutput::fileOf(std::uint32_t frame) const {
    return {isNumbered_ ? framePath(target_.path, frame) : target_.path, target_.sources};
}

void checkOutputs(std::span<const FrameOutput> outputs, const Scene& scene, const Grid& grid,
                  const Progress& progress) {
    forEachOutputFrame(outputs, scene, progress,
                       [&](const FrameOutput& output, std::uint32_t frame, const Scene& still, const Progress&) {
                           checkOutput(output.fileOf(frame), still, frame == 1 ? grid : gridOf(still.rules));
                       });
}

std::optional<LooseGroups> writeOutputs(std::span<const FrameOutput> outputs, const Scene& scene,
                                        const SphereSet& first, Assets& assets, const MeshOptions& options,
                                        const Progress& progress) {
    Animator animator(assets);
    animator.follow(scene, first);
    std::map<const FrameOutput*, FrameSpool> spools;
    std::optional<LooseGroups> loose;
    const double flowing = std::ranges::any_of(outputs, &FrameOutput::holdsAllFrames) ? 0.5 : 1;
    forEachOutputFrame(
        outputs, scene, partOf(progress, 0, flowing),
        [&](const FrameOutput& output, std::uint32_t frame, const Scene& still, const Progress& part) {
            const SphereSet& spheres = animator.at(frame, partOf(part, 0, 0));
            // A cache of the first frame alone stands for the whole animation, which flows from it.
            const Scene& held = output.range().last == 1 ? scene : still;
            if (output.holdsAllFrames())
                withColours(still, spheres, assets, [&](const auto& coloured) { spools[&output].add(coloured); });
            else if (const auto groups = writeOutput(output.fileOf(frame), held, spheres, assets, options, part))
                loose = groups;
        });
    for (std::size_t index = 0; auto& [output, spool] : spools) {
        AtomicFile file(output->fileOf(1).sparing(filesOf(scene)));
        writeUsdFrames(file, spool, {output->range().first, scene.animation.fps},
                       stepOf(partOf(progress, flowing, 1), index++, spools.size()));
        file.commit();
    }
    return loose;
}

} // namespace orbfill
