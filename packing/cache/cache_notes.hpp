#pragma once

#include "packing/base/error.hpp"
#include "packing/cache/cache_voxel.hpp"

#include <string>
#include <vector>

namespace orbfill {

/// The keywords of a cache's text chunks.
namespace cacheKeyword {
constexpr std::string_view prefix = "Orbfill ";
constexpr std::string_view scene = "Orbfill scene";
constexpr std::string_view grid = "Orbfill grid";
constexpr std::string_view firstSpheres = "Orbfill first spheres";
} // namespace cacheKeyword

/// What the pixels of a cache do not tell.
struct GridNote {
    Grid grid;
    std::uint32_t dartSeed = 0; ///< the scene's seed, which orders the spheres that the pixels draw
    std::uint32_t drawn = 0;    ///< how many those are
    std::uint32_t checksum = 0; ///< of those; it shows up pixels that were changed and saved again as a sound PNG

    // Version 1 has no exact list, and needs none.
    std::uint32_t listChecksum = 0;
    std::uint32_t snapped = 0; ///< how many spheres the pixels do not draw exactly
    bool hasPieces = false;    ///< which is what makes it version 3
};

class NewerCache : public Error {
public:
    using Error::Error;
};

/// The same in any order.
std::uint32_t checksumOf(std::span<const CacheVoxel> spheres);

/// The parsers throw an Error that does not name the file.
std::string formatGridNote(const GridNote& note);
GridNote parseGridNote(std::string_view json);

std::string formatSpheres(std::span<const CacheVoxel> spheres);
std::vector<CacheVoxel> parseSpheres(std::string_view text);

/// `first`, then those of `others` that are not among them in the order of their darts.
std::vector<CacheVoxel> inDartOrder(std::vector<CacheVoxel> first, std::span<const CacheVoxel> others,
                                    std::uint32_t dartSeed);

} // namespace orbfill
