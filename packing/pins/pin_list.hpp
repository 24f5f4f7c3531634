#pragma once

#include "packing/base/progress.hpp"
#include "packing/spheres/sphere.hpp"

#include <filesystem>
#include <optional>

namespace orbfill {

constexpr std::size_t maxPins = 8'000'000;

/// A sphere that a file asks for, in world units.
struct ListedPin {
    glm::dvec3 position{0};
    double radius = 0;
    std::uint32_t seed = 0;   ///< 0 if none is given
    std::uint32_t number = 0; ///< from 1: its line in a list, or its place in a cache
};

/// A table of x, y, z and radius, as spreadsheets and scripts write it. Columns are split by commas, semicolons, tabs,
/// bars or spaces. A header may give them in any order, among others; without one there must be just those four.
/// Decimal commas, quotes, title rows, blank lines and # comments are understood. Throws an Error that names the line.
std::vector<ListedPin> parsePinList(std::string_view text, const Progress& progress = ignoreProgress);

struct PinFile {
    std::vector<ListedPin> pins;
    std::optional<Packing> cache; ///< the same on their own grid, if the file is a cache
};

/// From a cache or a list, by its extension. Throws an Error that names the file.
PinFile readPins(const std::filesystem::path& path, const Progress& progress);

} // namespace orbfill
