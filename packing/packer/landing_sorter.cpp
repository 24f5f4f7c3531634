#include "packing/packer/landing_sorter.hpp"

#include <algorithm>
#include <bit>

namespace orbfill {

std::span<const Sphere> LandingSorter::sort(const gpu::Buffer& landings, DartRange darts) {
    const auto count = landings.readOne<std::uint32_t>();
    spheres_.resize(count);
    if (count == 0)
        return spheres_;

    constexpr std::uint32_t groupSize = 256;
    const std::uint32_t buckets = std::clamp(std::bit_ceil(count / 8), groupSize, groupSize * groupSize);
    const auto bucketBits = static_cast<std::uint32_t>(std::bit_width((darts.count - 1) / buckets));
    const std::uint64_t bucketBytes = 2 * sizeof(std::uint32_t) * buckets;
    buckets_.reserve("sorting spheres", bucketBytes);
    chains_.reserve("sorting spheres", sizeof(std::uint32_t) * count);
    sorted_.reserve("sorting spheres", sizeof(Sphere) * count);
    buckets_.fill(0, 0, bucketBytes);

    program_.load({"packer/sort_landings.comp.glsl"});
    program_.bind("Landings", landings)
        .bind("Buckets", buckets_)
        .bind("Chains", chains_)
        .bind("SortedSpheres", sorted_);
    program_.set("firstDart", darts.first)
        .set("bucketBits", bucketBits)
        .set("bucketsPerInvocation", buckets / groupSize);
    program_.set("run", 0U).run(count);
    program_.set("run", 1U).run(groupSize);
    program_.set("run", 2U).run(count);
    sorted_.readBytes(std::as_writable_bytes(std::span(spheres_)));
    return spheres_;
}

} // namespace orbfill
