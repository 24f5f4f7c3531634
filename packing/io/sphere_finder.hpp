#pragma once

#include "packing/io/depth_vote.hpp"
#include "packing/io/png_reader.hpp"

#include <optional>

namespace orbfill {

/// Finds the distinct spheres in the rows of a cache, without knowing its depth.
class SphereFinder {
public:
    /// Where a sphere first appears.
    struct Sighting {
        std::uint32_t x = 0;
        std::uint32_t row = 0;
        Sphere sphere;
        Sphere neighbour; ///< what the voxel before it names
    };

    SphereFinder(int width, std::uint32_t rows);

    /// Marks the voxels that may name a new sphere. Any thread may call it.
    static void mark(png::Rows& rows);

    /// Takes marked rows in order.
    void take(const png::Rows& rows);

    const std::vector<Sighting>& sightings() const { return sightings_; }
    const DepthVote& vote() const { return vote_; }

    /// The first voxel whose radius is impossible, or is not the one its seed had before. After it, few more spheres
    /// are kept, so a photograph takes no memory.
    const std::optional<Sighting>& flaw() const { return flaw_; }

private:
    std::size_t firstSlotOf(std::uint32_t seed) const;
    Sphere& slotOf(std::uint32_t seed);
    void add(const Sighting& sighting);

    std::vector<Sphere> table_; ///< by seed, with linear probing
    std::vector<Sighting> sightings_;
    std::optional<Sighting> flaw_;
    DepthVote vote_;
};

} // namespace orbfill
