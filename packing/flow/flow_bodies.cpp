#include "packing/flow/flow_bodies.hpp"

#include "packing/darts/pace.hpp"
#include "packing/gpu/listing.hpp"
#include "shaders/settle/records.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace orbfill {
namespace {

constexpr std::string_view purpose = "the flowing spheres";
constexpr int stepsPerTick = 12;

glm::dmat4 voxelsToWorld(const Grid& grid) {
    return glm::scale(glm::translate(glm::dmat4(1), grid.toWorld(glm::dvec3(0))), glm::dvec3(grid.voxel));
}

void setCarry(gpu::Program& program, const std::string& name, const Carry& carry) {
    program.set(name + "Turn", glm::mat3(carry.matrix))
        .set(name + "Shift", glm::vec4(glm::dvec3(carry.matrix[3]), carry.scale));
}

void checkFlowLoops(gpu::Program& program) {
    program.checkLoops("one flowing sphere takes more steps", "use fewer shapes or octaves");
}

} // namespace

Carry::Carry(const LayerRules& from, const LayerRules& to)
    : matrix(carryBetween(from, to)), scale(double{from.grid.voxel} / to.grid.voxel) {
    if (matrix != glm::dmat4(1) || from.grid != to.grid)
        matrix = glm::inverse(voxelsToWorld(to.grid)) * matrix * voxelsToWorld(from.grid);
}

void FlowBodies::insert(std::span<const FlowBody> arrivals) {
    const std::uint64_t before = count_;
    for (const FlowBody& body : arrivals)
        count_ = std::max(count_, body.slot + 1);
    const std::uint64_t room = count_ + 1;
    bodies_.reserve(purpose, room * sizeof(FlowBody), before * sizeof(FlowBody));
    places_.reserve(purpose, room * 2 * sizeof(glm::vec4), before * 2 * sizeof(glm::vec4));
    ways_.reserve(purpose, glsl::maxLayers * sizeof(glsl::FlowWay));
    arrivals_.reserve(purpose, arrivals.size_bytes());
    arrivals_.write(arrivals);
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
    setCarry(program, "carry", layer.fromLast);
    setCarry(program, "home", layer.fromFirst);
    program.set("carries", tick.beginsFrame && layer.fromLast.matrix != glm::dmat4(1));
    program.set("beginsFrame", tick.beginsFrame).set("isCalibrating", tick.isCalibrating).set("pace", tick.pace);
    program.set("framesLeft", tick.homing.framesLeft)
        .set("mostHomingFrames", tick.homing.longest)
        .set("homingSpread", tick.homing.spread);
    program.set("run", run).run(count_);
}

void FlowBodies::tick(std::span<const FlowingLayer> layers, const Tick& tick) {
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
    for (const FlowingLayer& layer : layers)
        if (layer.now.plan.rules.container.active() != nullptr) {
            sense(layer, glsl::SenseRun::After, tick);
            checkFlowLoops(layerPrograms_[layer.now.plan.rules.index].sense);
        }
    bound(contest_, "flow/contest.comp.glsl").run(pairCount_);
    bound(resize_, "flow/resize.comp.glsl").set("isCalibrating", tick.isCalibrating).set("pace", tick.pace).run(count_);
}

void FlowBodies::calibrate(std::span<const FlowingLayer> layers, std::span<const glm::vec4> pins) {
    prepare(layers, pins);
    tick(layers, {.isCalibrating = true});
}

std::span<const FlowOutcome> FlowBodies::advance(std::span<const FlowingLayer> layers, std::span<const glm::vec4> pins,
                                                 const Homing& homing) {
    prepare(layers, pins);
    // One stride in a frame would be a fall through syrup.
    const bool falls = std::ranges::any_of(layers, [](const FlowingLayer& layer) { return layer.now.way.gravity > 0; });
    const int ticks = falls ? 4 : 1;
    for (int done = 0; done < ticks; ++done)
        tick(layers, {.beginsFrame = done == 0, .pace = 1 / static_cast<float>(ticks), .homing = homing});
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
