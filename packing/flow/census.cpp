#include "packing/flow/census.hpp"

namespace orbfill {

Census::Census(const LayerFlow& layer, const Roster& roster, std::span<const FlowOutcome> outcomes, double room)
    : layer_(layer), countsBySize_(std::max<std::size_t>(layer.mixedSizes.size(), 1)) {
    const LayerRules& rules = layer.plan.rules;
    if (rules.count)
        mostCount_ = *rules.count;
    else if (rules.settle == Settle::Gravity && !rules.fill) // or the pile would rise to the lid
        mostCount_ = roster.foundersIn(rules.index);
    if (rules.fill)
        mostMeasure_ = *rules.fill * room;
    if (mostCount_ == SIZE_MAX && !rules.fill && layer.mixedSizes.empty())
        return;

    const std::span<const Roster::Member> members = roster.members();
    std::vector<std::uint32_t> slots;
    for (std::uint32_t slot = 0; slot < outcomes.size(); ++slot)
        if (outcomes[slot].goal > 0 && members[slot].tag.layer == rules.index && members[slot].tag.seed != 0) {
            slots.push_back(slot);
            add(outcomes[slot].goal, members[slot].draw);
        }
    // Radii waver, which must not make the last few come and go.
    constexpr double leeway = 1.02;
    if (count_ <= mostCount_ && measure_ <= leeway * mostMeasure_)
        return;
    std::ranges::sort(slots, {}, [&](std::uint32_t slot) { return members[slot].dart; });
    for (; !slots.empty(); slots.pop_back()) {
        const double last = rules.measureOf(outcomes[slots.back()].goal * rules.grid.voxel);
        if (slots.size() <= mostCount_ && measure_ - last < mostMeasure_)
            break;
        measure_ -= last;
        endDart_ = members[slots.back()].dart;
    }
}

bool Census::wants(const FlowBody& embryo) const {
    if (layer_.mixedSizes.empty())
        return true;
    const std::size_t size = layer_.sizeDrawn(embryo.draw);
    const double share = layer_.mixedSizes[size].y - layer_.mixedSizes[size].x;
    return static_cast<double>(countsBySize_[size]) <= 1.02 * share * static_cast<double>(count_);
}

void Census::add(float radius, float draw) {
    const LayerRules& rules = layer_.plan.rules;
    ++count_;
    ++countsBySize_[layer_.sizeDrawn(draw)];
    measure_ += rules.measureOf(radius * rules.grid.voxel);
}

} // namespace orbfill
