#include "app/pipeline/replay.hpp"

#include <algorithm>

namespace orbfill {

void Replay::offer(const SphereSet& spheres, bool isLast) {
    constexpr std::uint64_t mostMoments = 96;
    const gpu::Context& context = gpu::Context::current();
    const std::uint64_t each = spheres.balls().size() * 3 / 2; // with the tags
    const std::uint64_t share = std::min<std::uint64_t>(context.device().memoryLimit / 8, 512 << 20);
    const std::uint64_t most = std::min(share / each, mostMoments);
    if (moments_.size() >= most && most >= 2) {
        for (std::size_t kept = 1; 2 * kept < moments_.size(); ++kept)
            moments_[kept] = std::move(moments_[2 * kept]);
        moments_.resize((moments_.size() + 1) / 2);
        spacing_ *= 2;
    }
    const bool fits = moments_.size() < most && context.memoryInUse() + 4 * each < context.device().memoryLimit;
    if ((offered_++ % spacing_ == 0 || isLast) && fits)
        moments_.push_back(spheres.copy());
}

} // namespace orbfill
