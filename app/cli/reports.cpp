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
    case Stop::Settled:
        return "settled";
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

Json withLooseGroups(Json keys, const std::optional<LooseGroups>& loose) {
    if (loose)
        keys.update({{"loose_groups", loose->groups}, {"loose_spheres", loose->spheres}});
    return keys;
}

Json orNull(std::optional<double> number) {
    return number ? Json(*number) : Json();
}

double blockFill(const Packing& packing) {
    const glm::dvec3 block = glm::dvec3(packing.grid.extent - 2 * Grid::border) * double{packing.grid.voxel};
    return packing.volume() / (block.x * block.y * block.z);
}

} // namespace

std::string packText(const Written& written, const Progress& progress) {
    const auto& [status, spheres, loose] = written;
    // Darts hardly touch, and there may be too many to count that unasked.
    const std::optional<double> touching = status.stop != Stop::Settled && spheres.restAreAtSeeds()
                                               ? std::nullopt
                                               : contactsOf(spheres.download(), progress);
    const std::string contacts = touching ? fmt::format(" and touch {:.1f} each", *touching) : "";
    return fmt::format("{} {} fill {:.1f}%{}, from {} darts in a {} grid; {:.2f} s on {}\n",
                       withThousands(status.spheres), spheres.hasPieces() ? "pieces" : "spheres", 100 * status.fill,
                       contacts, withThousands(status.darts), extentText(spheres.grid()), status.seconds,
                       gpu::device().name);
}

std::string packJson(const Written& written, const Progress& progress) {
    const auto& [status, spheres, loose] = written;
    Json layers = Json::array();
    for (const PackStatus& layer : status.layers.empty() ? std::vector{status} : status.layers)
        layers.push_back(
            {{"layer", layer.layer}, {"spheres", layer.spheres}, {"fill", layer.fill}, {"stop", nameOf(layer.stop)}});
    return report(status.spheres, spheres.grid(),
                  withLooseGroups({{"darts", status.darts},
                                   {"fill", status.fill},
                                   {"contacts", orNull(contactsOf(spheres.download(), progress))},
                                   {"stop", nameOf(status.stop)},
                                   {"layers", layers},
                                   {"pack_seconds", status.seconds},
                                   {"device", gpu::device().name}},
                                  loose));
}

std::string exportJson(const Written& written, const Progress& /*progress*/) {
    return report(written.status.spheres, written.spheres.grid(), withLooseGroups(Json::object(), written.loose));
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
                       "contacts a sphere  {}\n"
                       "overlapping pairs  {}\n"
                       "worst overlap      {:.4f} voxels\n",
                       withThousands(packing.spheres.size()), extentText(grid), grid.voxel,
                       findings.leastRadius * grid.voxel, findings.greatestRadius * grid.voxel,
                       100 * blockFill(packing), findings.overlappingPairs > 0 ? ", counting overlaps twice" : "",
                       findings.contacts ? fmt::format("{:.2f}", *findings.contacts) : "not counted among pieces",
                       withThousands(findings.overlappingPairs), findings.worstOverlap);
}

std::string infoJson(const Packing& packing, const Audit& findings) {
    const Grid& grid = packing.grid;
    return report(packing.spheres.size(), grid,
                  {{"radius_min", shortestJson(static_cast<float>(findings.leastRadius * grid.voxel))},
                   {"radius_max", shortestJson(static_cast<float>(findings.greatestRadius * grid.voxel))},
                   {"block_fill", blockFill(packing)},
                   {"contacts", orNull(findings.contacts)},
                   {"overlapping_pairs", findings.overlappingPairs},
                   {"worst_overlap", findings.worstOverlap}});
}

} // namespace orbfill::cli
