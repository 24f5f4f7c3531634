#include "packing/cache/sphere_finder.hpp"

namespace orbfill {

SphereFinder::SphereFinder(int width, std::uint32_t rows) : table_(1024), vote_(width, rows), columns_(width) {}

CacheVoxel& SphereFinder::slotOf(std::uint32_t seed) {
    constexpr std::uint32_t goldenRatio = 0x9e3779b1;
    const std::uint32_t hash = seed * goldenRatio;
    std::size_t slot = hash * table_.size() >> 32;
    while (table_[slot].seed != seed && table_[slot].seed != 0)
        slot = (slot + 1) & (table_.size() - 1);
    return table_[slot];
}

void SphereFinder::add(const Sighting& sighting) {
    CacheVoxel& slot = slotOf(sighting.sphere.seed);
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

void SphereFinder::take(std::uint32_t number, CacheRow row, CacheRow above) {
    // Nearly every voxel repeats one beside or above it. Sifting those out with no branch is most of the speed.
    std::uint32_t* end = columns_.data();
    *end++ = 0;
    for (std::uint32_t x = 1; x < row.size(); ++x) {
        *end = x;
        end += unsigned{row[x] != row[x - 1]} & unsigned{row[x] != above[x]};
    }
    for (const std::uint32_t x : std::span(columns_.data(), end))
        if (row[x].seed != 0 && slotOf(row[x].seed) != row[x])
            add({x, number, row[x], row[x == 0 ? 1 : x - 1]});
    vote_.check(number, row);
}

} // namespace orbfill
