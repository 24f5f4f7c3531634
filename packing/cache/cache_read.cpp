#include "packing/cache/cache.hpp"

#include "packing/cache/cache_notes.hpp"
#include "packing/cache/png_chunk.hpp"
#include "packing/cache/png_reader.hpp"
#include "packing/cache/sphere_finder.hpp"
#include "packing/cache/sphere_list.hpp"
#include "packing/scene/scene_json.hpp"
#include "packing/spheres/seed.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <future>

namespace orbfill {
namespace {

/// Reads one cache. A file that is as we wrote it needs only its list. Any other is decoded, and nothing is judged
/// until all of it has passed its checksums, so that a flipped bit is reported as one and not as the nonsense it
/// decodes to.
class CacheReader {
public:
    explicit CacheReader(const std::filesystem::path& path)
        : path_(path), png_(path, cacheKeyword::prefix, sphere_list::chunkType),
          finder_(checkedWidth(), png_.header().height), texts_(png_.texts()) {
        if (finder_.vote().possible().empty())
            throw ordinaryPicture("its height is not a grid's height times its depth");
    }

    bool isOurs() const { return texts_.contains(cacheKeyword::grid); }

    Cache read(std::optional<int> depth, const Progress& progress) {
        const auto spheres = [&](bool sealed) {
            Cache cache = isOurs() ? readOurs(depth, sealed) : Cache{foreignPacking(depth)};
            checkVolume(cache.packing);
            return cache;
        };
        if (isOurs() && !png_.chunks().empty())
            if (auto listed = std::async(std::launch::async, spheres, true); png::isSealed(path_, progress))
                return listed.get();
        readPixels(progress);
        return spheres(false);
    }

private:
    using Sighting = SphereFinder::Sighting;

    NotACache ordinaryPicture(std::string_view why) const {
        return NotACache("{} is an ordinary picture, not a cache: {}", path_.string(), why);
    }

    Error damaged(std::string_view how) const { return png_.damaged(how); }

    /// Names the file in a parser's Error.
    template <class Parse>
    auto parsed(const Parse& parse) const {
        try {
            return parse();
        } catch (const NewerCache& error) {
            throw Error("{} {}", path_.string(), error.what());
        } catch (const Error& error) {
            throw damaged(error.what());
        }
    }

    void readPixels(const Progress& progress) {
        const auto [width, height, holdsRgba8, interlaced] = png_.header();
        std::vector<CacheVoxel> row(width / 2);
        std::vector<CacheVoxel> above(row.size());
        for (std::uint32_t number = 0; number < height; ++number, std::swap(row, above)) {
            if (number % 64 == 0)
                progress(static_cast<double>(number) / height);
            png_.readRow(std::as_writable_bytes(std::span(row)));
            finder_.take(number, row, above);
        }
        png_.readEnd();
        texts_ = png_.texts();
        checkRadii();
    }

    static std::string placeOf(const Sighting& sighting) {
        return fmt::format("pixel {} of row {}", 2 * sighting.x, sighting.row);
    }

    std::string_view text(std::string_view keyword) const {
        const auto found = texts_.find(keyword);
        return found == texts_.end() ? std::string_view() : found->second;
    }

    int checkedWidth() const {
        const png::Reader::Header& header = png_.header();
        const std::uint64_t width = header.width / 2;
        if (width > Grid::maxExtent || header.height > maxCacheRows || width * header.height > maxCacheVoxels)
            throw Error("{} is too large: its header claims {} x {} pixels, and the limits are {} across, {} down and "
                        "{} in all",
                        path_.string(), header.width, header.height, 2 * Grid::maxExtent, maxCacheRows,
                        2 * maxCacheVoxels);
        if (!header.holdsRgba8)
            throw ordinaryPicture("it is not 8-bit RGBA");
        if (header.interlaced)
            throw Error("{} is interlaced, which a cache never is; save it without interlacing", path_.string());
        if (header.width % 2 != 0 || width <= std::uint64_t{2} * Grid::border)
            throw ordinaryPicture("its width is not twice a grid's");
        return static_cast<int>(width);
    }

    void checkRadii() const {
        if (!finder_.flaw())
            return;
        const auto& seen = finder_.sightings();
        const auto opaque =
            std::count_if(seen.begin(), seen.end(), [](auto& at) { return at.sphere.seed >> 24 == 255; });
        if (texts_.empty() && (2 * opaque > std::ssize(seen) || finder_.vote().winners().empty()))
            throw ordinaryPicture("its pixels are colours, not radii and seeds");
        const Sighting& flaw = *finder_.flaw();
        const float radius = flaw.sphere.radius;
        if (!std::isfinite(radius))
            throw damaged(fmt::format("the radius at {} is not finite", placeOf(flaw)));
        if (!isPossibleRadius(radius))
            throw damaged(fmt::format("the radius at {} is {}, which no sphere can have", placeOf(flaw), radius));
        throw damaged(fmt::format("the sphere at {} has another radius elsewhere", placeOf(flaw)));
    }

    std::vector<CacheVoxel> spheresSeen() const {
        std::vector<CacheVoxel> spheres;
        spheres.reserve(finder_.sightings().size());
        for (const Sighting& sighting : finder_.sightings())
            spheres.push_back(sighting.sphere);
        return spheres;
    }

    static Packing packingOf(const Grid& grid, std::span<const CacheVoxel> drawn) {
        Packing packing{grid, {}};
        packing.spheres.reserve(drawn.size());
        for (const CacheVoxel& sphere : drawn)
            packing.spheres.push_back(sphereAtSeed(sphere.seed, sphere.radius, grid));
        return packing;
    }

    Cache readOurs(std::optional<int> depth, bool sealed) const {
        const GridNote note = parsed([&] { return parseGridNote(text(cacheKeyword::grid)); });
        const glm::ivec3 extent = note.grid.extent;
        if (png_.header().height % extent.z != 0 || finder_.vote().extentAt(extent.z) != extent)
            throw damaged("it was cropped or resized after it was written");
        if (depth && *depth != extent.z)
            throw Error("{} records a depth of {}, not {}", path_.string(), extent.z, *depth);

        Cache cache{sealed ? Packing{note.grid, {}} : drawnPacking(note)};
        if (!png_.chunks().empty()) {
            if (sphere_list::checksumOf(png_.chunks()) != note.listChecksum)
                throw damaged("its list of spheres fails its checksum");
            cache.packing = parsed([&] { return sphere_list::decode(png_.chunks(), note.grid); });
        } else if (note.snapped > 0) {
            cache.exact = false;
            cache.warnings.push_back(
                fmt::format("{} has lost its exact list, so {} of its spheres come from its pixels, "
                            "a little moved and trimmed, with other seeds and perhaps colours",
                            path_.string(), note.snapped));
        }
        if (png_.chunks().empty() && note.hasPieces)
            cache.warnings.push_back(
                fmt::format("{} has lost its pieces, and shows only the largest sphere inside each", path_.string()));
        if (texts_.contains(cacheKeyword::scene))
            readScene(cache);
        return cache;
    }

    Packing drawnPacking(const GridNote& note) const {
        const auto drawn = inDartOrder(parsed([&] { return parseSpheres(text(cacheKeyword::firstSpheres)); }),
                                       spheresSeen(), note.dartSeed);
        if (drawn.size() != note.drawn || checksumOf(drawn) != note.checksum)
            throw damaged("its pixels were changed after it was written, by an editor or a lossy optimiser");
        return packingOf(note.grid, drawn);
    }

    int foreignDepth(std::optional<int> given) const {
        const std::vector<int> fitting = finder_.vote().winners();
        if (fitting.empty())
            throw ordinaryPicture("at no depth do its seeds lie where their pixels are");
        if (given && !std::binary_search(fitting.begin(), fitting.end(), *given))
            throw Error("{} does not fit a depth of {}; it fits {}", path_.string(), *given, fmt::join(fitting, ", "));
        if (given)
            return *given;
        if (finder_.sightings().empty())
            throw Error("{} is blank: it holds no spheres and records no grid", path_.string());
        if (fitting.size() > 1)
            throw AmbiguousDepth(path_, fitting);
        return fitting.front();
    }

    Packing foreignPacking(std::optional<int> depth) const {
        const Grid grid{.extent = finder_.vote().extentAt(foreignDepth(depth))};
        for (const Sighting& sighting : finder_.sightings())
            checkNearest(sighting, grid.extent);
        return packingOf(grid, inDartOrder({}, spheresSeen(), Rules().seed));
    }

    /// A voxel names the nearest sphere, so it cannot name one much farther off than its neighbour's. A changed seed,
    /// whose centre lands anywhere, nearly always does.
    void checkNearest(const Sighting& sighting, glm::ivec3 extent) const {
        if (sighting.neighbour.seed == 0)
            return;
        const auto height = static_cast<std::uint32_t>(extent.y);
        const glm::dvec3 point = glm::dvec3(glm::uvec3(sighting.x, sighting.row % height, sighting.row / height)) + 0.5;
        const auto distanceTo = [&](CacheVoxel sphere) {
            return glm::distance(point, seedCentre(sphere.seed, extent)) - sphere.radius;
        };
        constexpr double slack = 6;
        if (distanceTo(sighting.sphere) > 1.25 * std::abs(distanceTo(sighting.neighbour)) + slack)
            throw damaged(fmt::format("{} names a sphere that lies far away", placeOf(sighting)));
    }

    /// Spheres that cover the grid many times over would make every later step take their number squared.
    void checkVolume(const Packing& packing) const {
        constexpr double mostCoverings = 64;
        const glm::dvec3 extent = packing.grid.extent;
        double covered = 0;
        for (std::size_t index = 0; index < packing.spheres.size(); ++index) {
            const glm::dvec3 box = glm::min(extent, 2.0 * packing.coreAt(index).radius);
            covered += box.x * box.y * box.z;
        }
        if (covered > mostCoverings * extent.x * extent.y * extent.z)
            throw damaged("its radii are far too large for its grid");
    }

    /// The spheres are sound even if the scene is one that this version cannot read.
    void readScene(Cache& cache) const {
        try {
            cache.scene = parseScene(text(cacheKeyword::scene), SceneFolder::of(path_));
        } catch (const Error& error) {
            cache.warnings.push_back(fmt::format("{} opened without its scene: {}", path_.string(), error.what()));
        }
    }

    std::filesystem::path path_;
    png::Reader png_;
    SphereFinder finder_;
    png::Reader::Texts texts_;
};

} // namespace

AmbiguousDepth::AmbiguousDepth(const std::filesystem::path& path, std::vector<int> candidates)
    : Error("{} does not record its depth, which could be any of {}; give it with --depth", path.string(),
            fmt::join(candidates, ", ")),
      candidates_(std::move(candidates)) {}

Cache readCache(const std::filesystem::path& path, std::optional<int> depth, const Progress& progress) {
    return CacheReader(path).read(depth, progress);
}

void checkIsNoCache(const std::filesystem::path& path) {
    try {
        if (std::error_code absent; !is_regular_file(path, absent))
            return;
        if (CacheReader reader(path); !reader.isOurs())
            reader.read({}, ignoreProgress);
    } catch (const AmbiguousDepth&) { // a cache, whatever its depth
    } catch (const Error&) {
        return;
    }
    throw Error("{}: this is a cache, and a picture would destroy it; give the picture another name", path.string());
}

} // namespace orbfill
