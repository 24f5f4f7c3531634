#pragma once

#include "packing/flow/roster.hpp"

namespace orbfill {

/// Holds a flowing layer to its count, its fill and the shares of its sizes.
class Census {
public:
    /// Counts those that are not dying. `room` is the container's volume or area, which only a fill needs.
    Census(const LayerFlow& layer, const Roster& roster, std::span<const FlowOutcome> outcomes, double room);

    bool hasRoom() const { return count_ < mostCount_ && measure_ < mostMeasure_; }
    bool wants(const FlowBody& embryo) const;
    void add(float radius, float draw);

    /// The spheres of this dart and later ones are too many.
    std::uint32_t endDart() const { return endDart_; }

private:
    const LayerFlow& layer_;
    std::size_t mostCount_ = SIZE_MAX;
    double mostMeasure_ = INFINITY;
    std::size_t count_ = 0;
    double measure_ = 0;
    std::vector<std::size_t> countsBySize_;
    std::uint32_t endDart_ = DartBudget::all;
};

} // namespace orbfill
