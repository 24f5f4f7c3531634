#pragma once

#include "packing/rigid/rigid_bodies.hpp"

namespace orbfill {

/// What a survey found of all the moving pieces.
struct PieceSurvey {
    explicit PieceSurvey(std::span<const RigidStrain> strains);

    std::uint32_t alive = 0;
    std::uint32_t misfits = 0; ///< they are blamed for an overlap or a crossing
    double pressure = 0;       ///< the mean overlap of the contacts when swollen, over the swell
};

/// What follows a survey: the pieces are driven, some are taken out, and then comes the next.
struct PieceRound {
    RigidDrive drive;
    double culled = 0; ///< the share of the most squeezed that go, by volume
    bool dropsMisfits = false;
    float clearance = 0; ///< that a piece gains if it crosses another, over its radius
    ContactSearch next;
};

/// Decides each round of settling pieces. Nothing here depends on the clock.
class PieceAnnealing {
public:
    /// Lengths are in voxels.
    struct Goal {
        float girth = 1;      ///< that all others are measured in
        float growth = 0;     ///< of the piece that has most to grow
        float fallHeight = 0; ///< 0 without gravity
    };

    PieceAnnealing() = default;
    explicit PieceAnnealing(const Goal& goal) : goal_(goal) {}

    ContactSearch firstSearch() const;

    /// None once they have settled, and the triangles of none cross. `sinking` is how far they sank in the last round,
    /// on average.
    std::optional<PieceRound> next(const PieceSurvey& survey, float sinking);

    /// Whether they have grown to their full size with room to spare.
    bool isLoose() const { return isLoose_; }
    double progress() const { return progress_; }

private:
    enum class Phase { Grow, Fall, Jam, Finish, Done };

    std::optional<PieceRound> grow(const PieceSurvey& survey);
    std::optional<PieceRound> fall(float sinking);
    std::optional<PieceRound> jam(const PieceSurvey& survey);
    std::optional<PieceRound> finish(const PieceSurvey& survey);
    PieceRound roundAt(float swell, float nextSwell) const;
    bool falls() const { return goal_.fallHeight > 0; }

    Goal goal_;
    Phase phase_ = Phase::Grow;
    int rounds_ = 0; ///< in this phase
    float grown_ = 0;
    bool hasCulled_ = false;
    bool isLoose_ = false;
    bool wasExact_ = false;
    int exactSurveys_ = 0;
    int stalls_ = 0;
    std::uint32_t fewestMisfits_ = UINT32_MAX;
    double progress_ = 0;
};

} // namespace orbfill
