#include "renderer/sequence.hpp"

#include "renderer/picking.hpp"

#include <algorithm>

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

using FrameWork = std::function<void(const Destination& file, std::uint32_t frame, const Progress& progress)>;

void forEachFrame(const Destination& pattern, const Sequence& sequence, std::optional<FrameRange> range,
                  const Progress& progress, const FrameWork& work) {
    const FrameRange frames = range.value_or(FrameRange{1, sequence.frames});
    if (frames.first < 1 || frames.first > frames.last || frames.last > sequence.frames)
        throw Error("frames {}:{} are not a range within the sequence's 1:{}", frames.first, frames.last,
                    sequence.frames);
    const std::uint32_t count = frames.last - frames.first + 1;
    for (std::uint32_t done = 0; done < count; ++done)
        work({framePath(pattern.path, frames.first + done), pattern.sources}, frames.first + done,
             [&](double fraction) { progress((done + fraction) / count); });
}

} // namespace

Shot shotOfFrame(const Stage& stage, const Sequence& sequence, std::uint32_t frame) {
    Shot shot;
    if (sequence.turntable) {
        shot.turns = true;
        shot.camera = stage.scene().look.camera;
        shot.camera->distance = turntableDistance(stage.scene());
        shot.camera->focus = focusedView(stage, *shot.camera, stage.scene().look.render.aspectRatio()).focus;
        shot.camera->yaw += static_cast<float>(360.0 * (frame - 1) / sequence.frames);
    }
    // The early spheres are the large ones, so a count that grows as the cube of time fills space about evenly.
    if (sequence.growth)
        shot.shown = static_cast<std::uint32_t>(
            std::ceil(stage.spheres().count() * std::pow(static_cast<double>(frame) / sequence.frames, 3)));
    return shot;
}

std::filesystem::path framePath(const std::filesystem::path& pattern, std::uint32_t frame) {
    std::string stem = pattern.stem().string();
    if (stem.find('#') == std::string::npos)
        stem += "_####";
    const std::size_t last = stem.rfind('#');
    const std::size_t first = stem.find_last_not_of('#', last) + 1; // npos + 1 is 0
    stem.replace(first, last + 1 - first, fmt::format("{:0{}}", frame, last + 1 - first));
    return pattern.parent_path() / (stem + pattern.extension().string());
}

void checkSequence(const Destination& pattern, const Scene& scene, const Sequence& sequence,
                   std::optional<FrameRange> range, const Progress& progress) {
    forEachFrame(pattern, sequence, range, progress, [&](const Destination& file, std::uint32_t, const Progress& part) {
        part(0);
        checkStill(file, scene);
    });
}

void writeSequence(const Destination& pattern, const Stage& stage, const Sequence& sequence,
                   std::optional<FrameRange> range, const Progress& progress) {
    forEachFrame(pattern, sequence, range, progress,
                 [&](const Destination& file, std::uint32_t frame, const Progress& part) {
                     writeStill(file, stage, shotOfFrame(stage, sequence, frame), part);
                 });
}

} // namespace orbfill
