#include "packing/packer/thrower.hpp"

#include "packing/packer/pace.hpp"

#include <algorithm>
#include <bit>

namespace orbfill {
namespace {

constexpr std::uint32_t mostDartsPerInvocation = 32;
constexpr std::uint64_t pendingBytes = 16;
constexpr std::uint64_t landingBytes = 12;

std::uint32_t capacityFor(const CellLayout& finest) {
    return static_cast<std::uint32_t>(std::clamp<std::uint64_t>(finest.cells() / 2, 1 << 16, 1 << 22));
}

} // namespace

std::uint64_t Thrower::bytesFor(const CellLayout& finest) {
    const std::uint32_t capacity = capacityFor(finest);
    return capacity * (sizeof(std::uint32_t) + pendingBytes + landingBytes) + gpu::TeamQueue::bytesFor(capacity);
}

void Thrower::prepare(const RuleTrees& trees, const CellLayout& finest) {
    judge_.load(trees.source("packer/judge.comp.glsl"));
    claim_.load({"packer/claim.comp.glsl"});
    commit_.load({"packer/commit.comp.glsl"});
    capacity_ = capacityFor(finest);
    candidates_.resize("the darts in flight", sizeof(std::uint32_t) * (capacity_ + 1));
    pending_.resize("the darts in flight", pendingBytes * capacity_);
    landings_.resize("the darts in flight", landingBytes * (capacity_ + 1));
    queue_.reset(capacity_);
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
    program.load({"packer/throw.comp.glsl", {{"SWEEP", sweeping ? "true" : "false"}}});
    board.bind(program);
    program.bind("Candidates", candidates_).set("candidateCapacity", capacity_);
    program.set("firstDart", darts.first).set("dartCount", darts.count).set("sweptPasses", passes);
    program.set("dartsPerInvocation", each).set("slicesPerInvocation", slices);
    program.run(sweeping ? glm::ivec3((passes - 1) / each + 1, dartsPerPass / slices, 1)
                         : glm::ivec3(1, (darts.count - 1) / each + 1, 1));
    return candidates_.readOne<std::uint32_t>();
}

std::span<const Sphere> Thrower::settle(DartRange darts, std::uint32_t candidates, const RuleTrees& trees, Board& board,
                                        std::uint32_t spheresBefore) {
    if (candidates == 0)
        return {};
    board.reserveBalls(spheresBefore, candidates);
    landings_.fill(0, 0, sizeof(std::uint32_t));
    for (gpu::Program* program : {&judge_, &claim_, &commit_}) {
        board.bind(*program);
        program->bind("PendingDarts", pending_);
    }
    commit_.bind("Landings", landings_).set("spheresBefore", spheresBefore);
    trees.bind(judge_);
    queue_.bind(judge_);
    judge_.bind("Candidates", candidates_).set("firstDart", darts.first).set("dartCount", darts.count).run(candidates);
    runRounds(candidates);
    return sorter_.sort(landings_, darts);
}

void Thrower::runRounds(std::uint32_t candidates) {
    // Asking whether darts are left stalls a GPU for longer than an empty round takes.
    const std::uint32_t roundsPerLook = gpu::device().software ? 1 : 4;
    for (std::uint32_t rounds = 0; rounds < candidates; rounds += roundsPerLook) {
        for (std::uint32_t round = 0; round < roundsPerLook; ++round) {
            queue_.run(claim_);
            queue_.run(commit_);
        }
        for (gpu::Program* program : {&judge_, &claim_, &commit_})
            program->checkLoops("the fields or the container take more steps for one dart",
                                "use fewer shapes or octaves");
        if (queue_.empty())
            return;
    }
    throw std::logic_error("a round of the packer settled no dart");
}

} // namespace orbfill
