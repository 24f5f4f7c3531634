#include "packing/cache/sweep.hpp"

#include <algorithm>

namespace orbfill {

void sweep(gpu::Program& program, std::span<const glsl::Span> spans) {
    constexpr std::size_t spansPerDispatch = 32;
    constexpr std::uint32_t seedsPerInvocation = 128;
    gpu::Buffer buffer("the seed sweep", spansPerDispatch * sizeof(glsl::Span));
    program.bind("Spans", buffer).set("seedsPerInvocation", seedsPerInvocation);
    for (std::size_t done = 0; done < spans.size(); done += spansPerDispatch) {
        const auto batch = spans.subspan(done, std::min(spansPerDispatch, spans.size() - done));
        std::uint32_t longest = 0;
        for (const glsl::Span& span : batch)
            longest = std::max(longest, span.last - span.first);
        buffer.write(batch);
        program.run(glm::ivec3(longest / seedsPerInvocation + 1, batch.size(), 1));
    }
}

} // namespace orbfill
