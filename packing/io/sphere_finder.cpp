#include "packing/io/sphere_finder.hpp"

namespace orbfill {
namespace {

/// Nearly every voxel repeats one beside or above it. Sifting those out with no branch is most of the reader's speed.
/// Returns the part of `columns`, which is as long as a row, that lists the others.
std::span<std::uint32_t> siftRow(const std::uint8_t* pixels, const std::uint8_t* above,
                                 std::span<std::uint32_t> columns) {
    const auto last = static_cast<std::uint32_t>(columns.size() - 1);
    std::uint32_t* end = columns.data();
    *end++ = 0;
    for (std::uint32_t x = 1; x < last; ++x) {
        const CacheVoxel voxel = voxelAt(pixels, x);
        unsigned differs = voxel != voxelAt(pixels, x - 1);
        if (above != nullptr)
            differs &= unsigned{voxel != voxelAt(above, x)} & unsigned{voxel != voxelAt(above, x + 1)};
        *end = x;
        end += differs;
    }
    *end++ = last;
    return {columns.data(), end};
}

} // namespace

SphereFinder::SphereFinder(int width, std::uint32_t rows) : table_(1024), vote_(width, rows) {}

std::size_t SphereFinder::firstSlotOf(std::uint32_t seed) const {
    constexpr std::uint32_t goldenRatio = 0x9e3779b1;
    const std::uint32_t hash = seed * goldenRatio;
    return hash * table_.size() >> 32;
}

Sphere& SphereFinder::slotOf(std::uint32_t seed) {
    std::size_t slot = firstSlotOf(seed);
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
    rows.marks.clear();
    std::vector<std::uint32_t> columns(rows.stride / sizeof(CacheVoxel));
    for (std::uint32_t row = 0; row < rows.count; ++row)
        for (const std::uint32_t x : siftRow(rows.pixels(row), row > 0 ? rows.pixels(row - 1) : nullptr, columns))
            if (const CacheVoxel voxel = voxelAt(rows.pixels(row), x); sphereOf(voxel).seed != 0)
                rows.marks.push_back({voxel, x, row});
}

void SphereFinder::take(const png::Rows& rows) {
    constexpr std::size_t lookAhead = 16;
    for (std::size_t index = 0; index < rows.marks.size(); ++index) {
        if (index + lookAhead < rows.marks.size())
            __builtin_prefetch(&table_[firstSlotOf(sphereOf(rows.marks[index + lookAhead].value).seed)]);
        const auto [voxel, x, row] = rows.marks[index];
        if (voxelOf(slotOf(sphereOf(voxel).seed)) != voxel)
            add({x, rows.first + row, sphereOf(voxel), sphereOf(voxelAt(rows.pixels(row), x == 0 ? 1 : x - 1))});
    }
    for (std::uint32_t row = 0; row < rows.count; ++row)
        vote_.check(rows.first + row, rows.pixels(row));
}

} // namespace orbfill
