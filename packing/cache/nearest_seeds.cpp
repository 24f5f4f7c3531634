#include "packing/cache/nearest_seeds.hpp"

#include "packing/cache/sweep.hpp"
#include "packing/spheres/seed.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <bit>
#include <numbers>

namespace orbfill {
namespace {

constexpr double hashCount = 0x1p32;
constexpr std::string_view purpose = "the search for seeds";

/// A point, and the box of hash outputs that holds all seeds within reach of it.
struct Target {
    glm::uvec3 hashes, low, high;
    std::uint32_t point;
};

using glsl::Entry, glsl::Match;

/// Spans to sweep together, each with a table of the targets near it.
struct Batch {
    std::vector<glsl::Span> spans;
    std::vector<std::uint32_t> heads;
    std::vector<Entry> entries{1};

    int skippedBits = 0;

    bool full() const { return spans.size() >= 32; }

    void clear() {
        spans.clear();
        heads.clear();
        entries.resize(1);
    }

    /// `targets` are those that reach into this slab, in order of x.
    void add(std::uint32_t slab, std::span<const Target> targets) {
        // Nearly every seed should meet an empty cell. A GPU minds a full one less than a large table's upload.
        const std::size_t sparseness = gpu::device().software ? 5 : 3;
        const auto bits =
            static_cast<std::uint32_t>(std::min<std::size_t>(std::bit_width(targets.size()) / 2 + sparseness, 8));
        const auto table = static_cast<std::uint32_t>(heads.size());
        const std::uint32_t first = slab << sweepSpanBits;
        spans.push_back({std::max(first, targets.front().low.x) >> skippedBits,
                         std::min(first + (longestSweepSpan - 1), targets.back().high.x) >> skippedBits, table, bits});
        heads.resize(table + (1U << (2 * bits)));
        for (const Target& target : targets) {
            const glm::uvec3 low = target.low >> (32 - bits);
            const glm::uvec3 high = target.high >> (32 - bits);
            for (std::uint32_t y = low.y; y <= high.y; ++y)
                for (std::uint32_t z = low.z; z <= high.z; ++z) {
                    std::uint32_t& head = heads[table + (y << bits) + z];
                    entries.push_back({target.hashes.x, target.hashes.y, target.hashes.z, target.point, head});
                    head = static_cast<std::uint32_t>(entries.size() - 1);
                }
        }
    }
};

class Search {
public:
    Search(gpu::Program& program, const Grid& grid, std::span<const glm::dvec3> points)
        : program_(program), grid_(grid), points_(points), seeds_(points.size()), distances_(points.size()) {
        // Many points need a sweep of the whole block, and a seed within a tenth of a voxel draws as well as any.
        constexpr std::size_t many = 256;
        constexpr double enoughPerVoxel = 128;
        while (points.size() > many && seedsPerVoxel() >= 2 * enoughPerVoxel && skippedBits_ < sweepSpanBits / 2)
            ++skippedBits_;
        program_.set("skippedBits", skippedBits_);
    }

    /// Gives each point that has no seed yet the nearest one within `reach`, if there is one.
    void lookWithin(double reach, const Progress& progress) {
        // The shader's floats must not lose a seed at the very edge.
        const glm::dvec3 hashReach = 1.001 * reach * hashesPerVoxel() + 1.0;
        program_.set("reachesPerHash", glm::vec3(1.0 / hashReach));
        const std::vector<Target> targets = unservedTargets(hashReach);
        const auto slabOf = [](glm::uvec3 hashes) { return hashes.x >> sweepSpanBits; };

        Batch batch{.skippedBits = skippedBits_};
        std::size_t begin = 0;
        std::size_t end = 0;
        for (std::uint32_t slab = 0; begin < targets.size(); ++slab) {
            while (end < targets.size() && slabOf(targets[end].low) <= slab)
                ++end;
            if (begin < end)
                batch.add(slab, std::span(targets).subspan(begin, end - begin));
            while (begin < end && slabOf(targets[begin].high) <= slab)
                ++begin;
            if (batch.full() || begin == targets.size()) {
                keepNearest(findMatches(batch), reach);
                batch.clear();
                progress(static_cast<double>(begin) / static_cast<double>(targets.size()));
            }
        }
    }

    /// Of those that are swept.
    double seedsPerVoxel() const {
        const glm::dvec3 block(grid_.extent - 2 * Grid::border);
        return std::ldexp(hashCount, -skippedBits_) / (block.x * block.y * block.z);
    }

    std::vector<std::uint32_t>& seeds() { return seeds_; }

private:
    glm::dvec3 hashesPerVoxel() const { return hashCount / glm::dvec3(grid_.extent - 2 * Grid::border); }

    std::vector<Target> unservedTargets(glm::dvec3 hashReach) const {
        const auto toHashes = [](glm::dvec3 exact) { return glm::uvec3(glm::clamp(exact, 0.0, hashCount - 1)); };
        std::vector<Target> targets;
        for (std::uint32_t point = 0; point < points_.size(); ++point) {
            if (seeds_[point] != 0)
                continue;
            const glm::dvec3 at = glm::round((points_[point] - double{Grid::border}) * hashesPerVoxel());
            targets.push_back({toHashes(at), toHashes(at - hashReach), toHashes(at + hashReach), point});
        }
        std::sort(targets.begin(), targets.end(),
                  [](const Target& a, const Target& b) { return a.hashes.x < b.hashes.x; });
        return targets;
    }

    template <class T>
    static void upload(gpu::Buffer& buffer, const std::vector<T>& items) {
        buffer.reserve(purpose, items.size() * sizeof(T));
        buffer.write(std::span(items));
    }

    std::vector<Match> findMatches(const Batch& batch) {
        upload(heads_, batch.heads);
        upload(entries_, batch.entries);
        program_.bind("heads", heads_, gpu::Format::R32ui).bind("Entries", entries_);
        for (auto capacity = static_cast<std::uint32_t>(8 * batch.entries.size() + 64);;) {
            matches_.reserve(purpose, sizeof(Match) * (capacity + 1));
            matches_.fill(0, 0, sizeof(Match));
            sweep(program_.bind("Matches", matches_).set("capacity", capacity), batch.spans);
            const auto count = matches_.readOne<std::uint32_t>();
            if (count <= capacity)
                return matches_.read<Match>(count, 1);
            capacity = count;
        }
    }

    void keepNearest(const std::vector<Match>& matches, double reach) {
        for (const auto [point, seed] : matches) {
            const double distance = glm::distance(seedCentre(seed, grid_.extent), points_[point]);
            const bool nearest =
                seeds_[point] == 0 || std::pair(distance, seed) < std::pair(distances_[point], seeds_[point]);
            if (seed != 0 && distance < reach && nearest) {
                seeds_[point] = seed;
                distances_[point] = distance;
            }
        }
    }

    gpu::Program& program_;
    Grid grid_;
    std::span<const glm::dvec3> points_;
    std::vector<std::uint32_t> seeds_;
    std::vector<double> distances_;
    int skippedBits_ = 0; ///< only first outputs that end in so many zeros are swept
    gpu::Buffer heads_, entries_, matches_;
};

} // namespace

std::vector<std::uint32_t> SeedFinder::nearest(const Grid& grid, std::span<const glm::dvec3> points, double farthest,
                                               const Progress& progress) {
    if (points.empty())
        return {};
    Search search(program_.load({"cache/nearby_seeds.comp.glsl"}), grid, points);

    // Begin with a ball that is expected to leave about one point in all without a seed.
    const double expectedSeeds = std::clamp(std::log(static_cast<double>(points.size())), 3.0, 9.0);
    double reach = std::cbrt(expectedSeeds / search.seedsPerVoxel() * 3 / (4 * std::numbers::pi));
    search.lookWithin(std::min(reach, farthest), progress);
    while (reach < farthest && std::count(search.seeds().begin(), search.seeds().end(), 0) > 0) {
        reach *= 1.5;
        search.lookWithin(std::min(reach, farthest), [&](double /*fraction*/) { progress(1); });
    }
    gpu::checkErrors("searching for seeds");
    return std::move(search.seeds());
}

} // namespace orbfill
