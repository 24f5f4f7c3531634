#include "packing/settle/bodies.hpp"

#include "shaders/darts/records.hpp"

#include <algorithm>

namespace orbfill {
namespace {

constexpr std::string_view purpose = "the settling spheres";
constexpr std::uint32_t surveyWords = sizeof(glsl::SurveySums) / sizeof(std::uint32_t);

} // namespace

void Bodies::load(const SphereSet& spheres, const DartPlan& plan, glm::vec2 radii, bool keepsAll, Assets& assets) {
    keepsAll_ = keepsAll;
    keepsSizes_ = plan.isMix();
    scale_ = plan.isMix() ? plan.shrink.scale : 1;
    const LayerRules& rules = plan.rules;
    layer_ = rules.index;
    const RuleTrees& trees = trees_.emplace(rules, assets, true);
    full_ = DartRules({.rules = rules, .mayBeBuried = plan.mayBeBuried}, {0, rules.radius.min});
    const bool isFlat = rules.place == Place::Flat;
    full_.halfBlock += 0.75F * full_.slack; // so that a row that just spans the block counts as fitting
    full_.halfBlock.z = isFlat ? 0 : full_.halfBlock.z;
    count_ = spheres.count();
    pins_ = static_cast<std::uint32_t>(spheres.given().size());
    hasWalls_ = rules.container.active() != nullptr || rules.mask.field.active() != nullptr;
    inSecondCopy_ = false;

    std::vector<float> pinSizes;
    pinSizes.reserve(pins_);
    for (const Sphere& pin : spheres.given())
        pinSizes.push_back(static_cast<float>(pin.radius) + full_.gap / 2);
    const glm::vec2 sizes = radii + full_.gap / 2;
    levels_ = Levels(glm::mix(rules.size / full_.grid.voxel, glm::vec3(1), glm::bvec3(false, false, isFlat)), sizes,
                     pinSizes);
    leastSize_ = sizes.x;
    // A large sphere that fell as many of its own sizes in a step as a small one does would bury that.
    mostSize_ = rules.settle == Settle::Gravity ? sizes.x : sizes.y;
    mostNeighbours_ = sizes.y < 1.1F * sizes.x && pins_ == 0 ? 28 : 52;

    compile(trees);
    reserve();
    for (gpu::Program* program : {&load_, &file_, &list_, &rank_, &push_, &step_, &publish_})
        bind(*program, trees);
    if (hasWalls_)
        bind(findWalls_, trees);
    if (rules.place == Place::Surface)
        bind(holdToSurface_, trees);

    const DartRules thrown(plan, {0, rules.radius.min});
    const std::uint64_t cells = levels_.cells(Round::leastSkin);
    spheres.bind(load_);
    load_.set("shrink", glm::vec2(plan.shrink.scale, plan.shrink.offset))
        .set("maxRadius", thrown.maxRadius)
        .set("scale", scale_);
    load_.bind("Sorted", landings_);
    levels_.bind(load_, Round::leastSkin);
    current(load_).set("run", glsl::LoadRun::Grow).run(count_);
    file(Round::leastSkin);
    landings_.fill(0, 0, sizeof(std::uint32_t));
    load_.set("run", glsl::LoadRun::Sort).run(cells);
    inSecondCopy_ = true;
}

void Bodies::compile(const RuleTrees& trees) {
    const bool wraps = full_.grid.wraps();
    const std::string pushes = levels_.needsPushes() ? "1" : "0";
    load_.load({"settle/load.comp.glsl"});
    file_.load(wrappedIf(wraps, {"settle/file.comp.glsl"}));
    list_.load(wrappedIf(wraps, {"settle/list.comp.glsl"}));
    rank_.load({"settle/survey.comp.glsl"});
    push_.load(wrappedIf(wraps, {"settle/push.comp.glsl"}));
    step_.load(placedAs(full_.place, wraps,
                        {"settle/step.comp.glsl", {{"PUSHES", pushes}, {"WALLS", hasWalls_ ? "1" : "0"}}}));
    publish_.load({"settle/publish.comp.glsl"});
    if (hasWalls_)
        findWalls_.load(trees.source("settle/find_walls.comp.glsl"));
    if (full_.place == Place::Surface)
        holdToSurface_.load(trees.source("settle/hold_to_surface.comp.glsl"));
}

void Bodies::reserve() {
    const std::uint64_t count = count_;
    const auto zeroed = [](gpu::Buffer& buffer, std::uint64_t bytes) {
        buffer.resize(purpose, bytes);
        buffer.fill(0, 0, bytes);
    };
    neighbours_.resize("the neighbours of the settling spheres", count * mostNeighbours_ * sizeof(std::uint32_t));
    bodies_.resize(purpose, count * 2 * sizeof(glm::vec4));
    origins_.resize(purpose, count * sizeof(glsl::Origin));
    strains_.resize(purpose, count * sizeof(glsl::Strain));
    links_.resize(purpose, count * sizeof(std::uint32_t));
    const bool onSurface = full_.place == Place::Surface;
    walls_.resize(purpose, hasWalls_ ? count * (glsl::wallsPerBody + (onSurface ? 2 : 0)) * sizeof(glm::vec4) : 0);
    if (onSurface)
        walls_.fill(0);
    landings_.resize(purpose, (count + 1) * sizeof(glsl::Landing));
    landedBalls_.resize(purpose, count * sizeof(glm::vec4));
    survey_.resize(purpose, sizeof(glsl::SurveySums));
    zeroed(motions_, count * sizeof(glm::vec4));
    zeroed(pushes_, levels_.needsPushes() ? count * sizeof(glm::ivec4) : 0);
    zeroed(heads_, levels_.cells(Round::leastSkin) * sizeof(std::uint32_t));
}

void Bodies::bind(gpu::Program& program, const RuleTrees& trees) const {
    constexpr float forceStepsPerSize = 1 << 20;
    useGrid(program, full_.grid);
    trees.bind(program);
    program.set("bodyCount", count_).set("pinCount", pins_).set("spheresBefore", pins_);
    program.set("halfBlock", full_.halfBlock).set("halfGap", full_.gap / 2).set("maskAbove", full_.maskAbove);
    program.set("fullRadii", glm::vec2(full_.minRadius, full_.maxRadius)).set("mostSize", mostSize_);
    program.set("forceSteps", forceStepsPerSize / std::max(leastSize_, mostSize_ / 64));
    program.set("harmless", std::min(1.8F * full_.slack, 0.0005F))
        .set("inset", full_.inset)
        .set("keepsSizes", keepsSizes_)
        .set("mayBeBuried", full_.mayBeBuried);
    program.set("contactsToHold", full_.place == Place::Volume ? 3 : 2);
    program.set("mostNeighbours", mostNeighbours_).set("surveyWordCount", surveyWords);
    program.bind("Bodies", bodies_).bind("bodyTexels", bodies_, gpu::Format::Rgba32f);
    program.bind("Motions", motions_).bind("motionTexels", motions_, gpu::Format::Rgba32f);
    program.bind("Neighbours", neighbours_).bind("neighbourTexels", neighbours_, gpu::Format::Rgba32ui);
    program.bind("Heads", heads_).bind("headTexels", heads_, gpu::Format::R32ui);
    program.bind("Links", links_).bind("linkTexels", links_, gpu::Format::R32ui);
    program.bind("Origins", origins_).bind("Strains", strains_).bind("Pushes", pushes_).bind("Walls", walls_);
    program.bind("Survey", survey_).bind("SurveyWords", survey_);
    program.bind("Landings", landings_).bind("LandedBalls", landedBalls_);
}

gpu::Program& Bodies::current(gpu::Program& program) const {
    return program.set("currentBodies", inSecondCopy_ ? count_ : 0).set("nextBodies", inSecondCopy_ ? 0 : count_);
}

void Bodies::file(float skin) {
    levels_.bind(file_, skin);
    current(file_).run(std::max(count_, surveyWords));
}

Survey Bodies::survey(const Round& round) {
    const float swell = round.to.swell;
    if (full_.place == Place::Surface) {
        current(holdToSurface_).run(count_ - pins_);
        holdToSurface_.checkLoops("the container takes more steps for one sphere", "simplify it");
    }
    file(round.skin);
    levels_.bind(list_, round.skin);
    current(list_).set("swell", swell).run(count_);
    if (hasWalls_) {
        // Far enough to meet the second wall of a crease before the body does; near enough that a curved wall is flat.
        findWalls_.set("probeReach", std::clamp(8 * round.to.speedLimit, 0.03F, 0.3F))
            .set("mostClearance", round.mostClearance);
        current(findWalls_).set("swell", swell).set("skin", round.skin).run(count_ - pins_);
        findWalls_.checkLoops("the mask or the container take more steps for one sphere",
                              "use fewer shapes or octaves");
    }
    current(rank_)
        .set("swell", swell)
        .set("mostTrim", keepsSizes_ ? 0 : round.mostTrim)
        .set("scale", scale_)
        .set("movingSpeed", round.movingSpeed);
    rank_.set("run", glsl::SurveyRun::Rank)
        .set("leastCulledRank", 0U)
        .set("leastSize", leastSize_)
        .set("keepsAll", keepsAll_)
        .run(count_);

    sums_ = survey_.readOne<glsl::SurveySums>();
    Survey found;
    double near = 0;
    for (const glsl::Tally& tally : sums_.tallies) {
        found.alive += tally.alive;
        found.misfits += tally.misfits;
        found.moving += tally.moving;
        found.pressure += tally.squeeze / double{glsl::swellSteps};
        near += tally.near;
    }
    found.pressure /= std::max(near, 1.0);
    return found;
}

void Bodies::cull(std::uint32_t count) {
    if (count == 0)
        return;
    std::uint32_t rank = glsl::rankBins + 1;
    for (std::uint32_t culled = 0; rank > 1 && (culled == 0 || culled + sums_.ranks[rank - 2] / 2 < count);)
        culled += sums_.ranks[--rank - 1];
    current(rank_).set("run", glsl::SurveyRun::Cull).set("leastCulledRank", rank).run(count_);
}

void Bodies::grow(float scale) {
    scale_ = scale;
    current(rank_).set("run", glsl::SurveyRun::Grow).set("scale", scale).run(count_);
}

void Bodies::step(const Drive& drive, float inertia) {
    if (levels_.needsPushes())
        current(push_).set("swell", drive.swell).run(count_);
    current(step_).set("swell", drive.swell).set("speedLimit", drive.speedLimit).set("inertia", inertia);
    step_.set("gravity", drive.gravity)
        .set("mostBorne", drive.mostBorne)
        .set("looseGravity", drive.looseGravity)
        .run(count_ - pins_);
    inSecondCopy_ = !inSecondCopy_;
}

std::span<const float> Bodies::publish(SphereSet& spheres) {
    landings_.fill(0, 0, sizeof(std::uint32_t));
    current(publish_).set("scale", scale_).run(count_ - pins_);
    const auto count = landings_.readOne<std::uint32_t>();
    spheres.rewind();
    spheres.leaveSeeds();
    if (count == 0)
        return {};
    return sorter_.sort(landings_, landedBalls_, count, {0, count_ - pins_}, spheres, layer_);
}

} // namespace orbfill
