#include "packing/pins/seed_table.hpp"

#include "packing/io/atomic_file.hpp"
#include "packing/pins/sweep.hpp"

#include <algorithm>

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

} // namespace

const gpu::Buffer& SeedTable::build(const Grid& grid, int firstLayer, int layers) {
    const glm::ivec3 block = blockVoxels(grid);
    seeds_.resize("the seed table", layerBytes(block) * layers);
    seeds_.fill(0);

    const auto firstHashOf = [&](int layer) {
        return ((static_cast<std::uint64_t>(layer) << 32) + block.x - 1) / block.x;
    };
    std::vector<SweepSpan> spans;
    for (int layer = 0; layer < layers; ++layer) {
        const std::uint64_t end = firstHashOf(firstLayer + layer + 1);
        for (std::uint64_t first = firstHashOf(firstLayer + layer); first < end; first += SweepSpan::maxLength)
            spans.push_back({static_cast<std::uint32_t>(first),
                             static_cast<std::uint32_t>(std::min(end, first + SweepSpan::maxLength) - 1),
                             static_cast<std::uint32_t>(layerBytes(block) / sizeof(std::uint32_t) * layer)});
    }
    sweep(program_.load({"pins/seed_table.comp.glsl"}).bind("Table", seeds_).set("blockVoxels", glm::uvec3(block)),
          spans);
    return seeds_;
}

void writeSeedTable(const std::filesystem::path& path, const Grid& grid, const Progress& progress) {
    constexpr std::uint64_t bytesAtOnce = 32 << 20;
    constexpr int leastSteps = 64;
    const glm::ivec3 block = blockVoxels(grid);
    const int step = std::max(1, std::min(static_cast<int>(bytesAtOnce / layerBytes(block)), block.x / leastSteps));
    AtomicFile file(path);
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
