#include "packing/cache/seed_table.hpp"

#include "packing/cache/sweep.hpp"

#include <algorithm>
#include <cmath>

namespace orbfill {
namespace {

glm::ivec3 blockVoxels(const Grid& grid) {
    return grid.extent - 2 * Grid::border;
}

std::uint64_t layerBytes(glm::ivec3 block) {
    return sizeof(std::uint32_t) * block.y * block.z;
}

/// Format 1.0: a magic, the header's length, and a dictionary padded to a multiple of 64 bytes.
std::string npyHeader(glm::ivec3 shape) {
    constexpr std::string_view start("\x93NUMPY\x01\x00\x76\x00", 10);
    return fmt::format(
        "{}{:<117}\n", start,
        fmt::format("{{'descr': '<u4', 'fortran_order': False, 'shape': ({}, {}, {}), }}", shape.x, shape.y, shape.z));
}

/// Of those layers from `firstLayer` on whose flag is set.
std::vector<glsl::Span> spansOfLayers(glm::ivec3 block, int firstLayer, const std::vector<std::uint32_t>& flags) {
    const auto firstHashOf = [&](std::uint64_t layer) {
        return (((firstLayer + layer) << 32) + block.x - 1) / block.x;
    };
    std::vector<glsl::Span> spans;
    for (std::uint32_t layer = 0; layer < flags.size(); ++layer) {
        const std::uint64_t end = flags[layer] != 0 ? firstHashOf(layer + 1) : 0;
        for (std::uint64_t first = firstHashOf(layer); first < end; first += longestSweepSpan)
            spans.push_back({static_cast<std::uint32_t>(first),
                             static_cast<std::uint32_t>(std::min(end, first + longestSweepSpan) - 1),
                             layer * block.y * block.z});
    }
    return spans;
}

/// Writes to memory are what a sweep costs, and a low seed hardly ever wins its voxel. The seeds from this one up are
/// enough for all voxels of about 19 layers in 20.
std::uint32_t leastLikelySeed(glm::dvec3 block) {
    const double seedsPerVoxel = std::log(20 * block.y * block.z);
    return static_cast<std::uint32_t>(std::max(0.0, 0x1p32 - seedsPerVoxel * block.x * block.y * block.z));
}

} // namespace

const gpu::Buffer& SeedTable::build(const Grid& grid, int firstLayer, int layers) {
    const glm::ivec3 block = blockVoxels(grid);
    seeds_.resize("the seed table", layerBytes(block) * layers);
    seeds_.fill(0);
    const std::uint32_t leastSeed = leastLikelySeed(block);
    sweeper_.load({"cache/seed_table.comp.glsl"}).bind("Table", seeds_).set("blockVoxels", glm::uvec3(block));
    sweep(sweeper_.set("leastSeed", leastSeed), spansOfLayers(block, firstLayer, std::vector(layers, 1U)));
    if (leastSeed > 0)
        sweep(sweeper_.set("leastSeed", 0U), spansOfLayers(block, firstLayer, unfinishedLayers(block, layers)));
    return seeds_;
}

std::vector<std::uint32_t> SeedTable::unfinishedLayers(glm::uvec3 block, std::uint32_t layers) {
    const gpu::Buffer flags("the seed table", std::vector(layers, 0U));
    const std::uint32_t voxels = block.y * block.z * layers;
    checker_.load({"cache/empty_voxels.comp.glsl"}).bind("Table", seeds_).bind("Layers", flags);
    checker_.set("voxelsPerLayer", block.y * block.z).set("voxelCount", voxels).run(voxels);
    return flags.read<std::uint32_t>(layers);
}

void writeSeedTable(const Destination& target, const Grid& grid, const Progress& progress) {
    constexpr std::uint64_t bytesAtOnce = 32 << 20;
    constexpr int leastSteps = 64;
    const glm::ivec3 block = blockVoxels(grid);
    const int step = std::max(1, std::min(static_cast<int>(bytesAtOnce / layerBytes(block)), block.x / leastSteps));
    AtomicFile file(target);
    file.write(npyHeader(block));
    SeedTable table;
    std::string bytes;
    for (int first = 0; first < block.x; first += step) {
        progress(static_cast<double>(first) / block.x);
        const int layers = std::min(step, block.x - first);
        const gpu::Buffer& seeds = table.build(grid, first, layers);
        bytes.resize(layerBytes(block) * layers);
        seeds.readBytes(std::as_writable_bytes(std::span(bytes)));
        file.write(bytes);
    }
    gpu::finish();
    file.commit();
}

} // namespace orbfill
