#pragma once

#include "packing/settle/round.hpp"

#include <optional>

namespace orbfill {

/// Decides each round of settling from the survey before it. Nothing here depends on the clock.
class Annealing {
public:
    struct Goal {
        bool beginsOverlapped = false; ///< the darts were shrunk
        bool keepsAll = false;         ///< they are just as many as were asked for
        float fallHeight = 0;          ///< in sizes of the least sphere; 0 without gravity
        bool mayGiveUp = false;
        bool mayCull = true;
        int looseEndings = 0; ///< of earlier tries
        int dimensions = 3;
        float firstScale = 1; ///< under 1, they are not yet grown
        float mostGrowth = 0; ///< of that scale, in a round
    };

    Annealing() = default;
    explicit Annealing(const Goal& goal) : goal_(goal), scale_(goal.firstScale) {}

    /// The survey of the spheres as they begin.
    static Round first();

    /// None once they have settled, and none of them is a misfit.
    std::optional<Round> next(const Survey& survey);

    /// Set if it has given up, as a mix jammed before it was grown or as the darts were too few to jam: about this
    /// many would fit for each that there is.
    std::optional<double> shareThatFits() const { return shareThatFits_; }

    /// Whether that was because they ordered themselves into less room than they had, and so would not touch.
    bool endedLoose() const { return endedLoose_; }

    /// 0..1, roughly even in time.
    double progress() const { return progress_; }

private:
    enum class Phase { Grow, Part, Thin, Jam, Fall, Tap, Rest, Finish, Drop, Done };

    std::optional<Round> grow(const Survey& survey);
    std::optional<Round> part();
    std::optional<Round> thin(const Survey& survey);
    std::optional<Round> jam(const Survey& survey);
    std::optional<Round> fall(const Survey& survey);
    std::optional<Round> tap();
    std::optional<Round> rest(const Survey& survey);
    std::optional<Round> finish(const Survey& survey);
    std::optional<Round> drop(const Survey& survey);
    std::optional<Round> inPhase(const Survey& survey);

    double pressureToSpare() const;
    bool falls() const { return goal_.fallHeight > 0; }
    std::uint32_t cullIfStalled(const Survey& survey, int patience);

    Goal goal_;
    float scale_ = 1;
    bool isTrial_ = false;
    bool endedLoose_ = false;
    std::optional<double> shareThatFits_;
    Phase phase_ = Phase::Grow;
    int rounds_ = 0; ///< in this phase
    Drive drive_ = first().to;
    bool hasCulled_ = false;
    std::uint32_t fewestMisfits_ = 0;
    int stalls_ = 0;
    double progress_ = 0;
};

} // namespace orbfill
