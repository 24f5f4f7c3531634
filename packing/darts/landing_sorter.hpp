#pragma once

#include "packing/darts/board.hpp"

namespace orbfill {

struct DartRange {
    std::uint32_t first;
    std::uint32_t count;
};

class LandingSorter {
public:
    /// Takes the buffer of shaders/darts/landings.glsl, and puts its spheres in the order of their darts, both past the
    /// end of the board's set and in its lists. Gives their radii, which last until the next call.
    std::span<const float> sort(const gpu::Buffer& landings, std::uint32_t count, DartRange darts, const Board& board,
                                gpu::TeamQueue& queue);

private:
    gpu::Program sort_;
    gpu::Program renumber_;
    gpu::Buffer buckets_;
    gpu::Buffer chains_;
    gpu::Buffer sorted_;
    std::vector<float> radii_;
};

} // namespace orbfill
