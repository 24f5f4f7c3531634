#include "packing/io/cache.hpp"

#include "packing/io/cache_notes.hpp"
#include "packing/io/cache_voxel.hpp"
#include "packing/io/png_writer.hpp"
#include "packing/io/seed_grid.hpp"
#include "packing/scene/scene_json.hpp"

#include <atomic>

namespace orbfill {
namespace {

/// Turns the SeedGrid's sphere numbers into pixels, on any thread, and notes which spheres the pixels name.
class PixelMaker {
public:
    explicit PixelMaker(std::span<const Sphere> spheres) : named_(spheres.size() + 1) {
        voxels_.reserve(spheres.size() + 1);
        voxels_.push_back(0);
        for (const Sphere& sphere : spheres)
            voxels_.push_back(voxelOf(sphere));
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

    /// How many spheres there are up to the last one that was not noted.
    std::size_t countThroughLastUnnamed() const {
        std::size_t number = named_.size() - 1;
        while (number > 0 && named_[number])
            --number;
        return number;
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

} // namespace

void writeCache(const Destination& target, const SphereSet& spheres, const Scene& scene, const Progress& progress) {
    const Grid& grid = spheres.grid();
    const std::uint64_t rows = grid.voxelCount() / grid.extent.x;
    if (grid.voxelCount() > maxCacheVoxels || rows > maxCacheRows)
        throw Error("cannot write {}: a cache holds at most {} voxels in {} rows, and this grid has {} in {}",
                    target.path.string(), maxCacheVoxels, maxCacheRows, grid.voxelCount(), rows);

    AtomicFile file(target);
    const std::vector<Sphere> list = spheres.download().spheres;
    PixelMaker maker(list);
    png::Writer png(file, static_cast<std::uint32_t>(2 * grid.extent.x), static_cast<std::uint32_t>(rows));
    png.addText(cacheKeyword::grid, formatGridNote({grid, scene.rules.seed, spheres.count(), checksumOf(list)}));
    png.addText(cacheKeyword::scene, formatScene(scene, SceneFolder::of(target.path)));
    addRows(png, maker, spheres, progress);
    const std::size_t listed = std::max(countBeforeDartOrder(list, scene.rules.seed), maker.countThroughLastUnnamed());
    if (listed > 0)
        png.addText(cacheKeyword::firstSpheres, formatSpheres(std::span(list).first(listed)));
    png.finish();
    file.commit();
}

} // namespace orbfill
