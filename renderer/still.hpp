#pragma once

#include "packing/base/clock.hpp"
#include "packing/base/progress.hpp"
#include "renderer/picture.hpp"
#include "renderer/stage.hpp"

namespace orbfill {

/// What differs between the stills of one stage. Size, samples and the rest come from its Look::render.
struct Shot {
    std::optional<Camera> camera; ///< none: the scene's
    std::uint32_t shown = allSpheres;
    bool turns = false;    ///< it is a frame of a turntable, which shows a wrapped block once, even straight on
    int tileSide = 2048;   ///< bounds the GPU memory used; it never changes the picture
    Seconds stepTime{0.1}; ///< progress is reported within about this time; it never changes the picture
};

/// RenderSettings::samples, or what suits this device.
std::uint32_t samplesOf(const RenderSettings& settings);

/// Makes path-traced pictures, a tile at a time. On one device each is the same on every run, however the work is cut
/// up. It keeps its memory and its measure of the device's speed, so one should serve all frames of a sequence.
class StillRenderer {
public:
    StillRenderer();
    ~StillRenderer();

    Picture render(const Stage& stage, PictureFormat format, const Shot& shot = {},
                   const Progress& progress = ignoreProgress);

    struct Equipment;

private:
    std::unique_ptr<Equipment> equipment_;
};

/// One picture, from a StillRenderer of its own.
Picture renderStill(const Stage& stage, PictureFormat format, const Shot& shot = {},
                    const Progress& progress = ignoreProgress);

/// Throws the Error that writeStill would for this file, and changes nothing. For use before long work.
void checkStill(const Destination& target, const Scene& scene);

/// Shown a picture before it is written.
using PictureWatcher = std::function<void(const Picture&)>;

/// Renders and writes; the extension picks the format. It replaces no cache, and no file that the scene reads.
void writeStill(const Destination& target, const Stage& stage, const Shot& shot = {},
                const Progress& progress = ignoreProgress, const PictureWatcher& watcher = {});

} // namespace orbfill
