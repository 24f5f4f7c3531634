#include "packing/flow/flow_bodies.hpp"

#include "packing/darts/pace.hpp"
#include "packing/gpu/listing.hpp"
#include "shaders/settle/records.hpp"

namespace orbfill {
namespace {

constexpr std::string_view purpose = "the flowing spheres";
constexpr int stepsPerTick = 12;

/// As flow/carry.glsl has them.
std::array<glm::vec4, 3 * glsl::mostCarriers + 1> rowsOf(const Carry& carry) {
    std::array<glm::vec4, 3 * glsl::mostCarriers + 1> rows{};
    for (std::size_t row = 0; row < 3 * carry.matrices.size(); ++row)
        rows[row] = glm::transpose(carry.matrices[row / 3])[static_cast<int>(row % 3)];
    rows.back().x = static_cast<float>(carry.scale);
    return rows;
}

/// One stride in a frame would be a fall through syrup, and a jam is pushed along whole by a wall that outruns that.
int ticksFor(const FlowingLayer& layer) {
    return layer.now.way.gravity > 0 || (layer.now.way.isTight != 0 && layer.wallsMove) ? 4 : 1;
}

void checkFlowLoops(gpu::Program& program) {
    program.checkLoops("one flowing sphere takes more steps", "use fewer shapes or octaves");
}

} // namespace

void FlowBodies::board(std::uint32_t arrivals, const LayerRules& layer, std::span<const ShapePath> carriers,
                       Assets& assets) {
    for (std::uint32_t carrier = 1; carrier < carriers.size(); ++carrier)
        if (const std::optional<Node> shape = carrierAt(layer, carriers[carrier])) {
            const std::array trees{NamedTree{"carrierShape", NodeKind::Shape, &*shape, false}};
            const TreeProgram tree(trees, layer.grid, assets);
            gpu::Program& program = layerPrograms_[layer.index].boards.at(carrier);
            tree.bind(program.load({"flow/board.comp.glsl", {}, {{"generated/trees.glsl", tree.glsl()}}}));
            useGrid(program, layer.grid);
            program.bind("Arrivals", arrivals_).set("arrivalCount", arrivals).set("flowingLayer", layer.index);
            program.set("carrier", carrier)
                .set("reach", layer.place == Place::Surface ? 0.2F - layer.inset : 0)
                .run(arrivals);
        }
}

void FlowBodies::insert(std::span<const FlowBody> arrivals, std::span<const FlowingLayer> layers,
                        std::span<const ShapePath> carriers, Assets& assets) {
    const std::uint64_t before = count_;
    for (const FlowBody& body : arrivals)
        count_ = std::max(count_, body.slot + 1);
    const std::uint64_t room = count_ + 1;
    bodies_.reserve(purpose, room * sizeof(FlowBody), before * sizeof(FlowBody));
    places_.reserve(purpose, room * 2 * sizeof(glm::vec4), before * 2 * sizeof(glm::vec4));
    ways_.reserve(purpose, glsl::maxLayers * sizeof(glsl::FlowWay));
    arrivals_.reserve(purpose, arrivals.size_bytes());
    arrivals_.write(arrivals);
    for (const FlowingLayer& layer : layers)
        board(static_cast<std::uint32_t>(arrivals.size()), layer.now.plan.rules, carriers, assets);
    insert_.load({"flow/insert.comp.glsl"})
        .bind("FlowBodies", bodies_)
        .bind("FlowPlaces", places_)
        .bind("FlowWays", ways_);
    insert_.bind("Arrivals", arrivals_).set("arrivalCount", static_cast<std::uint32_t>(arrivals.size()));
    insert_.run(arrivals.size());
}

void FlowBodies::prepare(std::span<const FlowingLayer> layers, std::span<const glm::vec4> pins) {
    std::array<glsl::FlowWay, glsl::maxLayers> ways{};
    glm::vec2 halos(INFINITY, 0);
    bool allAreFlat = true;
    hasWalls_ = false;
    for (const FlowingLayer& layer : layers) {
        const LayerRules& rules = layer.now.plan.rules;
        ways[rules.index] = layer.now.way;
        halos = {std::min(halos.x, layer.now.leastHalo()), std::max(halos.y, layer.now.mostHalo())};
        allAreFlat = allAreFlat && rules.place == Place::Flat;
        hasWalls_ = hasWalls_ || rules.container.active() != nullptr || rules.mask.field.active() != nullptr;
    }
    const LayerFlow& last = layers.back().now;
    grid_ = last.full.grid;
    harmless_ = std::min(1.8F * last.full.slack, 0.0005F);
    std::vector<float> pinSizes(pins.size());
    std::ranges::transform(pins, pinSizes.begin(), [](glm::vec4 pin) { return std::abs(pin.w); });
    levels_ = Levels(glm::mix(last.plan.rules.size / grid_.voxel, glm::vec3(1), glm::bvec3(false, false, allAreFlat)),
                     halos, pinSizes);

    const std::uint64_t room = count_ + 1;
    ways_.write<glsl::FlowWay>(ways);
    pins_.reserve(purpose, pins.size_bytes());
    pins_.write(pins);
    walls_.reserve(purpose, hasWalls_ ? room * glsl::wallsPerBody * sizeof(glm::vec4) : 0);
    heads_.reserve(purpose, levels_.cells(0) * sizeof(std::uint32_t));
    links_.reserve(purpose, room * sizeof(std::uint32_t));
    pairs_.reserve(purpose, room * sizeof(glsl::FlowPair));
    outcomes_.reserve(purpose, room * sizeof(FlowOutcome));
    counter_.reserve(purpose, sizeof(std::uint32_t));
}

gpu::Program& FlowBodies::bound(gpu::Program& program) const {
    useGrid(program, grid_);
    levels_.bind(program, 0);
    program.set("bodyCount", count_).set("pairCount", pairCount_).set("harmless", harmless_).set("hasWalls", hasWalls_);
    program.bind("FlowBodies", bodies_).bind("FlowWays", ways_).bind("Walls", walls_).bind("FlowOutcomes", outcomes_);
    program.bind("FlowPlaces", places_).bind("placeTexels", places_, gpu::Format::Rgba32f);
    program.bind("Heads", heads_).bind("headTexels", heads_, gpu::Format::R32ui);
    program.bind("Links", links_).bind("linkTexels", links_, gpu::Format::R32ui);
    return program.bind("pinTexels", pins_, gpu::Format::Rgba32f).bind("pairTexels", pairs_, gpu::Format::Rgba32ui);
}

gpu::Program& FlowBodies::bound(gpu::Program& program, std::string file) const {
    return bound(program.load(wrappedIf(grid_.wraps(), {std::move(file)})));
}

void FlowBodies::sense(const FlowingLayer& layer, glsl::SenseRun run, const Tick& tick) {
    gpu::Program& program =
        bound(layer.now.load(layerPrograms_[layer.now.plan.rules.index].sense, "flow/sense.comp.glsl"));
    const auto fromLast = rowsOf(layer.fromLast);
    const auto fromFirst = rowsOf(layer.fromFirst);
    program.set("carriesFromLast", fromLast)
        .set("carriesFromFirst", fromFirst)
        .set("carries", !layer.fromLast.isStill());
    program.set("beginsFrame", tick.beginsFrame)
        .set("isCalibrating", tick.isCalibrating)
        .set("tickCount", static_cast<float>(tick.count));
    program.set("framesLeft", tick.homing.framesLeft)
        .set("mostHomingFrames", tick.homing.longest)
        .set("homingSpread", tick.homing.spread);
    program.set("run", run).run(count_);
}

void FlowBodies::move(std::span<const FlowingLayer> layers, const Tick& tick) {
    for (const FlowingLayer& layer : layers)
        sense(layer, glsl::SenseRun::Before, tick);
    heads_.fill(0, 0, levels_.cells(0) * sizeof(std::uint32_t));
    bound(file_, "flow/file.comp.glsl").run(count_);
    pairCount_ = gpu::runListing(bound(pair_, "flow/pairs.comp.glsl"), count_, counter_,
                                 {"FlowPairs", pairs_, sizeof(glsl::FlowPair), purpose});
    checkFlowLoops(pair_);
    bound(push_, "flow/push.comp.glsl");
    bound(move_, "flow/move.comp.glsl");
    for (int step = 0; step < stepsPerTick && !tick.isCalibrating; ++step) {
        push_.run(pairCount_);
        move_.set("endsTick", step + 1 == stepsPerTick).run(count_);
    }
}

void FlowBodies::resize(std::span<const FlowingLayer> layers, const Tick& tick) {
    for (const FlowingLayer& layer : layers)
        if (layer.now.plan.rules.container.active() != nullptr) {
            sense(layer, glsl::SenseRun::After, tick);
            checkFlowLoops(layerPrograms_[layer.now.plan.rules.index].sense);
        }
    bound(contest_, "flow/contest.comp.glsl").run(pairCount_);
    bound(resize_, "flow/resize.comp.glsl").set("isCalibrating", tick.isCalibrating).run(count_);
}

void FlowBodies::calibrate(std::span<const FlowingLayer> layers, std::span<const glm::vec4> pins) {
    prepare(layers, pins);
    move(layers, {.isCalibrating = true});
    resize(layers, {.isCalibrating = true});
}

std::span<const FlowOutcome> FlowBodies::advance(std::span<const FlowingLayer> layers, std::span<const glm::vec4> pins,
                                                 const Homing& homing) {
    prepare(layers, pins);
    Tick tick{.count = ticksFor(*std::ranges::max_element(layers, {}, ticksFor)), .homing = homing};
    for (int done = 0; done < tick.count; ++done, tick.beginsFrame = false)
        move(layers, tick);
    resize(layers, tick);
    outcomesRead_.resize(count_);
    outcomes_.readBytes(std::as_writable_bytes(std::span(outcomesRead_)));
    return outcomesRead_;
}

std::vector<FlowBody> FlowBodies::throwDarts(const LayerFlow& layer, std::uint32_t frame) {
    constexpr double usualSpacing = 61;
    const std::uint32_t budget = layer.plan.darts();
    const double affordable = dartsToFill(layer.plan.rules, layer.plan.rules.radius.min) / 16;
    const auto spacing = static_cast<std::uint32_t>(
        std::max({std::min(2 * budget / affordable, usualSpacing), budget / affordable, 1.0}));
    const std::uint32_t passes = (std::max(budget, 1U) - 1) / dartsPerPass + 1;
    std::vector<glm::vec4> stages;
    for (const DartStage& stage : layer.plan.stages)
        stages.emplace_back(stage.endDart, DartRules(layer.plan, stage).landingRadius, 0, 0);
    stages.erase(stages.begin(), stages.end() - std::min<std::ptrdiff_t>(std::ssize(stages), glsl::mostStages));

    gpu::Program& program = bound(layer.load(layerPrograms_[layer.plan.rules.index].births, "flow/births.comp.glsl"));
    program.set("stages", stages).set("stageCount", static_cast<int>(stages.size()));
    program.set("firstSlice", frame % spacing)
        .set("sliceSpacing", spacing)
        .set("passCount", passes)
        .set("dartCount", budget);
    program.set("slackSnugness", layer.plan.rules.dimensions() == 3 ? 4.5F : 2.5F);
    const std::uint32_t landed = gpu::runListing(program, (dartsPerPass / spacing + 1) * passes, counter_,
                                                 {"Arrivals", arrivals_, sizeof(FlowBody), purpose});
    checkFlowLoops(program);
    std::vector<FlowBody> embryos = arrivals_.read<FlowBody>(landed);
    std::ranges::sort(embryos, {}, &FlowBody::dart);
    return embryos;
}

} // namespace orbfill
