#include "packing/rigid/piece_annealing.hpp"

#include <algorithm>

namespace orbfill {
namespace {

// In girths. A wide swell rounds the pieces off, so that they slide past each other.
constexpr float firstSwell = 0.35F;
constexpr float lastSwell = 0.008F;
constexpr float growthPerRound = 0.12F;
constexpr float fallPerRound = 0.25F;

constexpr int jamRounds = 180;
constexpr int stepsPerRound = 10;
constexpr float inertia = 0.93F;

/// Contacts stay true over a distance that shrinks more slowly than the swell.
float strideAt(float swell) {
    return 1.3F * firstSwell * std::pow(swell / firstSwell, 0.6F);
}

ContactSearch searchAt(float swell, float girth, float grown) {
    return {.swell = swell * girth,
            .reach = (swell + 0.6F * strideAt(swell)) * girth,
            .slope = swell > 0.02F ? 0.6F : 0.8F,
            .tolerance = 0.3F * swell * girth,
            .grown = grown};
}

/// The share of their volume that is too much, if they overlap by more than is allowed.
double excessOf(const PieceSurvey& survey, float swell, double allowed) {
    return std::max(survey.pressure - allowed, 0.0) * swell;
}

/// A piece that falls freely then covers more than its stride.
void addWeight(RigidDrive& drive, float mostBorne) {
    drive.gravity = 1.5F * drive.stride * (1 - drive.inertia) / static_cast<float>(drive.steps);
    drive.mostBorne = mostBorne * drive.swell;
    drive.jostle /= 5;
}

} // namespace

PieceSurvey::PieceSurvey(std::span<const RigidStrain> strains) : alive(static_cast<std::uint32_t>(strains.size())) {
    constexpr std::uint32_t fewestContacts = 8; // that a piece counts as having
    double contacts = 0;
    for (const RigidStrain& strain : strains) {
        misfits += (strain.faults & (glsl::blamedForOverlap | glsl::blamedForCrossing)) != 0 ? 1 : 0;
        pressure += strain.squeeze / double{glsl::stepsPerSwell};
        contacts += std::max(strain.contacts, fewestContacts);
    }
    pressure /= std::max(contacts, 1.0);
}

ContactSearch PieceAnnealing::firstSearch() const {
    return searchAt(firstSwell, goal_.girth, 0);
}

std::optional<PieceRound> PieceAnnealing::next(const PieceSurvey& survey, float sinking) {
    for (; phase_ != Phase::Done && survey.alive > 0;
         phase_ = static_cast<Phase>(static_cast<int>(phase_) + 1), rounds_ = stalls_ = 0) {
        const std::optional<PieceRound> round = phase_ == Phase::Grow   ? grow(survey)
                                                : phase_ == Phase::Fall ? fall(sinking)
                                                : phase_ == Phase::Jam  ? jam(survey)
                                                                        : finish(survey);
        if (round) {
            ++rounds_;
            hasCulled_ = hasCulled_ || round->culled > 0;
            wasExact_ = round->next.isExact;
            return round;
        }
    }
    progress_ = 1;
    return std::nullopt;
}

PieceRound PieceAnnealing::roundAt(float swell, float nextSwell) const {
    return {.drive = {.steps = stepsPerRound,
                      .swell = swell * goal_.girth,
                      .stride = strideAt(swell) * goal_.girth,
                      .inertia = inertia,
                      .jostle = 0.02F * swell * goal_.girth,
                      .grown = grown_},
            .next = searchAt(nextSwell, goal_.girth, grown_)};
}

/// Pieces that began overlapped would lock through each other for good, so they grow by degrees.
std::optional<PieceRound> PieceAnnealing::grow(const PieceSurvey& survey) {
    constexpr double allowed = 0.67;
    constexpr int roundsAtFullSize = 5;
    stalls_ = grown_ >= 1 ? stalls_ + 1 : 0;
    if (stalls_ > roundsAtFullSize) {
        isLoose_ = !hasCulled_ && survey.pressure < 0.45;
        return std::nullopt;
    }
    const auto haste = static_cast<float>(std::clamp(1 - survey.pressure / allowed, 0.3, 1.0));
    grown_ = std::min(grown_ + haste * growthPerRound * goal_.girth / goal_.growth, 1.F);
    progress_ = 0.2 * grown_;
    PieceRound round = roundAt(firstSwell, firstSwell);
    round.culled = excessOf(survey, firstSwell, allowed);
    return round;
}

std::optional<PieceRound> PieceAnnealing::fall(float sinking) {
    const float stride = fallPerRound * goal_.girth;
    const float roundsToFloor = goal_.fallHeight / stride;
    const auto rounds = static_cast<float>(rounds_);
    stalls_ = sinking < 0.02F * stride ? stalls_ + 1 : 0;
    if (!falls() || stalls_ > 6 || rounds > 3 * roundsToFloor + 20)
        return std::nullopt;
    progress_ = 0.2 + 0.3 * std::tanh(rounds / roundsToFloor);
    PieceRound round = roundAt(firstSwell, firstSwell);
    round.drive.stride = stride;
    addWeight(round.drive, 1);
    return round;
}

/// The swell and the jostling fall together. Measured on cows, bricks and lentils: pieces that just jam in the end
/// overlap by a little over half the swell meanwhile. Any more is culled at once, while the rest can still close up.
std::optional<PieceRound> PieceAnnealing::jam(const PieceSurvey& survey) {
    if (rounds_ >= jamRounds)
        return std::nullopt;
    const auto swellAfter = [](int rounds) {
        return firstSwell * std::pow(lastSwell / firstSwell, std::pow(static_cast<float>(rounds) / jamRounds, 1.3F));
    };
    const double done = static_cast<double>(rounds_) / jamRounds;
    progress_ = std::lerp(falls() ? 0.5 : 0.2, 0.95, done);
    PieceRound round = roundAt(swellAfter(rounds_), swellAfter(rounds_ + 1));
    round.culled = 0.3 * excessOf(survey, swellAfter(rounds_), std::lerp(0.64, 0.5, done) + (falls() ? 0.25 : 0));
    if (falls())
        addWeight(round.drive, 0.6F);
    return round;
}

/// Whatever else has happened, this ends with no crossings.
std::optional<PieceRound> PieceAnnealing::finish(const PieceSurvey& survey) {
    constexpr int mostExactSurveys = 5;
    const ContactSearch exact{.swell = lastSwell * goal_.girth, .isExact = true};
    PieceRound round = roundAt(lastSwell, lastSwell);
    round.drive.jostle = 0;
    round.drive.stride /= 2;
    round.next.slope = 1;
    constexpr int roundsToRest = 20;
    if (falls() && rounds_ < roundsToRest) {
        round.drive.inertia = 0.8F;
        addWeight(round.drive, 0.5F);
        return round;
    }
    if (wasExact_) {
        if (survey.misfits == 0)
            return std::nullopt;
        fewestMisfits_ = UINT32_MAX;
        rounds_ = roundsToRest;
        if (++exactSurveys_ >= mostExactSurveys || survey.misfits <= survey.alive / 500)
            return PieceRound{.dropsMisfits = true, .next = exact};
        return PieceRound{.clearance = 0.003F, .next = round.next};
    }
    if (survey.misfits <= survey.alive / 1000 || rounds_ > 100)
        return PieceRound{.next = exact};
    // Once the misfits have failed to dwindle for some rounds on end, some have to go.
    const bool dwindles = survey.misfits <= 0.8 * fewestMisfits_;
    fewestMisfits_ = dwindles ? survey.misfits : fewestMisfits_;
    stalls_ = dwindles ? 0 : stalls_ + 1;
    round.culled = stalls_ % 4 == 3 ? (1 + survey.misfits / 50.0) / survey.alive : 0;
    return round;
}

} // namespace orbfill
