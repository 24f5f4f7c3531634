#pragma once

#include "packing/scene/layers.hpp"
#include "shaders/rigid/records.hpp"

namespace orbfill {

/// Keeps a layer's pieces in their shares by kind and by size, as they come and go.
class Shares {
public:
    Shares() = default;
    /// The layer's kinds are numbered from `firstKind`.
    Shares(const LayerRules& rules, std::uint32_t firstKind);

    void add(const glsl::RigidBody& body, int count = 1);
    bool admits(const glsl::RigidBody& body) const;
    bool spares(const glsl::RigidBody& body) const;
    /// Whether a share would come nearer without it, and is too far off with it.
    bool isSurplus(const glsl::RigidBody& body) const;

    /// One division of the whole.
    struct Split {
        std::vector<double> wanted; ///< they sum to 1
        std::vector<double> counts;
        double total = 0;

        double excessOf(std::size_t part) const { return counts[part] - wanted[part] * total; }
        /// The chances, each with those before it, at which darts would make up for what is lacking.
        std::vector<float> chances() const;
    };
    Split kinds;
    Split sizes;

private:
    std::uint32_t entryOf(const glsl::RigidBody& body) const {
        return body.kind == glsl::noPiece ? 0 : body.kind - firstKind_;
    }
    double slack() const { return 0.003 * kinds.total + 1e-6; }

    std::uint32_t firstKind_ = 0;
};

} // namespace orbfill
