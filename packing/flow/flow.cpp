#include "packing/flow/flow.hpp"

#include "packing/flow/census.hpp"

namespace orbfill {
namespace {

std::vector<glm::vec4> pinsOf(const FlowFrame& frame) {
    const Grid& grid = frame.layers.back().grid;
    std::vector<glm::vec4> pins;
    for (const Sphere& pin : frame.pins->spheres)
        pins.emplace_back(grid.toVoxels(frame.pins->grid.toWorld(pin.centre)),
                          pin.radius * frame.pins->grid.voxel / grid.voxel);
    for (const auto& [centre, radius] : frame.heralds)
        pins.emplace_back(grid.toVoxels(centre), -radius / grid.voxel);
    return pins;
}

} // namespace

void Flow::start(const Packing& spheres, const FlowFrame& frame, const Animation& animation) {
    animation_ = animation;
    carriers_ = carriersOf(animation);
    lastChange_ = frame.number;
    layers_.clear();
    for (LayerRules layer : frame.layers) {
        layer.grid = spheres.grid;
        layers_.push_back({layer, layer});
    }
    const std::size_t pins = std::min(frame.pins->spheres.size(), spheres.spheres.size());
    for (LayerState& state : layers_)
        for (const Sphere& sphere : std::span(spheres.spheres).subspan(pins))
            if (sphere.layer == state.first.index || &state == &layers_.front())
                state.largest = std::max(state.largest, toWorld(sphere, spheres.grid).radius);

    const std::vector<FlowingLayer> layers = moveOnTo(frame);
    bodies_.clear();
    bodies_.insert(roster_.found(spheres, layers, pins, frame.heralds.size(), animation.loop), layers, carriers_,
                   assets_);
    bodies_.calibrate(layers, pinsOf(frame));
}

std::vector<FlowingLayer> Flow::moveOnTo(const FlowFrame& frame) {
    std::vector<FlowingLayer> layers;
    for (std::size_t index = 0; LayerRules rules : frame.layers) {
        rules.grid = frame.layers.back().grid;
        LayerState& state = layers_[index++];
        state.largest = std::max(state.largest, rules.radius.max);
        layers.push_back({{rules, state.largest, assets_},
                          {state.last, rules, carriers_},
                          {state.first, rules, carriers_},
                          rules.container != state.last.container || rules.size != state.last.size});
        // Another seed means other spheres.
        glsl::FlowWay& way = layers.back().now.way;
        way.endDart = rules.seed != state.last.seed ? 0 : std::min(way.endDart, state.endDart);
        lastChange_ = rules != state.last ? frame.number : lastChange_;
        state.last = std::move(rules);
    }
    return layers;
}

Homing Flow::homingAt(std::uint32_t frame) const {
    const auto frames = static_cast<float>(animation_.frames);
    if (!animation_.loop)
        return {};
    return {frames + 1 - static_cast<float>(frame), std::min(0.75F * frames, 64.0F), std::min(frames / 3, 28.0F)};
}

void Flow::breed(const FlowingLayer& layer, LayerState& state, std::span<const FlowOutcome> outcomes,
                 std::uint32_t frame, std::vector<FlowBody>& born) {
    const LayerRules& rules = state.last;
    if (rules.fill)
        state.container.update(rules, assets_);
    Census census(layer.now, roster_, outcomes, state.container.measure());
    state.endDart = census.endDart();
    const Homing homing = homingAt(frame);
    // One that is born may be the death of another, and so on. That must end when the rules hold still.
    constexpr std::uint32_t framesToCalm = 48;
    // A pile would replace each sphere that leaves for home, and be left with too many.
    const float lastBirth = rules.settle == Settle::Gravity ? homing.longest : 0.5F * homing.spread + 12;
    if (!census.hasRoom() || rules.hidden || frame > lastChange_ + framesToCalm || homing.framesLeft <= lastBirth)
        return;
    // Where much room has opened at once, most embryos would only be in each other's way.
    const glm::dvec3 block(rules.size);
    double measureLeft = 0.2 * block.x * block.y * (rules.dimensions() == 3 ? block.z : 1);
    for (FlowBody& embryo : bodies_.throwDarts(layer.now, frame)) {
        if (!census.hasRoom() || measureLeft < 0)
            break;
        if (census.wants(embryo) && roster_.admit(embryo, layer.fromFirst)) {
            census.add(embryo.goal, embryo.draw);
            measureLeft -= rules.measureOf(embryo.goal * rules.grid.voxel);
            born.push_back(embryo);
        }
    }
}

void Flow::advance(const FlowFrame& frame, SphereSet& spheres) {
    const std::vector<FlowingLayer> layers = moveOnTo(frame);
    const std::span<const FlowOutcome> outcomes = bodies_.advance(layers, pinsOf(frame), homingAt(frame.number));
    roster_.publish(outcomes, frame.layers.back().grid, animation_.recolour, spheres);
    roster_.update(outcomes);
    std::vector<FlowBody> born;
    for (std::size_t index = 0; index < layers.size(); ++index)
        breed(layers[index], layers_[index], outcomes, frame.number, born);
    bodies_.insert(born, layers, carriers_, assets_);
}

} // namespace orbfill
