#include "packing/rigid/piece_plan.hpp"

#include "packing/pieces/prepared_piece.hpp"

#include <algorithm>

namespace orbfill {
namespace {

constexpr double dartsToSaturate = 150;

/// `each` is for every piece of the least radius that darts could place in the whole block.
std::uint32_t dartsForPieces(const LayerRules& rules, const MeanPiece& mean, double each) {
    const glm::dvec3 size = glm::dvec3(rules.size) / double{rules.radius.min};
    const double fitting = 3 * size.x * size.y * (rules.place == Place::Flat ? 1 : size.z) / mean.excluded;
    // Among unlike sizes, large pieces take most of the room.
    const double fewer =
        rules.sizes.empty() ? std::min(std::pow(rules.radius.max / rules.radius.min, 1.5), each / 6) : 1;
    return rules.darts.count.value_or(static_cast<std::uint32_t>(std::clamp(fitting * each / fewer, 8192.0, 1e9)));
}

bool goesInHoles(const LayerRules& rules) {
    return rules.settle == Settle::Tight && rules.order == Order::LargestFirst && rules.radius.min < rules.radius.max;
}

} // namespace

MeanPiece::MeanPiece(const LayerRules& rules, std::span<const Piece> pieces, std::span<const double> shares) {
    const auto add = [&](double share, double own, double area, double reach) {
        measure += share * own;
        excluded += share * 2 * (own + reach * (rules.dimensions() == 3 ? area : std::numbers::pi * reach));
    };
    if (pieces.empty())
        add(1, rules.measureOf(1), 4 * std::numbers::pi, 1);
    for (std::size_t entry = 0; entry < pieces.size(); ++entry) {
        const PieceMesh& mesh = *pieces[entry].mesh;
        add(shares[entry], pieces[entry].measure, mesh.prepared->area, mesh.prepared->meanReach);
        if (shares[entry] > 0)
            girth = std::clamp<double>(3 * mesh.volume / mesh.prepared->area, 0.1, girth);
    }
}

DartPlan planPieces(const LayerRules& given, const MeanPiece& mean, int tries) {
    DartPlan plan{given, {}, {}, given.sizes.empty() ? DartKind::Plain : DartKind::Whole};
    LayerRules& rules = plan.rules;
    if (rules.settle == Settle::None) {
        const std::uint32_t darts = dartsForPieces(rules, mean, dartsToSaturate);
        plan.stages = coarseStages(rules, tries > 0 ? std::max(darts, 1U << 20) : darts);
        return plan;
    }
    if (goesInHoles(rules)) {
        plan.kind = DartKind::Whole;
        rules.order = Order::Random;
        rules.radius.variation = 0;
        rules.radius.min = rules.radius.field.active() != nullptr ? rules.radius.min : rules.radius.max;
    }
    // As many jam as exclude the room 5 times for spheres, and up to 11 for rods (Philipse, "The random contact
    // equation", 1996). A few darts exclude it about twice.
    const double jamming = rules.dimensions() == 3 ? std::min(0.72 * mean.excluded / mean.measure, 10.0)
                                                   : std::min(0.9 * mean.excluded / mean.measure, 8.0);
    const bool fillsUp = rules.settle == Settle::Tight || rules.count || rules.fill;
    const auto scale =
        static_cast<float>(std::pow((fillsUp ? 1.8 : 5.0) / jamming / std::pow(1.6, tries), 1.0 / rules.dimensions()));
    const float kept = std::min(scale, 0.95F);
    // Unless their sizes are given, all lose the same length, so that growing back buries no small one in a large one.
    plan.shrink = plan.kind == DartKind::Whole ? Shrink{kept, 0, kept}
                                               : Shrink{1, (1 - kept) * rules.radius.min / rules.grid.voxel, kept};
    rules.radius.fraction = rules.settle == Settle::Tight ? 1 : rules.radius.fraction;
    rules.fill = rules.fill.value_or(0.95F); // past which they could only be taken out again
    plan.stages = coarseStages(rules, dartsForPieces(rules, mean, 8 / std::pow(kept, 3)));
    return plan;
}

std::optional<DartPlan> planPiecesInHoles(const LayerRules& rules, const MeanPiece& mean) {
    if (!goesInHoles(rules))
        return std::nullopt;
    DartPlan plan{rules, coarseStages(rules, dartsForPieces(rules, mean, dartsToSaturate))};
    plan.rules.radius.fraction = 1;
    return plan;
}

} // namespace orbfill
