#pragma once

#include "packing/gpu/program.hpp"
#include "shaders/cache/records.hpp"

namespace orbfill {

constexpr int sweepSpanBits = 22;
constexpr std::uint32_t longestSweepSpan = 1U << sweepSpanBits;

/// Runs a program that includes shaders/cache/sweep.glsl over every seed of the spans, in dispatches short enough for a
/// desktop's watchdog.
void sweep(gpu::Program& program, std::span<const glsl::Span> spans);

} // namespace orbfill
