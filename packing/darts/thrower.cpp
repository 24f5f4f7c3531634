#include "packing/darts/thrower.hpp"

#include "packing/darts/pace.hpp"
#include "packing/spheres/seed.hpp"
#include "shaders/darts/records.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <bit>

namespace orbfill {
namespace {

constexpr std::uint32_t mostDartsPerInvocation = 32;

std::uint32_t capacityFor(const CellLayout& finest) {
    return static_cast<std::uint32_t>(std::clamp<std::uint64_t>(finest.cells() / 2, 1 << 16, 1 << 22));
}

/// In a volume, a dart that lands inside the pin that has its seed dies by itself, as do all those of a top-up.
std::vector<std::uint32_t> takenSeedsOf(const Packing& pins, Place place) {
    std::vector<std::uint32_t> seeds;
    for (const Sphere& pin : pins.spheres)
        if (place != Place::Volume || glm::distance(pin.centre, seedCentre(pin.seed, pins.grid.extent)) > pin.radius)
            seeds.push_back(pin.seed);
    std::sort(seeds.begin(), seeds.end());
    return seeds;
}

} // namespace

std::uint64_t Thrower::bytesFor(const CellLayout& finest) {
    const std::uint32_t capacity = capacityFor(finest);
    return capacity * (sizeof(std::uint32_t) + sizeof(glsl::Pending) + sizeof(glsl::Landing)) +
           gpu::TeamQueue::bytesFor(capacity);
}

void Thrower::prepare(const RuleTrees& trees, const CellLayout& finest, const Packing& pins, const DartPlan& plan) {
    climbs_ = plan.kind == DartKind::Climbing;
    layer_ = plan.rules.index;
    const Place place = plan.rules.place;
    const auto load = [&](gpu::Program& program, gpu::ShaderSource source) {
        source.defines.emplace("CLIMBS", climbs_ ? "1" : "0");
        program.load(placedAs(place, finest.wraps, std::move(source)));
    };
    load(judge_, trees.source("darts/judge.comp.glsl"));
    load(claim_, {"darts/claim.comp.glsl"});
    load(commit_, {"darts/commit.comp.glsl"});
    if (climbs_)
        load(climb_, trees.source("darts/climb.comp.glsl"));
    // The clock may not cut a batch of climbers short, so in software they have to be few.
    capacity_ = climbs_ && gpu::device().software ? 1 << 14 : capacityFor(finest);
    candidates_.resize("the darts in flight", sizeof(std::uint32_t) * (capacity_ + 1));
    pending_.resize("the darts in flight", (climbs_                   ? sizeof(glsl::Climber)
                                            : place == Place::Surface ? sizeof(glsl::SurfaceDart)
                                                                      : sizeof(glsl::Pending)) *
                                               capacity_);
    landings_.resize("the darts in flight", sizeof(glsl::Landing) * (capacity_ + 1));
    queue_.reset(capacity_);
    const std::vector<std::uint32_t> taken = takenSeedsOf(pins, place);
    takenSeeds_.resize("the pins' seeds", sizeof(std::uint32_t) * taken.size());
    takenSeeds_.write(std::span(taken));
    judge_.bind("takenSeeds", takenSeeds_, gpu::Format::R32ui).set("takenSeedCount", static_cast<int>(taken.size()));
}

std::uint32_t Thrower::findCandidates(DartRange darts, const Board& board) {
    candidates_.fill(0, 0, sizeof(std::uint32_t));
    const bool sweeping = darts.count >= dartsPerPass;
    const std::uint32_t passes = (darts.first + (darts.count - 1)) / dartsPerPass - darts.first / dartsPerPass + 1;
    // Software wants many darts in each invocation, to share its set-up; a GPU wants many invocations.
    const std::uint32_t each = gpu::device().software ? mostDartsPerInvocation
                               : sweeping             ? std::min(std::bit_ceil(passes), mostDartsPerInvocation)
                                                      : 1;
    const std::uint32_t slices = std::max(each / std::bit_ceil(passes), 1U);
    gpu::Program& program = sweeping ? sweep_ : throw_;
    program.load(wrappedIf(board.layout().wraps, {"darts/throw.comp.glsl", {{"SWEEP", sweeping ? "true" : "false"}}}));
    board.bind(program);
    program.bind("Candidates", candidates_).set("candidateCapacity", capacity_);
    program.set("firstDart", darts.first).set("dartCount", darts.count).set("sweptPasses", passes);
    program.set("dartsPerInvocation", each).set("slicesPerInvocation", slices);
    program.run(sweeping ? glm::ivec3((passes - 1) / each + 1, dartsPerPass / slices, 1)
                         : glm::ivec3(1, (darts.count - 1) / each + 1, 1));
    return candidates_.readOne<std::uint32_t>();
}

std::optional<std::span<const float>> Thrower::resolve(DartRange darts, std::uint32_t candidates,
                                                       const RuleTrees& trees, Board& board) {
    if (candidates == 0)
        return std::span<const float>();
    landings_.fill(0, 0, sizeof(std::uint32_t));
    const auto bind = [&](gpu::Program& program) {
        board.bind(program);
        trees.bind(program);
        program.bind("PendingDarts", pending_).set("firstDart", darts.first);
    };
    bind(judge_);
    for (gpu::Program* pass : roundPasses())
        bind(*pass);
    commit_.bind("Landings", landings_).set("spheresBefore", board.spheres().count());
    queue_.bind(judge_);
    judge_.bind("Candidates", candidates_).set("dartCount", darts.count).run(candidates);
    runRounds(candidates);
    const auto count = landings_.readOne<std::uint32_t>();
    if (count == 0)
        return std::span<const float>();
    if (board.overflowed())
        return std::nullopt;
    return sorter_.sort(landings_, board.balls(), count, darts, board.spheres(), layer_);
}

std::vector<gpu::Program*> Thrower::roundPasses() {
    return climbs_ ? std::vector{&climb_, &claim_, &commit_} : std::vector{&claim_, &commit_};
}

void Thrower::runRounds(std::uint32_t candidates) {
    // Asking whether darts are left stalls a GPU for longer than an empty round takes.
    const std::uint32_t roundsPerLook = gpu::device().software ? 1 : 4;
    const std::vector<gpu::Program*> passes = roundPasses();
    for (std::uint32_t rounds = 0; rounds < candidates; rounds += roundsPerLook) {
        for (std::uint32_t round = 0; round < roundsPerLook; ++round)
            for (gpu::Program* pass : passes)
                queue_.run(*pass);
        for (gpu::Program* program : {&judge_, &climb_, &claim_, &commit_})
            program->checkLoops("the fields or the container take more steps for one dart",
                                "use fewer shapes or octaves");
        if (queue_.empty())
            return;
    }
    throw std::logic_error("a round of the packer resolved no dart");
}

} // namespace orbfill
