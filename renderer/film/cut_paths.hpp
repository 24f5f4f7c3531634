#pragma once

#include "packing/gpu/program.hpp"

#include <functional>

namespace orbfill {

/// Finishes the paths that are too long for one run of a shader on Mesa's software driver (see gpu/loop_limit.glsl).
class CutPaths {
public:
    /// Before the path tracer takes one sample for each of so many pixels.
    void watch(gpu::Program& pathTracer, std::uint64_t pixels);

    /// After it has. `resumer` gives the program of render/cut_paths.comp.glsl, set up as the path tracer was.
    void finish(const std::function<gpu::Program&()>& resumer);

private:
    gpu::Buffer pixels_;
    gpu::Buffer paths_;
};

} // namespace orbfill
