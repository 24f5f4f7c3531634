#pragma once

#include "packing/gpu/program.hpp"

namespace orbfill {

/// A run of the hash chain's first output, both ends included: the seeds of a thin slab across x.
struct SweepSpan {
    static constexpr int maxBits = 22;
    static constexpr std::uint32_t maxLength = 1U << maxBits;

    std::uint32_t first = 0;
    std::uint32_t last = 0;
    std::uint32_t table = 0; ///< these two are for the shader
    std::uint32_t bits = 0;
};

/// Runs a program that includes shaders/pins/sweep.glsl over every seed of the spans, in dispatches short enough for a
/// desktop's watchdog.
void sweep(gpu::Program& program, std::span<const SweepSpan> spans);

} // namespace orbfill
