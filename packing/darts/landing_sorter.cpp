#include "packing/darts/landing_sorter.hpp"

#include "shaders/darts/records.hpp"

#include <algorithm>
#include <bit>

namespace orbfill {

std::span<const float> LandingSorter::sort(const gpu::Buffer& landings, const gpu::Buffer& balls, std::uint32_t count,
                                           DartRange darts, const SphereSet& spheres, std::uint32_t layer) {
    constexpr std::uint32_t groupSize = 256;
    const std::uint32_t buckets = std::clamp(std::bit_ceil(count / 8), groupSize, groupSize * groupSize);
    const auto bucketBits = static_cast<std::uint32_t>(std::bit_width((darts.count - 1) / buckets));
    const std::uint64_t bucketBytes = sizeof(glsl::Bucket) * buckets;
    buckets_.reserve("sorting spheres", bucketBytes);
    chains_.reserve("sorting spheres", sizeof(std::uint32_t) * count);
    sorted_.reserve("sorting spheres", sizeof(float) * count);
    buckets_.fill(0, 0, bucketBytes);

    spheres.bind(sort_.load({"darts/sort_landings.comp.glsl"}));
    sort_.bind("Landings", landings)
        .bind("landedBalls", balls, gpu::Format::Rgba32f)
        .set("spheresBefore", spheres.count());
    sort_.bind("Buckets", buckets_).bind("Chains", chains_).bind("SortedRadii", sorted_).set("layer", layer);
    sort_.set("firstDart", darts.first).set("bucketBits", bucketBits).set("bucketsPerInvocation", buckets / groupSize);
    sort_.set("run", glsl::SortRun::Chain).run(count);
    sort_.set("run", glsl::SortRun::AddUp).run(groupSize);
    sort_.set("run", glsl::SortRun::Place).run(count);
    radii_.resize(count);
    sorted_.readBytes(std::as_writable_bytes(std::span(radii_)));
    return radii_;
}

} // namespace orbfill
