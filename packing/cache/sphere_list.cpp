#include "packing/cache/sphere_list.hpp"

#include "packing/base/error.hpp"
#include "packing/base/parallel.hpp"
#include "packing/cache/cache_voxel.hpp"
#include "packing/cache/piece_list.hpp"
#include "packing/cache/png_chunk.hpp"
#include "packing/files/bytes.hpp"
#include "packing/spheres/seed.hpp"
#include "shaders/spheres/records.hpp"

#include <glm/vector_relational.hpp>

namespace orbfill::sphere_list {
namespace {

constexpr std::size_t spheresPerChunk = 1 << 14;

/// A chunk's first byte is the size of its records. Darts that have not moved, which are most spheres, take the short.
constexpr char shortRecord = sizeof(CacheVoxel);
constexpr char fullRecord = sizeof(Sphere);
/// Those that follow the spheres and begin with this hold the pieces between them.
constexpr char ofPieces = 1;
constexpr std::size_t pieceBytesPerChunk = 1 << 19;
static_assert(shortRecord == 8 && fullRecord == 40, "caches hold these as they lie in memory");

std::string encodeChunk(std::span<const Sphere> spheres, const Grid& grid) {
    const bool allShort = std::ranges::all_of(spheres, [&](const Sphere& sphere) {
        return sphere == sphereAtSeed(sphere.seed, static_cast<float>(sphere.radius), grid);
    });
    std::string chunk(1, allShort ? shortRecord : fullRecord);
    chunk.reserve(1 + spheres.size() * chunk.front());
    for (const Sphere& sphere : spheres)
        allShort ? appendBytes(chunk, CacheVoxel{static_cast<float>(sphere.radius), sphere.seed})
                 : appendBytes(chunk, sphere);
    return chunk;
}

template <class Record>
Record recordAt(std::string_view chunk, std::size_t index) {
    Record record;
    std::memcpy(&record, &chunk[1 + index * sizeof record], sizeof record);
    return record;
}

/// Returns whether all are possible.
bool decodeChunk(std::string_view chunk, const Grid& grid, std::span<Sphere> spheres) {
    bool possible = true;
    for (std::size_t index = 0; Sphere & sphere : spheres) {
        if (chunk.front() == shortRecord) {
            const auto voxel = recordAt<CacheVoxel>(chunk, index++);
            sphere = sphereAtSeed(voxel.seed, voxel.radius, grid);
        } else {
            sphere = recordAt<Sphere>(chunk, index++);
        }
        possible = possible && sphere.seed != 0 && sphere.layer < glsl::maxLayers && isPossibleRadius(sphere.radius) &&
                   glm::all(glm::greaterThanEqual(sphere.centre, glm::dvec3(0))) &&
                   glm::all(glm::lessThanEqual(sphere.centre, glm::dvec3(grid.extent)));
    }
    return possible;
}

} // namespace

std::vector<std::string> encode(const Packing& packing) {
    std::vector<std::string> chunks(
        std::max<std::size_t>(1, (packing.spheres.size() + spheresPerChunk - 1) / spheresPerChunk));
    forEachInParallel(chunks.size(), 1, [&](std::size_t chunk) {
        const auto rest = std::span(packing.spheres).subspan(chunk * spheresPerChunk);
        chunks[chunk] = encodeChunk(rest.first(std::min(rest.size(), spheresPerChunk)), packing.grid);
    });
    const std::string pieces = packing.hasPieces() ? piece_list::encode(packing) : "";
    for (std::size_t first = 0; first < pieces.size(); first += pieceBytesPerChunk)
        chunks.push_back(ofPieces + pieces.substr(first, pieceBytesPerChunk));
    return chunks;
}

std::uint32_t checksumOf(std::span<const std::string> chunks) {
    std::uint32_t crc = 0;
    for (const std::string& chunk : chunks)
        crc = png::crcOf(chunk, crc);
    return crc;
}

Packing decode(std::span<const std::string> all, const Grid& grid) {
    const std::span chunks(
        all.begin(), std::ranges::find_if(all, [](const std::string& chunk) { return chunk.starts_with(ofPieces); }));
    const auto invalid = [] { return Error("its list of spheres is not valid"); };
    std::vector<std::size_t> starts{0};
    for (const std::string& chunk : chunks) {
        if ((!chunk.starts_with(shortRecord) && !chunk.starts_with(fullRecord)) || chunk.size() % chunk.front() != 1)
            throw invalid();
        starts.push_back(starts.back() + chunk.size() / chunk.front());
    }
    std::vector<Sphere> spheres(starts.back());
    forEachInParallel(chunks.size(), 1, [&](std::size_t chunk) {
        if (!decodeChunk(chunks[chunk], grid,
                         std::span(spheres).subspan(starts[chunk], starts[chunk + 1] - starts[chunk])))
            throw invalid();
    });
    Packing packing{grid, std::move(spheres)};
    std::string pieces;
    for (const std::string& chunk : all.subspan(chunks.size()))
        pieces += chunk.starts_with(ofPieces) ? chunk.substr(1) : throw invalid();
    if (!pieces.empty())
        piece_list::decode(pieces, packing);
    return packing;
}

} // namespace orbfill::sphere_list
