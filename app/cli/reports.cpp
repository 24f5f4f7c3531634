#include "app/cli/reports.hpp"

#include "app/cli/console.hpp"
#include "packing/base/thousands.hpp"
#include "packing/scene/json_text.hpp"
#include "renderer/still.hpp"

namespace orbfill::cli {
namespace {

std::string_view nameOf(Stop stop) {
    switch (stop) {
    case Stop::CountReached:
        return "count";
    case Stop::FillReached:
        return "fill";
    case Stop::NothingFits:
        return "nothing-fits";
    default:
        return "darts";
    }
}

std::string extentText(const Grid& grid) {
    return fmt::format("{} x {} x {}", grid.extent.x, grid.extent.y, grid.extent.z);
}

/// One line, which begins with what all reports share.
std::string report(std::size_t spheres, const Grid& grid, const Json& more) {
    Json all{{"spheres", spheres},
             {"grid", {grid.extent.x, grid.extent.y, grid.extent.z}},
             {"voxel", shortestJson(grid.voxel)}};
    all.update(more);
    return all.dump() + '\n';
}

double blockFill(const Packing& packing) {
    const glm::dvec3 block = glm::dvec3(packing.grid.extent - 2 * Grid::border) * double{packing.grid.voxel};
    return packing.volume() / (block.x * block.y * block.z);
}

} // namespace

std::string packText(const PackStatus& status, const Grid& grid) {
    return fmt::format("{} spheres fill {:.1f}%, from {} darts in a {} grid; {:.2f} s on {}\n",
                       withThousands(status.spheres), 100 * status.fill, withThousands(status.darts), extentText(grid),
                       status.seconds, gpu::device().name);
}

std::string packJson(const PackStatus& status, const Grid& grid) {
    return report(status.spheres, grid,
                  {{"darts", status.darts},
                   {"fill", status.fill},
                   {"stop", nameOf(status.stop)},
                   {"pack_seconds", status.seconds},
                   {"device", gpu::device().name}});
}

std::string exportJson(const PackStatus& status, const Grid& grid) {
    return report(status.spheres, grid, Json::object());
}

std::string renderJson(const SphereSet& spheres, const RenderSettings& settings, std::size_t pictures) {
    return report(spheres.count(), spheres.grid(),
                  {{"size", {settings.width, settings.height}},
                   {"samples", samplesOf(settings)},
                   {"pictures", pictures},
                   {"device", gpu::device().name}});
}

std::string infoText(const Packing& packing, const Audit& findings) {
    const Grid& grid = packing.grid;
    return fmt::format("spheres            {}\n"
                       "grid               {} voxels of edge {}\n"
                       "radii              {:.5g} to {:.5g}\n"
                       "fill               {:.1f}% of the block{}\n"
                       "overlapping pairs  {}\n"
                       "worst overlap      {:.4f} voxels\n",
                       withThousands(packing.spheres.size()), extentText(grid), grid.voxel,
                       findings.leastRadius * grid.voxel, findings.greatestRadius * grid.voxel,
                       100 * blockFill(packing), findings.overlappingPairs > 0 ? ", counting overlaps twice" : "",
                       withThousands(findings.overlappingPairs), findings.worstOverlap);
}

std::string infoJson(const Packing& packing, const Audit& findings) {
    const Grid& grid = packing.grid;
    return report(packing.spheres.size(), grid,
                  {{"radius_min", shortestJson(static_cast<float>(findings.leastRadius * grid.voxel))},
                   {"radius_max", shortestJson(static_cast<float>(findings.greatestRadius * grid.voxel))},
                   {"block_fill", blockFill(packing)},
                   {"overlapping_pairs", findings.overlappingPairs},
                   {"worst_overlap", findings.worstOverlap}});
}

} // namespace orbfill::cli
