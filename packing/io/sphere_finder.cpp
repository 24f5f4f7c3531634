#include "packing/io/sphere_finder.hpp"

namespace orbfill {

SphereFinder::SphereFinder(int width, std::uint32_t rows)
    : width_(static_cast<std::uint32_t>(width)), changes_(width_), table_(1024), vote_(width, rows) {}

Sphere& SphereFinder::slotOf(std::uint32_t seed) {
    constexpr std::uint32_t goldenRatio = 0x9e3779b1;
    const std::uint32_t hash = seed * goldenRatio;
    std::size_t slot = hash * table_.size() >> 32;
    while (table_[slot].seed != seed && table_[slot].seed != 0)
        slot = (slot + 1) & (table_.size() - 1);
    return table_[slot];
}

void SphereFinder::add(const Sighting& sighting) {
    Sphere& slot = slotOf(sighting.sphere.seed);
    if (!flaw_ && (slot.seed != 0 || !isPossibleRadius(sighting.sphere.radius)))
        flaw_ = sighting;
    constexpr std::size_t enoughToExplainFlaw = 1024;
    if (slot.seed != 0 || (flaw_ && sightings_.size() >= enoughToExplainFlaw))
        return;
    slot = sighting.sphere;
    sightings_.push_back(sighting);
    vote_.sample(sighting.sphere);
    if (2 * sightings_.size() > table_.size()) {
        table_.assign(4 * table_.size(), {});
        for (const Sighting& earlier : sightings_)
            slotOf(earlier.sphere.seed) = earlier.sphere;
    }
}

void SphereFinder::scan(const std::uint8_t* pixels, const std::uint8_t* above) {
    // Nearly every voxel repeats one already seen beside or above it. Sifting those out with no branch is most of the
    // reader's speed.
    const std::uint32_t last = width_ - 1;
    std::uint32_t* changes = changes_.data();
    std::size_t count = 0;
    changes[count++] = 0;
    for (std::uint32_t x = 1; x < last; ++x) {
        const CacheVoxel voxel = voxelAt(pixels, x);
        unsigned differs = voxel != voxelAt(pixels, x - 1);
        if (above != nullptr)
            differs &= unsigned{voxel != voxelAt(above, x)} & unsigned{voxel != voxelAt(above, x + 1)};
        changes[count] = x;
        count += differs;
    }
    changes[count++] = last;

    for (std::size_t change = 0; change < count; ++change) {
        const std::uint32_t x = changes[change];
        const CacheVoxel voxel = voxelAt(pixels, x);
        const Sphere sphere = sphereOf(voxel);
        if (sphere.seed != 0 && voxelOf(slotOf(sphere.seed)) != voxel)
            add({x, row_, sphere, sphereOf(voxelAt(pixels, x == 0 ? 1 : x - 1))});
    }
    vote_.check(row_++, pixels);
}

} // namespace orbfill
