#include "packing/rigid/rigid_bodies.hpp"

#include "packing/gpu/listing.hpp"
#include "packing/spheres/sphere_set.hpp"

#include <algorithm>

namespace orbfill {
namespace {

constexpr std::string_view purpose = "the pieces that are being packed";
static_assert(sizeof(RigidBody) == glsl::bodyTexelCount * sizeof(glm::vec4));

/// The container's distance is only as fine as the grid, whose voxel may be two thirds of a piece's radius.
LayerRules withFinerGrid(LayerRules rules) {
    const glm::ivec3 block = rules.grid.extent - 2 * Grid::border;
    const int finer = std::clamp(128 / std::max({block.x, block.y, block.z}), 1, 8);
    if (rules.place != Place::Surface)
        rules.grid = {finer * block + 2 * Grid::border, rules.grid.voxel / static_cast<float>(finer), rules.grid.tile};
    return rules;
}

glm::vec3 givenGuide(const OrientationRule& orientation) {
    return orientation.align == Alignment::Direction ? glm::normalize(glm::dvec3(orientation.direction))
                                                     : glm::dvec3(0, 1, 0);
}

void checkSearch(gpu::Program& program) {
    program.checkLoops("one piece takes more steps", "use simpler pieces and a simpler container");
}

} // namespace

void RigidBodies::prepare(const DartPlan& plan, const Packing& given, glm::vec2 radii, Assets& assets) {
    const LayerRules& rules = plan.rules;
    tables_.update(given.pieces, assets.progress());
    trees_.emplace(withFinerGrid(rules), assets, true);
    full_ = DartRules({.rules = rules, .mayBeBuried = plan.mayBeBuried}, {0, rules.radius.min});
    gap_ = thrownGap_ = full_.gap * plan.shrink.gapScale;
    orientation_ = rules.orientation;
    hasContainer_ = rules.container.active() != nullptr && rules.place != Place::Surface;

    std::vector<RigidBody> fixed(given.spheres.size());
    std::vector<float> sizes;
    for (std::size_t index = 0; index < fixed.size(); ++index) {
        const Sphere& sphere = given.spheres[index];
        fixed[index] = {
            .ball = {sphere.centre, sphere.radius}, .turn = given.poses[index].turn, .kind = given.poses[index].piece};
        sizes.push_back(fixed[index].ball.w);
    }
    levels_ = Levels(
        glm::mix(rules.size / rules.grid.voxel, glm::vec3(1), glm::bvec3(false, false, rules.place == Place::Flat)),
        radii, sizes);
    heads_.resize(purpose, levels_.cells(0) * sizeof(std::uint32_t));
    for (gpu::Buffer* buffer : {&counter_, &thrown_, &pairs_, &nearPatches_, &contacts_, &shifts_})
        buffer->reserve(purpose, sizeof(RigidBody));
    mostClearance_ = 0;
    stepsTaken_ = 0;
    replaceAfter(0, fixed);
    fixAll();
}

void RigidBodies::replaceAfter(std::uint32_t kept, std::span<const RigidBody> moving) {
    fixed_ = kept;
    count_ = kept + static_cast<std::uint32_t>(moving.size());
    const std::uint64_t room = count_ + 1;
    bodies_.reserve(purpose, room * sizeof(RigidBody), kept * sizeof(RigidBody));
    bodies_.write(moving, kept);
    links_.reserve(purpose, room * sizeof(std::uint32_t));
    strains_.reserve(purpose, room * sizeof(RigidStrain));
    for (const RigidBody& body : moving)
        mostClearance_ = std::max(mostClearance_, body.clearance);
}

gpu::Program& RigidBodies::bound(gpu::Program& program, std::string file, Trees trees) const {
    const bool usesTrees = trees == Trees::Used;
    gpu::ShaderSource source =
        usesTrees ? trees_.value().source(std::move(file)) : wrappedIf(full_.grid.wraps(), {std::move(file)});
    source.generated["chosen_wall.glsl"] =
        usesTrees ? "#define AGAINST_CONTAINER 1\n#include \"darts/confines.glsl\"" : "#define AGAINST_CONTAINER 0";
    program.load(source);
    if (usesTrees)
        trees_.value().bind(program);
    tables_.bind(program);
    levels_.bind(program, 0);
    full_.bind(program);
    program.set("alignment", orientation_.align).set("givenGuide", givenGuide(orientation_));
    program.set("bodyCount", count_).set("fixedCount", fixed_).set("gap", gap_);
    program.bind("RigidBodies", bodies_).bind("rigidTexels", bodies_, gpu::Format::Rgba32ui);
    program.bind("Heads", heads_).bind("headTexels", heads_, gpu::Format::R32ui);
    program.bind("Links", links_).bind("linkTexels", links_, gpu::Format::R32ui);
    program.bind("Shifts", shifts_).bind("shiftTexels", shifts_, gpu::Format::Rgba32f);
    return program.bind("pairTexels", pairs_, gpu::Format::Rg32ui)
        .bind("RigidStrains", strains_)
        .bind("Listed", counter_);
}

void RigidBodies::file() {
    heads_.fill(0);
    bound(file_, "rigid/file.comp.glsl").run(count_);
}

/// Returns how many items the program lists.
template <class Item>
std::uint32_t RigidBodies::list(gpu::Program& program, std::string_view block, gpu::Buffer& items,
                                std::uint32_t taken) {
    const std::uint32_t listed = gpu::runListing(program, taken, counter_, {block, items, sizeof(Item), purpose});
    checkSearch(program);
    return listed;
}

std::vector<RigidBody> RigidBodies::throwDarts(std::uint32_t first, std::uint32_t count,
                                               const std::function<void(gpu::Program&)>& aim) {
    file();
    aim(bound(throw_, "rigid/throw.comp.glsl", Trees::Used));
    throw_.set("firstDart", first).set("mostTilt", glm::radians(orientation_.spread)).set("spins", orientation_.spin);
    std::vector<RigidBody> darts = thrown_.read<RigidBody>(list<RigidBody>(throw_, "Thrown", thrown_, count));
    std::ranges::sort(darts, {}, &RigidBody::dart);
    return darts;
}

void RigidBodies::findContacts(Search& programs, Trees trees, std::uint32_t pairs, const ContactSearch& search) {
    bound(programs.patches, "rigid/patches.comp.glsl", trees)
        .set("contactReach", search.reach)
        .set("slope", search.slope);
    const std::uint32_t near = list<std::uint32_t>(programs.patches, "NearPatches", nearPatches_, pairs);
    if (near == 0)
        return;
    contacts_.reserve(purpose, (std::uint64_t{contactCount_} + near) * sizeof(glsl::Contact),
                      contactCount_ * sizeof(glsl::Contact));
    counter_.fill(contactCount_);
    gpu::Program& program = bound(programs.contacts, "rigid/contacts.comp.glsl", trees);
    program.bind("Contacts", contacts_).bind("nearTexels", nearPatches_, gpu::Format::R32ui);
    program.set("contactReach", search.reach)
        .set("slope", search.slope)
        .set("gapTolerance", search.tolerance)
        .set("swell", search.swell);
    program.set("itemCount", near).run(near);
    checkSearch(program);
    contactCount_ += near;
}

/// Slivers take many steps, and then need more lanes to share them.
void RigidBodies::verify(std::uint32_t pairs) {
    constexpr std::uint32_t mostLanes = 4096;
    bound(verify_, "rigid/verify.comp.glsl").set("itemCount", pairs);
    for (std::uint32_t lanes = 16; lanes <= mostLanes; lanes *= 16) {
        verify_.set("lanesPerPair", lanes).run(std::uint64_t{pairs} * lanes);
        if (!verify_.takeCutLoops())
            return;
    }
    throw Error("{}: a mesh has more long, thin triangles than {} can test; remesh it, or use a GPU", KeyPath("pieces"),
                gpu::device().name);
}

std::vector<RigidStrain> RigidBodies::survey(const ContactSearch& search) {
    gap_ = std::lerp(thrownGap_, full_.gap, search.grown);
    file();
    strains_.fill(0, 0, count_ * sizeof(RigidStrain));
    bound(pair_, "rigid/pairs.comp.glsl")
        .set("pairReach", search.reach + 2 * (full_.gap + mostClearance_))
        .set("isExact", search.isExact);
    const std::uint32_t pairs = list<glm::uvec2>(pair_, "Pairs", pairs_, count_);
    contactCount_ = 0;
    findContacts(amongBodies_, Trees::Unused, pairs, search);
    if (hasContainer_)
        findContacts(atContainer_, Trees::Used, count_ - fixed_, search);
    if (search.isExact)
        verify(pairs);
    return strains_.read<RigidStrain>(count_ - fixed_, fixed_);
}

void RigidBodies::drive(const RigidDrive& drive) {
    const std::uint32_t copy = 2 * count_;
    shifts_.reserve(purpose, std::uint64_t{2} * copy * sizeof(glm::vec4));
    bound(step_, "rigid/step.comp.glsl").bind("contactTexels", contacts_, gpu::Format::Rgba32ui);
    step_.set("turning", orientation_.align == Alignment::Random ? glsl::Turning::Free
                         : orientation_.spin                     ? glsl::Turning::AboutGuide
                                                                 : glsl::Turning::None);
    step_.set("swell", drive.swell)
        .set("stride", drive.stride)
        .set("speedLimit", 3 * drive.stride / static_cast<float>(drive.steps));
    step_.set("inertia", drive.inertia)
        .set("jostle", drive.jostle)
        .set("gravity", drive.gravity)
        .set("mostBorne", drive.mostBorne);
    std::uint32_t current = 0;
    for (int step = 0; step < drive.steps; ++step, current = copy - current)
        step_.set("hasShifts", step > 0)
            .set("currentShifts", current)
            .set("nextShifts", copy - current)
            .set("stepNumber", stepsTaken_++)
            .run(count_ - fixed_);
    bound(move_, "rigid/move.comp.glsl", Trees::Used).set("hasShifts", drive.steps > 0).set("currentShifts", current);
    move_.set("grown", drive.grown).set("stride", drive.stride).run(count_ - fixed_);
    checkSearch(move_);
}

} // namespace orbfill
