#pragma once

#include <glm/vec3.hpp>

#include <cstdint>
#include <filesystem>
#include <vector>

namespace orbfill {

constexpr std::size_t maxPins = 8'000'000;

/// A sphere that a file asks for, in world units.
struct ListedPin {
    glm::dvec3 position{0};
    double radius = 0;
    std::uint32_t seed = 0;   ///< 0 if the file gives none
    std::uint32_t number = 0; ///< from 1: its line in a list, or its place in a cache
};

/// A table of x, y, z and radius, as spreadsheets and scripts write it. Columns are split by commas, semicolons, tabs,
/// bars or spaces. A header may give them in any order, among others; without one there must be just those four.
/// Decimal commas, quotes, title rows, blank lines and # comments are understood. Throws an Error that names the line.
std::vector<ListedPin> parsePinList(std::string_view text);

/// By its extension.
bool isCacheFile(const std::filesystem::path& path);

/// From a cache or a list. Throws an Error that names the file.
std::vector<ListedPin> readPins(const std::filesystem::path& path);

} // namespace orbfill
