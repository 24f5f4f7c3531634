#include "packing/spheres/sphere_set.hpp"

#include "packing/base/parallel.hpp"
#include "packing/spheres/seed.hpp"

#include <atomic>

namespace orbfill {
namespace {

constexpr std::size_t spheresPerTransfer = 1 << 19;
constexpr std::size_t spheresPerCore = 1 << 15;

/// Where shaders see a dart land. That is not quite its exact centre rounded, and it must survive a cache to the bit.
glm::vec3 landingOf(std::uint32_t seed, const Grid& grid) {
    return glsl::centreOfHashes(glsl::centreHashes(seed), grid.extent);
}

glm::vec4 ballOf(const Sphere& sphere, const Grid& grid) {
    const bool atSeed = sphere.centre == seedCentre(sphere.seed, grid.extent);
    return {atSeed ? landingOf(sphere.seed, grid) : glm::vec3(sphere.centre), sphere.radius};
}

Sphere sphereOf(glm::vec4 ball, glsl::SphereTag tag, const Grid& grid) {
    const bool atSeed = glm::vec3(ball) == landingOf(tag.seed, grid);
    return {atSeed ? seedCentre(tag.seed, grid.extent) : glm::dvec3(ball), ball.w, tag.seed, tag.layer};
}

} // namespace

void useGrid(gpu::Program& program, const Grid& grid) {
    program.set("gridExtent", glm::vec3(grid.extent))
        .set("voxelEdge", grid.voxel)
        .set("period", glm::vec3(grid.period()));
}

gpu::ShaderSource wrappedIf(bool wraps, gpu::ShaderSource source) {
    if (wraps)
        source.defines.emplace("WRAPS", "true");
    return source;
}

void SphereSet::bind(gpu::Program& program) const {
    useGrid(program, grid());
    program.bind("Balls", balls_).bind("ballTexels", balls_, gpu::Format::Rgba32f);
    program.bind("poseTexels", poses_, gpu::Format::Rgba32f);
    program.bind("Tags", tags_).set("sphereCount", count_);
}

const Packing& SphereSet::download() const {
    if (count_ == given().size())
        return *given_;
    std::vector<Sphere>& spheres = downloaded_.spheres;
    if (spheres.capacity() < count_)
        spheres.reserve(std::max<std::size_t>(count_, 2 * spheres.size()));
    if (spheres.empty())
        spheres.assign(given().begin(), given().end());
    while (spheres.size() < count_) {
        const std::size_t first = spheres.size();
        const std::size_t count = std::min(spheresPerTransfer, count_ - first);
        const auto balls = balls_.read<glm::vec4>(count, first);
        const auto tags = tags_.read<glsl::SphereTag>(count, first);
        spheres.resize(first + count);
        forEachInParallel(count, spheresPerCore,
                          [&](std::size_t at) { spheres[first + at] = sphereOf(balls[at], tags[at], grid()); });
    }
    return downloaded_;
}

Sphere SphereSet::at(std::uint32_t index) const {
    return index < given().size()
               ? given()[index]
               : sphereOf(balls_.readOne<glm::vec4>(index), tags_.readOne<glsl::SphereTag>(index), grid());
}

void SphereSet::assign(SharedPacking packing) {
    given_ = std::make_shared<const Packing>(Packing{packing->grid, {}}); // should there be no room
    rewind();
    const auto count = static_cast<std::uint32_t>(packing->spheres.size());
    reserve(count);
    std::vector<glm::vec4> balls;
    std::vector<glsl::SphereTag> tags;
    for (std::size_t first = 0; first < count; first += balls.size()) {
        balls.resize(std::min(spheresPerTransfer, count - first));
        tags.resize(balls.size());
        forEachInParallel(balls.size(), spheresPerCore, [&](std::size_t at) {
            const Sphere& sphere = packing->spheres[first + at];
            balls[at] = ballOf(sphere, grid());
            tags[at] = {sphere.seed, sphere.layer};
        });
        balls_.write<glm::vec4>(balls, first);
        tags_.write<glsl::SphereTag>(tags, first);
    }
    std::vector<glm::vec4> poses;
    poses.reserve(2 * packing->poses.size());
    for (const Pose& pose : packing->poses)
        poses.insert(poses.end(), {pose.turn, glm::vec4(static_cast<float>(pose.piece))});
    poses_.reserve("the pieces", (poses.size() + 1) * sizeof(glm::vec4));
    poses_.write<glm::vec4>(poses);
    given_ = std::move(packing);
    count_ = count;
}

void SphereSet::assign(const Grid& grid, std::span<const glm::vec4> balls, std::span<const glsl::SphereTag> tags) {
    assign(std::make_shared<const Packing>(Packing{grid, {}}));
    reserve(static_cast<std::uint32_t>(balls.size()));
    balls_.write(balls);
    tags_.write(tags);
    grow(static_cast<std::uint32_t>(balls.size()));
    leaveSeeds();
}

void SphereSet::paintAs(std::shared_ptr<const SphereSet> model, std::span<const glsl::Birthplace> birthplaces) {
    birthplaces_.reserve("the spheres' colours", birthplaces.size_bytes());
    birthplaces_.write(birthplaces);
    paintModel_ = std::move(model);
}

void SphereSet::rewind() {
    static std::atomic<std::uint64_t> generations;
    generation_ = ++generations;
    count_ = static_cast<std::uint32_t>(given().size());
    downloaded_ = {grid(), {}};
    restAreAtSeeds_ = true;
    paintModel_.reset();
}

SphereSet SphereSet::copy() const {
    SphereSet other(Packing{grid(), {}});
    hasPieces() ? other.assign(given_) : other.copyUpTo(*this, count_);
    other.given_ = given_;
    other.restAreAtSeeds_ = restAreAtSeeds_;
    if (paintModel_)
        other.paintAs(paintModel_, birthplaces_.read<glsl::Birthplace>(count_));
    return other;
}

void SphereSet::reserve(std::uint32_t more) {
    const std::uint64_t total = std::uint64_t{count_} + more;
    balls_.reserve("the spheres", total * sizeof(glm::vec4), count_ * sizeof(glm::vec4));
    tags_.reserve("the spheres", total * sizeof(glsl::SphereTag), count_ * sizeof(glsl::SphereTag));
}

void SphereSet::copyUpTo(const SphereSet& source, std::uint32_t end) {
    const std::uint32_t added = end - count_;
    const auto copy = [&](gpu::Buffer& to, const gpu::Buffer& from, std::size_t each) {
        to.copyFrom(from, added * each, count_ * each, count_ * each);
    };
    reserve(added);
    copy(balls_, source.balls_, sizeof(glm::vec4));
    copy(tags_, source.tags_, sizeof(glsl::SphereTag));
    grow(added);
}

} // namespace orbfill
