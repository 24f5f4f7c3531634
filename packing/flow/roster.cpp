#include "packing/flow/roster.hpp"

#include "packing/spheres/seed.hpp"

#include <numeric>

namespace orbfill {
namespace {

glsl::Birthplace birthplaceAt(glm::vec3 centre, double radius, double index) {
    return {centre.x, centre.y, centre.z, static_cast<float>(radius), static_cast<float>(index)};
}

/// A palette spans the first frame's radii and places. A layer that begins nearly empty has its rules' instead.
Packing paintModelOf(Packing first, std::span<const FlowingLayer> layers) {
    constexpr std::ptrdiff_t enough = 8;
    first.poses.clear();
    for (const FlowingLayer& layer : layers) {
        const LayerRules& rules = layer.now.plan.rules;
        if (std::ranges::count(first.spheres, rules.index, &Sphere::layer) >= enough)
            continue;
        for (const auto& [radius, side] : {std::pair(rules.radius.min, -1.0), std::pair(rules.radius.max, 1.0)})
            first.spheres.push_back(
                {first.grid.toVoxels(side * glm::max(0.5 * glm::dvec3(rules.size) - double{radius}, 0.0)),
                 radius / first.grid.voxel, 1, rules.index});
    }
    return first;
}

} // namespace

std::vector<FlowBody> Roster::found(const Packing& first, std::span<const FlowingLayer> layers, std::size_t pins,
                                    std::size_t heralds, bool loops) {
    *this = {};
    paintModel_ = std::make_shared<const SphereSet>(paintModelOf(first, layers));
    std::array<const LayerFlow*, glsl::maxLayers> flows{};
    flows.fill(&layers.front().now);
    for (const FlowingLayer& layer : layers)
        flows[layer.now.plan.rules.index] = &layer.now;

    std::vector<FlowBody> bodies(first.spheres.size() + heralds, {.life = static_cast<int>(glsl::Life::Pin)});
    members_.resize(bodies.size(), {.keepsSlot = true});
    known_.reserve(2 * first.spheres.size());
    for (std::size_t index = 0; index < first.spheres.size(); ++index) {
        const Sphere& sphere = first.spheres[index];
        const LayerFlow& flow = *flows[sphere.layer];
        const std::size_t slot = index < pins ? index : index + heralds;
        const auto radius = static_cast<float>(sphere.radius);
        const Member& member =
            members_[slot] = {.tag = {sphere.seed, flow.plan.rules.index},
                              .dart = index < pins ? 0 : dartOfSeed(sphere.seed, flow.plan.rules.seed),
                              .draw = flow.drawOf(radius, static_cast<float>(glsl::wangHash(~sphere.seed)) * 0x1p-32F),
                              .birthplace = birthplaceAt(sphere.centre, radius, static_cast<double>(index)),
                              .keepsSlot = loops || index < pins};
        known_[sphere.seed] = {member.birthplace, true};
        Founders& founders = founders_[member.tag.layer];
        founders.first = founders.darts.empty() ? index : founders.first;
        founders.darts.push_back(member.dart);
        if (index >= pins)
            bodies[slot] = {.home = {sphere.centre, radius},
                            .shown = radius,
                            .goal = radius,
                            .draw = member.draw,
                            .age = UINT16_MAX,
                            .life = static_cast<int>(glsl::Life::Alive),
                            .seed = sphere.seed,
                            .dart = member.dart,
                            .layer = member.tag.layer,
                            .isFounder = 1};
    }
    for (std::uint32_t slot = 0; FlowBody & body : bodies)
        body.slot = slot++;
    for (Founders& founders : founders_)
        std::ranges::sort(founders.darts);
    return bodies;
}

void Roster::update(std::span<const FlowOutcome> outcomes) {
    for (std::uint32_t slot = 0; slot < outcomes.size(); ++slot)
        if (Member& member = members_[slot]; outcomes[slot].goal < 0 && !member.isVacant && !member.keepsSlot) {
            member.isVacant = true;
            known_[member.tag.seed].hasSlot = false;
            vacant_.push_back(slot);
        }
}

bool Roster::admit(FlowBody& embryo, const Carry& fromFirst) {
    const auto [known, isNew] = known_.try_emplace(embryo.seed);
    if (isNew) {
        const Founders& founders = founders_[embryo.layer];
        const auto earlier = std::ranges::lower_bound(founders.darts, embryo.dart) - founders.darts.begin();
        known->second.birthplace =
            birthplaceAt(glm::inverse(fromFirst.matrices.front()) * glm::dvec4(glm::vec3(embryo.home), 1),
                         embryo.goal / fromFirst.scale, static_cast<double>(founders.first + earlier));
    }
    if (std::exchange(known->second.hasSlot, true))
        return false;
    if (vacant_.empty()) {
        vacant_.push_back(static_cast<std::uint32_t>(members_.size()));
        members_.emplace_back();
    }
    embryo.slot = vacant_.back();
    vacant_.pop_back();
    members_[embryo.slot] = {{embryo.seed, embryo.layer}, embryo.dart, embryo.draw, known->second.birthplace};
    return true;
}

void Roster::publish(std::span<const FlowOutcome> outcomes, const Grid& grid, bool recolour, SphereSet& spheres) {
    std::array<std::size_t, glsl::maxLayers + 1> next{};
    for (std::size_t slot = 0; slot < outcomes.size(); ++slot)
        next[members_[slot].tag.layer + 1] += outcomes[slot].radius > 0 ? 1 : 0;
    std::partial_sum(next.begin(), next.end(), next.begin());
    balls_.resize(next.back());
    tags_.resize(next.back());
    birthplaces_.resize(next.back());
    const Grid& model = paintModel_->grid();
    for (std::size_t slot = 0; slot < outcomes.size(); ++slot) {
        const auto [x, y, z, radius, goal] = outcomes[slot];
        if (radius <= 0)
            continue;
        const Member& member = members_[slot];
        const std::size_t index = next[member.tag.layer]++;
        balls_[index] = {x, y, z, radius};
        tags_[index] = member.tag;
        birthplaces_[index] = recolour ? birthplaceAt(model.toVoxels(grid.toWorld({x, y, z})),
                                                      radius * grid.voxel / model.voxel, member.birthplace.index)
                                       : member.birthplace;
    }
    spheres.assign(grid, balls_, tags_);
    spheres.paintAs(paintModel_, birthplaces_);
}

} // namespace orbfill
