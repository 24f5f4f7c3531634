#include "packing/cache/cache_notes.hpp"

#include "packing/spheres/seed.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>

namespace orbfill {
namespace {

constexpr std::uint32_t cacheVersion = 3;
constexpr std::size_t sphereLine = 17; // the seed and the radius's bits in hexadecimal, and a line break

} // namespace

std::uint32_t checksumOf(std::span<const CacheVoxel> spheres) {
    std::uint32_t sum = 0;
    for (const CacheVoxel& sphere : spheres)
        sum += glsl::wangHash(glsl::wangHash(sphere.seed) ^ std::bit_cast<std::uint32_t>(sphere.radius));
    return sum;
}

std::string formatGridNote(const GridNote& note) {
    const glm::ivec3 extent = note.grid.extent;
    const glm::vec3 tile = note.grid.tile;
    return fmt::format(R"({{"version": {}, "extent": [{}, {}, {}], "voxel": {}, "seed": {}, "spheres": {}, )"
                       R"("checksum": {}, "list_checksum": {}, "snapped": {}{}}})",
                       note.hasPieces ? cacheVersion : 2, extent.x, extent.y, extent.z, note.grid.voxel, note.dartSeed,
                       note.drawn, note.checksum, note.listChecksum, note.snapped,
                       note.grid.wraps() ? fmt::format(R"(, "tile": [{}, {}, {}])", tile.x, tile.y, tile.z) : "");
}

GridNote parseGridNote(std::string_view json) {
    const auto object = nlohmann::json::parse(json, nullptr, false);
    const auto number = [&](const char* pointer, double least, double most) {
        const nlohmann::json::json_pointer key(pointer);
        if (!object.contains(key) || !object[key].is_number() || object[key] < least || object[key] > most)
            throw Error("the note of its grid has no valid {}", pointer + 1);
        return object[key].get<double>();
    };
    const auto extent = [&](const char* pointer) { return number(pointer, 2 * Grid::border + 1, Grid::maxExtent); };
    const auto word = [&](const char* pointer) { return static_cast<std::uint32_t>(number(pointer, 0, UINT32_MAX)); };
    const auto tile = [&](const char* pointer) { return object.contains("tile") ? number(pointer, 0, 1e30) : 0; };
    const std::uint32_t version = object.contains("version") ? word("/version") : 1;
    if (version > cacheVersion)
        throw NewerCache("is of version {}, and needs a newer Orbfill; this one reads up to version {}", version,
                         cacheVersion);
    return {.grid = {.extent = glm::dvec3(extent("/extent/0"), extent("/extent/1"), extent("/extent/2")),
                     .voxel = static_cast<float>(number("/voxel", 1e-30, 1e30)),
                     .tile = glm::dvec3(tile("/tile/0"), tile("/tile/1"), tile("/tile/2"))},
            .dartSeed = word("/seed"),
            .drawn = word("/spheres"),
            .checksum = word("/checksum"),
            .listChecksum = version > 1 ? word("/list_checksum") : 0,
            .snapped = version > 1 ? word("/snapped") : 0,
            .hasPieces = version > 2};
}

std::string formatSpheres(std::span<const CacheVoxel> spheres) {
    std::string text;
    text.reserve(spheres.size() * sphereLine);
    for (const CacheVoxel& sphere : spheres)
        fmt::format_to(std::back_inserter(text), "{:016x}\n", sphere.bits());
    return text;
}

std::vector<CacheVoxel> parseSpheres(std::string_view text) {
    std::vector<CacheVoxel> spheres;
    spheres.reserve(text.size() / sphereLine);
    for (std::size_t start = 0; start < text.size(); start += sphereLine) {
        const std::string_view digits = text.substr(start, sphereLine - 1);
        std::uint64_t bits = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), bits, 16);
        spheres.push_back(std::bit_cast<CacheVoxel>(bits));
        if (spheres.back().seed == 0 || !isPossibleRadius(spheres.back().radius))
            throw Error("its list of first spheres is not valid");
    }
    return spheres;
}

std::vector<CacheVoxel> inDartOrder(std::vector<CacheVoxel> first, std::span<const CacheVoxel> others,
                                    std::uint32_t dartSeed) {
    // Each key is a dart's number above a sphere's place in its list.
    const auto sortedByDart = [dartSeed](std::span<const CacheVoxel> spheres) {
        std::vector<std::uint64_t> keys;
        keys.reserve(spheres.size());
        for (const CacheVoxel& sphere : spheres)
            keys.push_back(std::uint64_t{dartOfSeed(sphere.seed, dartSeed)} << 32 | keys.size());
        std::sort(keys.begin(), keys.end());
        return keys;
    };
    const auto byDart = [](std::uint64_t a, std::uint64_t b) { return a >> 32 < b >> 32; };
    const std::vector<std::uint64_t> listed = sortedByDart(first);
    first.reserve(std::max(first.size(), others.size()));
    for (const std::uint64_t key : sortedByDart(others))
        if (!std::binary_search(listed.begin(), listed.end(), key, byDart))
            first.push_back(others[static_cast<std::uint32_t>(key)]);
    return first;
}

} // namespace orbfill
