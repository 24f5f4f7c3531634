#pragma once

#include "packing/spheres/sphere.hpp"

#include <span>
#include <string>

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
    std::uint32_t dartSeed = 0; ///< the scene's seed, which orders the spheres
    std::uint32_t spheres = 0;
    std::uint32_t checksum = 0; ///< shows up pixels that were changed and saved again as a sound PNG
};

/// The same in any order, so that a cache outlives a change in the order of the darts.
std::uint32_t checksumOf(std::span<const Sphere> spheres);

/// The parsers throw an Error that does not name the file.
std::string formatGridNote(const GridNote& note);
GridNote parseGridNote(std::string_view json);

std::string formatSpheres(std::span<const Sphere> spheres);
std::vector<Sphere> parseSpheres(std::string_view text);

/// How many spheres at the front, such as pins, do not follow the order of the darts.
std::size_t countBeforeDartOrder(std::span<const Sphere> spheres, std::uint32_t dartSeed);

/// `first`, then those of `others` that are not among them in the order of their darts.
std::vector<Sphere> inDartOrder(std::vector<Sphere> first, std::span<const Sphere> others, std::uint32_t dartSeed);

} // namespace orbfill
