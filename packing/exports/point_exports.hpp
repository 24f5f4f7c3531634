#pragma once

#include "packing/base/progress.hpp"
#include "packing/exports/frame_spool.hpp"
#include "packing/files/atomic_file.hpp"

/// Formats that hold one record a sphere. docs/formats.md lists their attributes. The caller commits the file.
namespace orbfill {

void writeCsv(AtomicFile& file, const ColouredSpheres& spheres, const Progress& progress);
void writePly(AtomicFile& file, const ColouredSpheres& spheres, const Progress& progress);
void writeUsd(AtomicFile& file, const ColouredSpheres& spheres, const Progress& progress);

struct UsdTime {
    std::uint32_t firstFrame = 1;
    float framesPerSecond = 24;
};

/// With a time sample for each frame, unless they are all the same.
void writeUsdFrames(AtomicFile& file, const FrameSpool& frames, UsdTime time, const Progress& progress);

/// Throws an Error past glTF's limit of 4 GiB, which is 119 million spheres.
void writeGlb(AtomicFile& file, const ColouredSpheres& spheres, const Progress& progress);

} // namespace orbfill
