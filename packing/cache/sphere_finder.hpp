#pragma once

#include "packing/cache/depth_vote.hpp"

#include <optional>

namespace orbfill {

/// Finds the distinct spheres in the rows of a cache, without knowing its depth.
class SphereFinder {
public:
    /// Where a sphere first appears.
    struct Sighting {
        std::uint32_t x = 0;
        std::uint32_t row = 0;
        CacheVoxel sphere;
        CacheVoxel neighbour; ///< what the voxel before it names
    };

    SphereFinder(int width, std::uint32_t rows);

    /// Takes the rows in order. The first has an empty one above it.
    void take(std::uint32_t number, CacheRow row, CacheRow above);

    const std::vector<Sighting>& sightings() const { return sightings_; }
    const DepthVote& vote() const { return vote_; }

    /// The first voxel whose radius is impossible, or is not the one its seed had before. After it, few more spheres
    /// are kept, so a photograph takes no memory.
    const std::optional<Sighting>& flaw() const { return flaw_; }

private:
    CacheVoxel& slotOf(std::uint32_t seed);
    void add(const Sighting& sighting);

    std::vector<CacheVoxel> table_; ///< by seed, with linear probing
    std::vector<Sighting> sightings_;
    std::optional<Sighting> flaw_;
    DepthVote vote_;
    std::vector<std::uint32_t> columns_;
};

} // namespace orbfill
