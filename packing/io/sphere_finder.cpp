#include "packing/io/sphere_finder.hpp"

namespace orbfill {

SphereFinder::SphereFinder(int width, std::uint32_t rows) : table_(1024), vote_(width, rows) {}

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

void SphereFinder::mark(png::Rows& rows) {
    // Nearly every voxel repeats one already seen beside or above it. Sifting those out with no branch is most of the
    // reader's speed.
    const auto last = static_cast<std::uint32_t>(rows.stride / sizeof(CacheVoxel) - 1);
    rows.marks.resize(std::max(rows.marks.size(), std::size_t{rows.count} * (last + 1)));
    std::uint32_t* marks = rows.marks.data();
    for (std::uint32_t row = 0; row < rows.count; ++row) {
        const std::uint8_t* pixels = rows.pixels(row);
        const std::uint8_t* above = row > 0 ? rows.pixels(row - 1) : nullptr;
        *marks++ = 0;
        for (std::uint32_t x = 1; x < last; ++x) {
            const CacheVoxel voxel = voxelAt(pixels, x);
            unsigned differs = voxel != voxelAt(pixels, x - 1);
            if (above != nullptr)
                differs &= unsigned{voxel != voxelAt(above, x)} & unsigned{voxel != voxelAt(above, x + 1)};
            *marks = x;
            marks += differs;
        }
        *marks++ = last; // which also ends the row's marks
    }
}

void SphereFinder::take(const png::Rows& rows) {
    const std::size_t last = rows.stride / sizeof(CacheVoxel) - 1;
    const std::uint32_t* marks = rows.marks.data();
    for (std::uint32_t row = 0; row < rows.count; ++row) {
        const std::uint8_t* pixels = rows.pixels(row);
        for (std::uint32_t x = 0; x != last;) {
            x = *marks++;
            const CacheVoxel voxel = voxelAt(pixels, x);
            const Sphere sphere = sphereOf(voxel);
            if (sphere.seed != 0 && voxelOf(slotOf(sphere.seed)) != voxel)
                add({x, rows.first + row, sphere, sphereOf(voxelAt(pixels, x == 0 ? 1 : x - 1))});
        }
        vote_.check(rows.first + row, pixels);
    }
}

} // namespace orbfill
