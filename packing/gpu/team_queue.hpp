#pragma once

#include "packing/gpu/program.hpp"

namespace orbfill::gpu {

/// Work items that one shader queues for the next without the host's help. Each item gets a team of 1 to 256
/// invocations to suit its size, so that one huge sphere neither stalls a GPU nor meets llvmpipe's limit on loops.
/// Shaders use it through shaders/gpu/team_queue.glsl.
class TeamQueue {
public:
    /// Empties the queue, and makes room for `capacity` items at a time.
    void reset(std::uint32_t capacity);

    /// Lets a program queue items. Call it before each of the program's runs.
    void bind(Program& producer) const;

    /// Runs a program on what is queued. What that queues in turn is the next run's work.
    void run(Program& consumer);

    /// Waits for the GPU.
    bool empty() const;

    static std::uint64_t bytesFor(std::uint32_t capacity);

private:
    Buffer headers_;
    Buffer items_;
    std::uint32_t capacity_ = 0;
    std::uint32_t slot_ = 0; ///< of the header being filled
};

} // namespace orbfill::gpu
