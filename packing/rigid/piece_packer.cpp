#include "packing/rigid/piece_packer.hpp"

#include "packing/base/thousands.hpp"
#include "packing/gpu/context.hpp"
#include "packing/spheres/seed.hpp"

#include <algorithm>
#include <numeric>

namespace orbfill {
namespace {

constexpr double dartsProgress = 0.1; ///< of a layer that settles

Error tooManyBodies() {
    return Error("{}: more would fit than the limit of {} pieces and spheres among them; raise it, or set {}",
                 KeyPath("radius.min"), withThousands(PiecePacker::maxBodies), KeyPath("count"));
}

} // namespace

void PiecePacker::start(const LayerRules& rules, const Packing& given) {
    rules_ = rules;
    given_ = given;
    firstKind_ = static_cast<std::uint32_t>(given.pieces.size());
    given_.pieces = store_.piecesWith(rules, given.pieces, assets_.progress());
    given_.poses.resize(given.spheres.size());
    passes_ = 0;
    mean_.emplace(rules, std::span(given_.pieces).subspan(firstKind_), Shares(rules, firstKind_).kinds.wanted);
    checkRules();
    holes_ = planPiecesInHoles(rules, *mean_);
    tries_ = 0;
    beginDarts(planPieces(rules, *mean_, tries_));
}

void PiecePacker::checkRules() const {
    const double fitting =
        container_.measure() / (mean_->excluded * std::pow(rules_.radius.max + rules_.gap / 2, rules_.dimensions()));
    const double asked = std::min<double>(rules_.count.value_or(UINT32_MAX), 2 * fitting * rules_.fill.value_or(1));
    if (asked + static_cast<double>(given_.spheres.size()) > maxBodies && rules_.mask.field.active() == nullptr)
        throw tooManyBodies();
    double largest = rules_.radius.max;
    for (const Sphere& sphere : given_.spheres)
        largest = std::max(largest, sphere.radius * rules_.grid.voxel);
    // Only the nearest copy of a neighbour is met.
    const double shortest = 2 * (largest + rules_.radius.max + rules_.gap);
    for (int axis = 0; axis < 3; ++axis)
        if (rules_.wrap[axis] && rules_.size[axis] < shortest)
            throw Error("{}: with pieces the block must be at least {:.4g} long where it wraps; enlarge {} or lower {}",
                        KeyPath("wrap"), shortest, KeyPath("size"), KeyPath("radius.max"));
}

/// Starts over from the given spheres and pieces.
void PiecePacker::beginDarts(DartPlan plan) {
    plan_ = std::move(plan);
    plan_.mayBeBuried = container_.hasBuriedParts();
    const glm::vec2 radii = glm::vec2(rules_.radius.min, rules_.radius.max) / rules_.grid.voxel;
    bodies_.prepare(
        plan_, given_,
        {0.99F * std::min(plan_.shrink.thrown(plan_.rules.radius.min / rules_.grid.voxel), radii.x), 1.01F * radii.y},
        assets_);
    placed_.clear();
    dartsMetGoal_ = false;
    shares_ = Shares(rules_, firstKind_);
    annealing_.reset();
    isInHoles_ = false;
    firstDart_ = 0;
    batch_ = 64;
    status_ = {.layer = rules_.index, .dartBudget = plan_.darts()};
    givenSeeds_.clear();
    for (std::size_t index = 0; index < given_.spheres.size(); ++index) {
        const Sphere& sphere = given_.spheres[index];
        givenSeeds_.insert(sphere.seed);
        if (sphere.layer == rules_.index) {
            ++status_.spheres;
            status_.fill +=
                container_.fillOf(rules_.measureOf(sphere.radius * rules_.grid.voxel, given_.pieceAt(index)));
        }
    }
}

bool PiecePacker::advance() {
    const std::uint32_t thrown = status_.darts - firstDart_;
    if (annealing_)
        settle();
    else if (thrown < plan_.darts() && !reaches(plan_.rules))
        throwBatch(*std::ranges::upper_bound(plan_.stages, thrown, {}, &DartStage::endDart));
    else
        endDarts();
    return status_.stop == Stop::NotYet;
}

void PiecePacker::aim(gpu::Program& program, const DartStage& stage) const {
    const DartRules rules(plan_, stage);
    rules.bind(program);
    std::vector<glm::vec4> kinds;
    for (std::uint32_t entry = 0; const float chance : shares_.kinds.chances()) {
        kinds.push_back(rules_.pieces.empty() ? glm::vec4(1, glsl::noPiece, 0, 0)
                                              : glm::vec4(chance, firstKind_ + entry, rules_.pieces[entry].up, 0));
        ++entry;
    }
    std::vector<glm::vec4> sizes;
    for (const std::vector<float> chances = shares_.sizes.chances(); const Size& size : rules_.sizes)
        sizes.emplace_back(chances[sizes.size()], size.least() / rules_.grid.voxel, size.most() / rules_.grid.voxel, 0);
    program.set("kindChances", kinds).set("kindCount", static_cast<int>(kinds.size()));
    program.set("sizeCount", static_cast<int>(sizes.size()));
    sizes.resize(glsl::mostSizes);
    program.set("sizeChances", sizes).set("surfaceShell", 0.5F * rules.landingRadius);
}

/// A dart lands unless it meets a piece that has landed, or an earlier dart of its batch.
void PiecePacker::throwBatch(const DartStage& stage) {
    const auto count = static_cast<std::uint32_t>(std::min<double>(batch_, firstDart_ + stage.endDart - status_.darts));
    std::vector<RigidBody> darts =
        bodies_.throwDarts(status_.darts, count, [&](gpu::Program& program) { aim(program, stage); });
    status_.darts += count;
    // Those that land with ease must not crowd out those that are needed.
    std::vector<RigidBody> candidates;
    for (Shares hoped = shares_; const RigidBody& dart : darts)
        if (hoped.admits(dart) && !givenSeeds_.contains(seedOfDart(dart.dart, rules_.seed)))
            hoped.add(candidates.emplace_back(dart));

    const std::uint32_t before = bodies_.count();
    const std::size_t placedBefore = placed_.size();
    if (!candidates.empty()) {
        bodies_.replaceAfter(before, candidates);
        const bool isFullSize = plan_.shrink == Shrink();
        const std::vector<RigidStrain> strains =
            bodies_.survey({.grown = isFullSize ? 1.F : 0.F, .isExact = isFullSize});
        for (std::size_t index = 0; index < candidates.size() && !reaches(plan_.rules); ++index)
            if ((strains[index].faults & (glsl::blamedForOverlap | glsl::blamedForCrossing)) == 0 &&
                shares_.admits(candidates[index]))
                tally(placed_.emplace_back(candidates[index]), 1);
        bodies_.replaceAfter(before, std::span(placed_).subspan(placedBefore));
        bodies_.fixAll();
    }
    if (bodies_.count() > maxBodies)
        throw tooManyBodies();

    // Too many in a batch would mostly meet each other.
    const double wanted = 16 + 0.4 * static_cast<double>(placed_.size());
    const double most = gpu::device().software ? 1 << 13 : 1 << 20;
    batch_ = std::clamp(
        batch_ * std::clamp(wanted / (static_cast<double>(16 * candidates.size() + darts.size()) / 16 + 1), 0.25, 2.0),
        64.0, most);
    const double done = std::sqrt(static_cast<double>(status_.darts - firstDart_) / plan_.darts());
    status_.progress =
        isInHoles_ ? std::lerp(0.5, 1, done) : done * (rules_.settle == Settle::None ? 1 : dartsProgress);
}

void PiecePacker::endDarts() {
    if (placed_.empty() && rules_.settle == Settle::None && tries_ == 0 && !rules_.darts.count && !reaches(rules_))
        return beginDarts(planPieces(rules_, mean_.value(), ++tries_)); // one that only just fits is seldom hit
    if (rules_.settle == Settle::None || isInHoles_)
        return finish();
    if (placed_.empty())
        return endSettling();
    dartsMetGoal_ = reaches(rules_);
    float least = placed_.front().fullRadius;
    float growth = 1e-6F;
    double sum = 0;
    for (const RigidBody& body : placed_) {
        least = std::min(least, body.fullRadius);
        growth = std::max(growth, body.fullRadius - body.thrownRadius);
        sum += body.fullRadius;
    }
    const double radius = std::min(sum / static_cast<double>(placed_.size()), 1.5 * least);
    annealing_.emplace(
        PieceAnnealing::Goal{.girth = static_cast<float>(mean_->girth * radius),
                             .growth = growth + (1 - plan_.shrink.gapScale) * rules_.gap / 2 / rules_.grid.voxel,
                             .fallHeight = rules_.settle == Settle::Gravity ? rules_.size.y / rules_.grid.voxel : 0});
    search_ = annealing_->firstSearch();
    sinking_ = 0;
    owed_ = 0;
    bodies_.replaceAfter(static_cast<std::uint32_t>(given_.spheres.size()), placed_);
}

void PiecePacker::settle() {
    const std::vector<RigidStrain> strains = bodies_.survey(search_);
    const std::optional<PieceRound> round = annealing_.value().next(PieceSurvey(strains), sinking_);
    if (annealing_->isLoose() && rules_.settle == Settle::Tight && !reaches(plan_.rules) && passes_ == 0 &&
        tries_ < 2 && !rules_.darts.count)
        return beginDarts(planPieces(rules_, *mean_, ++tries_));
    if (!round)
        return endSettling();
    if (round->drive.steps > 0) {
        bodies_.drive(round->drive);
        const std::vector<RigidBody> before = std::exchange(placed_, bodies_.moving());
        const auto sunk = [](const RigidBody& from, const RigidBody& to) { return double{from.ball.y} - to.ball.y; };
        sinking_ = static_cast<float>(
            std::inner_product(before.begin(), before.end(), placed_.begin(), 0.0, std::plus(), sunk) /
            static_cast<double>(before.size()));
    }
    if (round->culled > 0 || round->dropsMisfits || round->clearance > 0)
        cull(*round, strains);
    search_ = round->next;
    status_.progress = std::lerp(dartsProgress, holes_ ? 0.5 : 1, annealing_->progress());
}

void PiecePacker::cull(const PieceRound& round, std::span<const RigidStrain> strains) {
    const auto has = [&](std::size_t index, std::uint32_t faults) { return (strains[index].faults & faults) != 0; };
    std::vector<std::pair<double, std::size_t>> ranked;
    double whole = 0;
    for (std::size_t index = 0; index < placed_.size(); ++index) {
        RigidBody& body = placed_[index];
        whole += measureOf(body);
        body.clearance += has(index, glsl::crossesFault) ? round.clearance * body.fullRadius : 0;
        // A large one would leave a cave.
        const double urgency = static_cast<float>(strains[index].squeeze) / (body.fullRadius * body.fullRadius);
        if (has(index, glsl::blamedForOverlap | glsl::blamedForCrossing))
            ranked.emplace_back(-urgency, index);
    }
    std::ranges::sort(ranked);
    owed_ = round.culled > 0 ? owed_ + round.culled * whole : 0;
    for (const auto& [urgency, index] : ranked)
        if (RigidBody& body = placed_[index];
            round.dropsMisfits || (owed_ > 0.5 * measureOf(body) && shares_.spares(body))) {
            owed_ -= measureOf(body);
            tally(body, -1);
            body.fullRadius = 0;
        }
    owed_ = std::min(owed_, whole / static_cast<double>(placed_.size()));
    std::erase_if(placed_, [](const RigidBody& body) { return body.fullRadius == 0; });
    bodies_.replaceAfter(static_cast<std::uint32_t>(given_.spheres.size()), placed_);
}

void PiecePacker::endSettling() {
    annealing_.reset();
    for (std::size_t index = placed_.size(); index-- > 0;)
        if (shares_.isSurplus(placed_[index])) {
            tally(placed_[index], -1);
            placed_[index].fullRadius = 0;
        }
    std::erase_if(placed_, [](const RigidBody& body) { return body.fullRadius == 0; });
    // Thin pieces get caught in each other and have to go, though there may be room for them. Others take their place.
    constexpr int mostPasses = 4;
    if (!holes_ && !reaches(rules_) && dartsMetGoal_ && !placed_.empty() && ++passes_ < mostPasses) {
        given_ = packing();
        return beginDarts(planPieces(rules_, mean_.value(), tries_));
    }
    if (!holes_)
        return finish();
    bodies_.replaceAfter(static_cast<std::uint32_t>(given_.spheres.size()), placed_);
    bodies_.fixAll();
    plan_ = *holes_;
    plan_.mayBeBuried = container_.hasBuriedParts();
    isInHoles_ = true;
    firstDart_ = status_.darts;
    status_.dartBudget = firstDart_ + plan_.darts();
    batch_ = 64;
}

void PiecePacker::finish() {
    status_.progress = 1;
    status_.stop = rules_.count && status_.spheres >= *rules_.count       ? Stop::CountReached
                   : reaches(rules_)                                      ? Stop::FillReached
                   : placed_.empty() && status_.darts > 0 && passes_ == 0 ? Stop::NothingFits
                   : rules_.settle == Settle::None                        ? Stop::DartsThrown
                                                                          : Stop::Settled;
    // The shares keep all as few as one that finds no place.
    if (reaches(rules_) || status_.darts == 0 || passes_ > 0 || status_.fill > 0.05 ||
        placed_.size() > 2 * (rules_.pieces.size() + rules_.sizes.size()))
        return;
    for (std::size_t size = rules_.sizes.size(); size-- > 0 && !placed_.empty();)
        if (shares_.sizes.counts[size] == 0 && shares_.sizes.wanted[size] > 0)
            throw Error("{}: a radius of {} fits nowhere; lower it, or give it no share", KeyPath("sizes")[size],
                        rules_.sizes[size].least());
    for (std::size_t entry = 0; entry < rules_.pieces.size(); ++entry)
        if (shares_.kinds.counts[entry] == 0 && shares_.kinds.wanted[entry] > 0)
            throw Error("{}: {} fits nowhere at a radius of {}; lower {}, or make more room", KeyPath("pieces")[entry],
                        given_.pieces[firstKind_ + entry].mesh->name, rules_.radius.min, KeyPath("radius.min"));
}

void PiecePacker::tally(const RigidBody& body, int count) {
    shares_.add(body, count);
    status_.spheres += count;
    status_.fill += count * container_.fillOf(measureOf(body));
}

/// At its full size, in world units.
double PiecePacker::measureOf(const RigidBody& body) const {
    return rules_.measureOf(double{body.fullRadius} * rules_.grid.voxel,
                            body.kind == glsl::noPiece ? nullptr : &given_.pieces[body.kind]);
}

bool PiecePacker::reaches(const Population& goal) const {
    return (goal.count && status_.spheres >= *goal.count) || (goal.fill && status_.fill >= *goal.fill);
}

Packing PiecePacker::packing() const {
    Packing all = given_;
    all.mayCross = status_.stop == Stop::NotYet && plan_.shrink != Shrink();
    for (const RigidBody& body : placed_) {
        // Rounding must not move the ends of the range: equal pieces stay exactly as given.
        const Size range =
            rules_.sizes.empty() ? Size{{}, rules_.radius.min, rules_.radius.max} : rules_.sizes[body.size];
        double radius = body.ball.w;
        for (const double end : {double{range.least()} / rules_.grid.voxel, double{range.most()} / rules_.grid.voxel})
            radius = std::abs(radius / end - 1) < 1e-6 ? end : radius;
        all.spheres.push_back({glm::dvec3(body.ball), radius, seedOfDart(body.dart, rules_.seed), rules_.index});
        all.poses.push_back(body.kind == glsl::noPiece ? Pose() : Pose{body.turn, body.kind});
    }
    return all;
}

} // namespace orbfill
