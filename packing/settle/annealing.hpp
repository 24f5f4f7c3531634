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
    };

    Annealing() = default;
    explicit Annealing(const Goal& goal) : goal_(goal) {}

    /// The survey of the spheres as they begin.
    static Round first();

    /// None once they have settled, and none of them is a misfit.
    std::optional<Round> next(const Survey& survey);

    /// 0..1, roughly even in time.
    double progress() const { return progress_; }

private:
    enum class Phase { Part, Thin, Jam, Fall, Tap, Rest, Finish, Drop, Done };

    std::optional<Round> part();
    std::optional<Round> thin(const Survey& survey);
    std::optional<Round> jam(const Survey& survey);
    std::optional<Round> fall(const Survey& survey);
    std::optional<Round> tap();
    std::optional<Round> rest(const Survey& survey);
    std::optional<Round> finish(const Survey& survey);
    std::optional<Round> drop(const Survey& survey);
    std::optional<Round> inPhase(const Survey& survey);

    bool falls() const { return goal_.fallHeight > 0; }
    std::uint32_t cullIfStalled(const Survey& survey, int patience);

    Goal goal_;
    Phase phase_ = Phase::Part;
    int rounds_ = 0; ///< in this phase
    Drive drive_ = first().to;
    bool hasCulled_ = false;
    std::uint32_t fewestMisfits_ = 0;
    int stalls_ = 0;
    double progress_ = 0;
};

} // namespace orbfill
