#include "packing/darts/refiner.hpp"

namespace orbfill {
namespace {

constexpr std::uint32_t partsPerCell = 64;

std::uint32_t cellsPerPiece() {
    return gpu::device().software ? 1 << 14 : 1 << 21;
}

} // namespace

void Refiner::prepare(const RuleTrees& trees, bool wraps) {
    rulesShutSpace_ = trees.shutSpace();
    anyOpen_.resize("a flag", sizeof(std::uint32_t));
    bySpheres_.load(wrappedIf(wraps, {"darts/shut_by_spheres.comp.glsl"}));
    if (rulesShutSpace_)
        byRules_.load(trees.source("darts/shut_by_rules.comp.glsl"));
}

void Refiner::restart() {
    rulesDoneByCell_ = rulesDoneByPart_ = !rulesShutSpace_;
    thrownAtLastPass_ = -1;
    passes_.clear();
    nextCell_ = 0;
    anyOpen_.fill(1);
}

bool Refiner::shutEverything() const {
    return anyOpen_.readOne<std::uint32_t>() == 0;
}

void Refiner::plan(const Board& board, double thrown, double next, double left) {
    // A pass over a box costs about as much as a few darts thrown at it, and a GPU's darts are the cheaper.
    const bool software = gpu::device().software;
    const auto cells = static_cast<double>(board.layout().cells());
    const double parts = cells * partsPerCell;
    const double soon = thrown + next;
    if (soon >= (software ? 0.5 : 8) * cells && left >= 4 * cells && thrown >= (software ? 2 : 6) * thrownAtLastPass_) {
        const bool finely = thrown > 0 && soon >= (software ? 2 : 16) * parts && left >= (software ? 4 : 32) * parts;
        passes_.push_back(finely ? Pass::SpheresFinely : Pass::Spheres);
        thrownAtLastPass_ = std::max(thrown, 1.0);
    }
    if (!rulesDoneByPart_ && soon >= 0.5 * parts && left >= 2 * parts) {
        passes_.push_back(Pass::RulesByPart);
        rulesDoneByPart_ = rulesDoneByCell_ = true;
    } else if (!rulesDoneByCell_ && soon >= 0.25 * cells && left >= 2 * cells) {
        passes_.push_front(Pass::RulesByCell);
        rulesDoneByCell_ = true;
    }
}

void Refiner::work(const Board& board, const RuleTrees& trees, const ContainerMap& container) {
    const Pass pass = passes_.front();
    const auto allCells = static_cast<std::uint32_t>(board.layout().cells());
    const std::uint32_t cells = std::min(allCells - nextCell_, cellsPerPiece());
    const bool usesRules = pass == Pass::RulesByCell || pass == Pass::RulesByPart;
    gpu::Program& program = usesRules ? byRules_ : bySpheres_;
    board.bind(program);
    program.set("firstCell", nextCell_).set("endCell", nextCell_ + cells);
    if (usesRules) {
        trees.bind(program);
        container.bind(program);
        shutByRules(pass == Pass::RulesByPart, cells);
    } else {
        if (nextCell_ == 0)
            anyOpen_.fill(0);
        program.bind("AnyOpen", anyOpen_).set("finely", pass == Pass::SpheresFinely).run(cells);
    }

    nextCell_ = (nextCell_ + cells) % allCells;
    if (nextCell_ == 0)
        passes_.pop_front();
}

void Refiner::shutByRules(bool byParts, std::uint32_t cells) {
    mixedCells_.reserve("the cells on a boundary", sizeof(std::uint32_t) * (cells + 1));
    mixedCells_.fill(0, 0, sizeof(std::uint32_t));
    byRules_.bind("MixedCells", mixedCells_).set("byParts", false).run(cells);
    if (byParts)
        byRules_.set("byParts", true).run(std::uint64_t{mixedCells_.readOne<std::uint32_t>()} * partsPerCell);
}

} // namespace orbfill
