#include "packing/settle/annealing.hpp"

#include <algorithm>
#include <cmath>

namespace orbfill {
namespace {

constexpr float firstSwell = 0.08F;
constexpr int stepsPerRound = 32;
constexpr int jamRounds = 20;
constexpr int tapRounds = 12;
constexpr int mostRestRounds = 40; // after which a few spheres that still rattle are left as they are

/// Below this swell, spheres that still push each other touch by the audit's measure.
constexpr float touchingSwell = 0.01F;

constexpr Drive parting{firstSwell, 2 * firstSwell};
constexpr Drive falling{.swell = 0.01F, .speedLimit = 0.12F, .gravity = 0.004F, .mostBorne = 0.1F};
constexpr Drive resting{.swell = 0.006F, .speedLimit = 0.01F, .gravity = 1e-4F, .mostBorne = 3e-4F};

float geometric(float from, float to, double share) {
    return from * static_cast<float>(std::pow(to / from, share));
}

/// A round in which much moves far, so it is short and damped.
Round partingRound(std::uint32_t culled) {
    return {.culled = culled, .steps = 10, .from = parting, .to = parting, .inertia = 0.8F};
}

std::uint32_t shareOf(const Survey& survey, double share) {
    return static_cast<std::uint32_t>(survey.alive * std::max(share, 0.0));
}

} // namespace

Round Annealing::first() {
    return {.from = parting, .to = parting};
}

std::optional<Round> Annealing::next(const Survey& survey) {
    while (phase_ != Phase::Done && !shareThatFits_) {
        if (const std::optional<Round> round = inPhase(survey)) {
            if (round->culled > 0 && !goal_.mayCull) {
                shareThatFits_ = 0.988;
                break;
            }
            ++rounds_;
            drive_ = round->to;
            hasCulled_ = hasCulled_ || round->culled > 0;
            return round;
        }
        phase_ = static_cast<Phase>(static_cast<int>(phase_) + 1);
        rounds_ = stalls_ = 0;
        fewestMisfits_ = UINT32_MAX;
    }
    progress_ = 1;
    return std::nullopt;
}

/// None if the phase is over.
std::optional<Round> Annealing::inPhase(const Survey& survey) {
    switch (phase_) {
    case Phase::Grow:
        return grow(survey);
    case Phase::Part:
        return part();
    case Phase::Thin:
        return thin(survey);
    case Phase::Jam:
        return jam(survey);
    case Phase::Fall:
        return fall(survey);
    case Phase::Tap:
        return tap();
    case Phase::Rest:
        return rest(survey);
    case Phase::Finish:
        return finish(survey);
    default:
        return drop(survey);
    }
}

/// Spheres on a surface or a plane order themselves as they cool, and so make room for more. Between some walls others
/// do too.
double Annealing::pressureToSpare() const {
    return (goal_.dimensions == 2 ? 0.35 : 0) + 0.4 * goal_.looseEndings;
}

/// A mix of sizes grows by degrees, or the large would bury the small. If it jams before it is grown, the jam is only
/// a trial, in which the scale gives way: culling would not keep its shares.
std::optional<Round> Annealing::grow(const Survey& survey) {
    if (scale_ >= 1)
        return std::nullopt;
    const double slack = 1 - survey.pressure / (0.7 + pressureToSpare());
    stalls_ = slack > 0 ? 0 : stalls_ + 1;
    constexpr int patience = 3;
    isTrial_ = stalls_ == patience && goal_.mayGiveUp;
    if (isTrial_)
        return std::nullopt;
    if (stalls_ == 0 || stalls_ >= patience)
        scale_ = std::min(scale_ + goal_.mostGrowth * static_cast<float>(std::max(slack, 0.15)), 1.0F);
    Round round = partingRound(0);
    round.grownTo = scale_;
    return round;
}

/// The darts have just grown into each other.
std::optional<Round> Annealing::part() {
    return goal_.beginsOverlapped && rounds_ < 3 ? std::optional(partingRound(0)) : std::nullopt;
}

/// Takes out those that are plainly too many, or gives up if they are plainly too few.
std::optional<Round> Annealing::thin(const Survey& survey) {
    const double excess = (survey.pressure - 0.87 - pressureToSpare()) * firstSwell / 0.9;
    if (goal_.mayGiveUp && goal_.firstScale == 1 && rounds_ == 0 && excess < -0.008)
        shareThatFits_ = 1.03 - 3.0 * excess;
    if (!goal_.beginsOverlapped || isTrial_ || excess * survey.alive < 0.1 || excess < 0.01 || rounds_ > 100)
        return std::nullopt;
    return partingRound(std::max(shareOf(survey, 0.7 * excess), 1U));
}

/// The swell and the temperature fall together, slowly at first. Measured: spheres that just jam in the end have a
/// pressure that falls along a line meanwhile, in most sizes and walls. Any more than that is culled at once,
/// while the rest still move enough to close the gaps.
std::optional<Round> Annealing::jam(const Survey& survey) {
    const double done = static_cast<double>(rounds_) / jamRounds;
    const bool isLoose = rounds_ == 0 && !isTrial_ && survey.pressure < (falls() ? 0.6 : 0.1);
    const bool isOver = done >= 1 || (drive_.swell < touchingSwell && survey.misfits == 0 && !isTrial_);
    if (isOver && isTrial_) // the scale lags behind a little
        shareThatFits_ = 0.993 * std::pow(scale_, goal_.dimensions);
    constexpr std::uint32_t fewestThatJam = 100;
    endedLoose_ = goal_.mayGiveUp && goal_.firstScale == 1 && !falls() && goal_.looseEndings < 2 &&
                  survey.alive > fewestThatJam && survey.pressure < 0.2 && done <= 0.8;
    if (endedLoose_)
        shareThatFits_ = 1.04;
    if (!goal_.beginsOverlapped || isLoose || isOver || endedLoose_)
        return std::nullopt;
    progress_ = (falls() ? 0.3 : 0.9) * done;
    const double excess =
        (survey.pressure - (0.82 - 0.62 * done) - pressureToSpare() * std::lerp(1, 0.7, done)) * drive_.swell / 0.8;
    const float swell = geometric(firstSwell, 0.004F, std::pow((rounds_ + 1.0) / jamRounds, 2.0));
    const float givenWay = std::clamp(0.4F * static_cast<float>(excess), -goal_.mostGrowth, goal_.mostGrowth);
    scale_ = isTrial_ ? std::min(scale_ * (1 - givenWay), 1.0F) : scale_;
    return Round{.culled = rounds_ > 0 && !isTrial_ ? shareOf(survey, excess) : 0,
                 .steps = stepsPerRound,
                 .from = {drive_.swell, drive_.swell},
                 .to = {swell, swell},
                 .grownTo = isTrial_ ? std::optional(scale_) : std::nullopt,
                 .skin = std::lerp(Round::leastSkin, 0.7F, std::sqrt(swell / firstSwell))};
}

std::optional<Round> Annealing::fall(const Survey& survey) {
    constexpr int steps = 8;
    const float roundsToFloor = goal_.fallHeight / (steps * falling.speedLimit);
    const auto rounds = static_cast<float>(rounds_);
    if (!falls() || (rounds_ > 8 && survey.moving <= survey.alive / 1000) || rounds > 1.5F * roundsToFloor + 16)
        return std::nullopt;
    progress_ = std::max(progress_, 0.7 * std::tanh(2 * rounds / roundsToFloor));
    return Round{.steps = steps, .from = falling, .to = falling, .skin = 1, .movingSpeed = 0.6F * falling.speedLimit};
}

/// Shakes the pile ever more gently, while its weight fades.
std::optional<Round> Annealing::tap() {
    if (!falls() || rounds_ >= tapRounds)
        return std::nullopt;
    progress_ = 0.7 + 0.2 * rounds_ / tapRounds;
    const auto driveAfter = [](double rounds) {
        const double done = rounds / tapRounds;
        const float swell = geometric(firstSwell, resting.swell, done);
        return Drive{swell, std::max(swell, resting.speedLimit), geometric(falling.gravity, resting.gravity, done),
                     geometric(falling.mostBorne, resting.mostBorne, done)};
    };
    return Round{.steps = stepsPerRound, .from = driveAfter(rounds_), .to = driveAfter(rounds_ + 1)};
}

std::optional<Round> Annealing::rest(const Survey& survey) {
    const bool isStill = survey.moving <= survey.alive / 10000 || rounds_ >= mostRestRounds;
    if (!falls() || (isStill && survey.misfits == 0) || rounds_ >= 100)
        return std::nullopt;
    // The pile is made lighter until it bears itself without overlaps.
    Drive drive = drive_;
    drive.looseGravity = rounds_ < mostRestRounds ? 2e-4F : 0;
    const bool isLightest = rounds_ >= mostRestRounds + 8;
    if (survey.misfits > 0)
        drive.mostBorne *= 0.85F;
    return Round{.culled = isLightest ? cullIfStalled(survey, 8) : 0,
                 .steps = stepsPerRound,
                 .from = drive_,
                 .to = drive,
                 .skin = 0.5F,
                 .mostClearance = std::clamp(0.001F * static_cast<float>(rounds_ - 8), 0.0F, 0.025F),
                 .movingSpeed = 0.001F};
}

/// As the swell goes, the gaps that it kept give the last overlaps room. A few misfits are not worth waiting for.
std::optional<Round> Annealing::finish(const Survey& survey) {
    const std::uint32_t fewEnough = goal_.keepsAll && !hasCulled_ ? 0 : survey.alive / 1000;
    if (falls() || survey.misfits <= fewEnough || rounds_ >= 60)
        return std::nullopt;
    const float swell = std::max(0.6F * drive_.swell, 0.001F);
    return Round{.culled = cullIfStalled(survey, fewEnough == 0 ? 4 : 1),
                 .steps = stepsPerRound,
                 .from = {drive_.swell, std::max(drive_.swell, 0.004F)},
                 .to = {swell, std::max(swell, 0.004F)},
                 .inertia = 0.96F,
                 .skin = 0.4F};
}

/// Whatever else has happened, this ends with no overlaps.
std::optional<Round> Annealing::drop(const Survey& survey) {
    if (survey.misfits == 0)
        return std::nullopt;
    return Round{.culled = rounds_ > 0 ? survey.misfits : 0,
                 .from = drive_,
                 .to = drive_,
                 .skin = Round::leastSkin,
                 .mostTrim = 1e9};
}

/// Once the misfits have failed to dwindle for some rounds on end, some have to go.
std::uint32_t Annealing::cullIfStalled(const Survey& survey, int patience) {
    const bool dwindles = survey.misfits <= 0.8 * fewestMisfits_;
    if (dwindles || survey.misfits == 0) {
        fewestMisfits_ = survey.misfits;
        stalls_ = 0;
    } else if (++stalls_ >= patience) {
        fewestMisfits_ = survey.misfits;
        stalls_ = 0;
        return 1 + survey.misfits / 50;
    }
    return 0;
}

} // namespace orbfill
