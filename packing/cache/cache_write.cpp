#include "packing/cache/cache.hpp"

#include "packing/cache/cache_notes.hpp"
#include "packing/cache/cache_voxel.hpp"
#include "packing/cache/png_writer.hpp"
#include "packing/cache/seed_grid.hpp"
#include "packing/cache/snapped_spheres.hpp"
#include "packing/cache/sphere_list.hpp"
#include "packing/scene/scene_json.hpp"

#include <atomic>

namespace orbfill {
namespace {

/// Turns the SeedGrid's sphere numbers into pixels, on any thread, and notes which spheres the pixels name.
class PixelMaker {
public:
    explicit PixelMaker(std::span<const Sphere> spheres) : named_(spheres.size() + 1) {
        voxels_.reserve(spheres.size() + 1);
        voxels_.emplace_back();
        for (const Sphere& sphere : spheres)
            voxels_.push_back({static_cast<float>(sphere.radius), sphere.seed});
    }

    void makeRow(std::span<const std::uint32_t> numbers, std::uint8_t* pixels) const {
        const CacheVoxel* voxels = voxels_.data();
        for (const std::uint32_t number : numbers) {
            std::memcpy(pixels, voxels + number, sizeof(CacheVoxel));
            pixels += sizeof(CacheVoxel);
        }
    }

    void noteNamed(std::span<const std::uint32_t> numbers) {
        std::atomic<bool>* named = named_.data();
        for (const std::uint32_t number : numbers)
            if (!named[number].load(std::memory_order_relaxed))
                named[number].store(true, std::memory_order_relaxed);
    }

    /// Those that have a seed, and with `unnamedOnly` were not noted.
    std::vector<CacheVoxel> spheres(bool unnamedOnly) const {
        std::vector<CacheVoxel> chosen;
        for (std::size_t number = 1; number < voxels_.size(); ++number)
            if (voxels_[number].seed != 0 && !(unnamedOnly && named_[number]))
                chosen.push_back(voxels_[number]);
        return chosen;
    }

private:
    std::vector<CacheVoxel> voxels_;
    std::vector<std::atomic<bool>> named_;
};

void addRows(png::Writer& png, PixelMaker& maker, const SphereSet& spheres, const Progress& progress) {
    const glm::ivec3 extent = spheres.grid().extent;
    const auto width = static_cast<std::size_t>(extent.x);
    const std::size_t pitch = SeedGrid::rowPitch(extent.x);
    SeedGrid grid;
    double rowsDone = 0;
    for (const VoxelBox& band : SeedGrid::bands(extent)) {
        const gpu::Buffer& computed = grid.compute(spheres, band);
        const auto bandRows = static_cast<std::uint32_t>(band.size.y * band.size.z);
        for (std::uint32_t first = 0; first < bandRows; first += png.batchRows()) {
            progress(rowsDone / extent.y / extent.z);
            const std::uint32_t count = std::min(png.batchRows(), bandRows - first);
            auto batch = computed.read<std::uint32_t>(count * pitch, first * pitch);
            png.addRows(
                count, [&maker, width, pitch, batch = std::move(batch)](std::uint32_t row, std::uint8_t* pixels) {
                    const auto numbers = std::span(batch).subspan(row * pitch, width);
                    maker.makeRow(numbers, pixels);
                    if (row % 2 == 0) // enough for any packed sphere; one that is missed is only listed needlessly
                        maker.noteNamed(numbers);
                });
            rowsDone += count;
        }
    }
}

GridNote noteOf(const Packing& exact, const Packing& drawn, const PixelMaker& maker, std::uint32_t dartSeed) {
    const std::vector<CacheVoxel> voxels = maker.spheres(false);
    GridNote note{exact.grid, dartSeed, static_cast<std::uint32_t>(voxels.size()), checksumOf(voxels)};
    for (std::size_t index = 0; &drawn != &exact && index < exact.spheres.size(); ++index)
        note.snapped += drawn.spheres[index] != exact.spheres[index] ? 1 : 0;
    note.hasPieces = exact.hasPieces();
    return note;
}

} // namespace

void writeCache(const Destination& target, const SphereSet& spheres, const Scene& scene, const Progress& progress) {
    const Grid& grid = spheres.grid();
    const std::uint64_t rows = grid.voxelCount() / grid.extent.x;
    if (grid.voxelCount() > maxCacheVoxels || rows > maxCacheRows)
        throw Error("cannot write {}: a cache holds at most {} voxels in {} rows, and this grid has {} in {}",
                    target.path.string(), maxCacheVoxels, maxCacheRows, grid.voxelCount(), rows);

    AtomicFile file(target);
    SnappedSpheres snapper;
    const SphereSet& drawn = snapper.of(spheres, progress);
    PixelMaker maker(drawn.download().spheres);
    const std::vector<std::string> list = sphere_list::encode(spheres.download());
    GridNote note = noteOf(spheres.download(), drawn.download(), maker, scene.rules.seed);
    note.listChecksum = sphere_list::checksumOf(list);

    png::Writer png(file, static_cast<std::uint32_t>(2 * grid.extent.x), static_cast<std::uint32_t>(rows));
    png.addText(cacheKeyword::grid, formatGridNote(note));
    png.addText(cacheKeyword::scene, formatScene(scene, SceneFolder::of(target.path)));
    for (const std::string& chunk : list)
        png.addChunk(sphere_list::chunkType, chunk);
    addRows(png, maker, drawn, progress);
    if (const std::vector<CacheVoxel> unnamed = maker.spheres(true); !unnamed.empty())
        png.addText(cacheKeyword::firstSpheres, formatSpheres(unnamed));
    png.finish();
    file.commit();
}

} // namespace orbfill
