#include "tests/renderer/studio.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/packing_checks.hpp"
#include "tests/support/paths.hpp"

#include "packing/cache/cache.hpp"
#include "packing/spheres/seed.hpp"
#include "renderer/parts/stage_parts.hpp"
#include "renderer/picking.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <numbers>

using namespace orbfill;
using test::noSphere;
using test::spheresSeen;
using test::Studio;

namespace {

/// Tries every sphere, in double precision.
class BruteForce {
public:
    BruteForce(const Studio& studio, std::uint32_t shown)
        : section_(studio.look.section), balls_(test::ballsOf(studio.packing)) {
        balls_.resize(std::min<std::size_t>(shown, balls_.size()));
    }

    /// With `favoured` grown by `growth` and all others shrunk by it.
    std::uint32_t cast(const Ray& ray, std::uint32_t favoured = noSphere, double growth = 0) const {
        const glm::dvec3 origin = ray.origin;
        const glm::dvec3 direction = glm::normalize(glm::dvec3(ray.direction));
        double nearest = 1e30;
        std::uint32_t found = noSphere;
        for (std::uint32_t index = 0; index < balls_.size(); ++index) {
            const glm::dvec3 toCentre = balls_[index].centre - origin;
            const double radius = balls_[index].radius + (index == favoured ? growth : -growth);
            const double middle = glm::dot(toCentre, direction);
            const double squared = middle * middle - glm::dot(toCentre, toCentre) + radius * radius;
            if (squared < 0 || (section_.mode == SectionMode::Hide && beyond(balls_[index].centre) > 0))
                continue;
            double entry = middle - std::sqrt(squared);
            if (section_.mode == SectionMode::Cut && beyond(origin + entry * direction) > 0) {
                const double exit = middle + std::sqrt(squared);
                if (beyond(origin + exit * direction) > 0)
                    continue;
                entry = beyond(origin) / (beyond(origin) - beyond(origin + direction));
            }
            if (entry > 0 && entry < nearest) {
                nearest = entry;
                found = index;
            }
        }
        return found;
    }

private:
    double beyond(glm::dvec3 point) const {
        return glm::dot(point, glm::normalize(glm::dvec3(section_.normal))) - section_.offset;
    }

    SectionPlane section_;
    std::vector<test::Ball> balls_;
};

/// Requires the brute-force sphere on every pixel, but for ties within 0.0002 voxel. Returns how many ties differed.
int requireExact(Studio& studio, std::uint32_t shown = allSpheres, ViewportMode mode = ViewportMode::Shaded) {
    studio.look.backdrop.ground = false;
    const auto seen = spheresSeen(studio, mode, shown);
    const BruteForce oracle(studio, shown);
    const View view = studio.view();
    const glm::uvec2 size(studio.look.render.width, studio.look.render.height);
    int ties = 0;
    int wrong = 0;
    std::size_t hits = 0;
    for (std::uint32_t pixel = 0; pixel < seen.size(); ++pixel) {
        const Ray ray = view.ray((glm::vec2(pixel % size.x, pixel / size.x) + 0.5F) / glm::vec2(size));
        hits += seen[pixel] != noSphere ? 1 : 0;
        if (oracle.cast(ray) != seen[pixel])
            ++(oracle.cast(ray, seen[pixel], 2e-4) == seen[pixel] ? ties : wrong);
    }
    CHECK(hits > seen.size() / 100);
    CHECK(wrong == 0);
    return ties;
}

} // namespace

TEST_CASE("The viewport shows the sphere that brute force finds", "[render][traversal]") {
    Studio studio(test::packByLoop({58, 47, 53}, 30000, 9));
    Camera& camera = studio.look.camera;
    studio.look.render.width = 240;
    studio.look.render.height = 180;
    int views = 0;
    int ties = 0;
    const auto check = [&](const char* what, std::uint32_t shown = allSpheres) {
        INFO(what);
        ties += requireExact(studio, shown);
        ++views;
    };
    check("from outside");
    check("only the first spheres", 12);
    for (const Projection projection : {Projection::Orthographic, Projection::Perspective})
        for (const Side side : {Side::Front, Side::Left, Side::Top}) {
            camera.projection = projection;
            lookFrom(camera, side);
            check("along an axis");
        }
    camera = {.target = studio.centreOf(0), .distance = 0.5F, .fieldOfView = 100};
    check("from inside a sphere");

    // The first sphere that could not grow to full size touches an earlier one.
    std::size_t small = 0;
    while (studio.packing.spheres[small].radius == 9)
        ++small;
    for (std::size_t other = 0; other < small; ++other) {
        const glm::vec3 apart = studio.centreOf(small) - studio.centreOf(other);
        if (glm::length(apart) < 9.001F + studio.packing.spheres[small].radius)
            camera = {.target = studio.centreOf(other) + 9.0F * glm::normalize(apart),
                      .yaw = glm::degrees(std::atan2(apart.x, apart.z)) + 90,
                      .pitch = 0,
                      .distance = 2.0F};
    }
    REQUIRE(camera.pitch == 0);
    check("close to a contact");

    camera = {};
    for (const SectionMode mode : {SectionMode::Cut, SectionMode::Hide})
        for (const float side : {1.0F, -1.0F}) {
            studio.look.section = {mode, side * glm::vec3(1, 2, 3), 4};
            check("with a section plane");
        }
    CHECK(ties * 100000 < views * 240 * 180);
}

TEST_CASE("Rays cross empty space, crowded cells and the grid's edge exactly", "[render][traversal]") {
    SECTION("sparse") {
        Studio studio(test::packByLoop({300, 70, 120}, 60, 8));
        studio.look.render.width = 200;
        studio.look.render.height = 100;
        requireExact(studio, allSpheres, ViewportMode::PathTraced);
    }
    SECTION("hundreds overlap in each cell, and stick out of the grid") {
        Packing packing{{{16, 16, 16}}, {}};
        for (std::uint32_t seed = 1; seed <= 300; ++seed)
            packing.spheres.push_back(sphereAtSeed(seed, 5 + static_cast<float>(seed % 50) / 10, packing.grid));
        Studio studio(packing);
        studio.look.camera.distance = 55.0F;
        requireExact(studio);
    }
    SECTION("they overlap, as in a foreign cache") {
        Studio studio(test::overlappingSpheres({50, 40, 30}, 1500, 2));
        requireExact(studio);
    }
    SECTION("their centres are not their seeds'") {
        Packing packing = test::packByLoop({60, 50, 40}, 2000, 6);
        for (Sphere& sphere : packing.spheres)
            sphere.seed = ~sphere.seed;
        Studio studio(packing);
        requireExact(studio);
    }
    SECTION("as the set grows") {
        Studio studio(test::packByLoop({80, 60, 60}, 400, 5));
        const std::span<const Sphere> all = studio.packing.spheres;
        studio.spheres = SphereSet({studio.packing.grid, {all.begin(), all.begin() + 20}});
        requireExact(studio, 20);
        studio.spheres.copyUpTo(SphereSet(studio.packing), all.size());
        requireExact(studio);
    }
}

TEST_CASE("Foreign caches with overlapping spheres show exactly", "[render][traversal][.outside]") {
    Studio studio(
        readCache(test::sharedFolder() / "caches" / GENERATE("jbde_mesa.png", "jbde_nvidia_noise.png"), 64).packing);
    studio.look.render.width = 128;
    studio.look.render.height = 96;
    requireExact(studio);
}

TEST_CASE("The empty map holds the largest empty box around each cell", "[render][traversal]") {
    Studio studio(test::packByLoop({110, 50, 70}, 6, 4));
    Stage::Parts& parts = studio.stage().parts();
    parts.emptyMap.build(parts.cells, allSpheres);
    const auto map = parts.emptyMap.texture().read<std::uint8_t>();
    const glm::ivec3 count = parts.emptyMap.texture().size();
    const auto cellOf = [&](int at) {
        return glm::ivec3(at % count.x, at / count.x % count.y, at / count.x / count.y);
    };
    std::vector<glm::ivec3> occupied;
    for (int at = 0; at < std::ssize(map); ++at)
        if (map[at] >= 128)
            occupied.push_back(cellOf(at));
    REQUIRE(occupied.size() >= 6UL * 8);
    REQUIRE(occupied.size() <= 6UL * 27);
    int wrong = 0;
    for (int at = 0; at < std::ssize(map); ++at) {
        int box = EmptyMap::largestBox();
        for (const glm::ivec3 cell : occupied) {
            const glm::ivec3 apart = glm::abs(cell - cellOf(at));
            box = std::min(box, std::max({apart.x, apart.y, apart.z}) - 1);
        }
        wrong += box >= 0 && map[at] != box ? 1 : 0;
    }
    CHECK(wrong == 0);
}

TEST_CASE("Picking gives the sphere, the point and its depth", "[render][traversal]") {
    Studio studio(test::loneSphere(12));
    const View view = studio.view();
    const glm::vec3 centre = studio.centreOf(0);
    const glm::vec3 toEye = glm::normalize(view.eye - centre);
    const auto picked = pick(studio.stage(), view, *view.project(centre));
    REQUIRE(picked);
    CHECK(picked->index == 0);
    CHECK(picked->sphere == studio.packing.spheres[0]);
    CHECK(glm::distance(picked->point, centre + 12.0F * toEye) < 1e-3F);
    CHECK(glm::distance(picked->normal, toEye) < 1e-4F);
    CHECK(picked->depth == Approx(glm::dot(centre + 12.0F * toEye - view.eye, view.forward)));
    CHECK_FALSE(pick(studio.stage(), view, {0.02F, 0.02F}));
    CHECK_FALSE(pick(studio.stage(), View({.yaw = 0, .pitch = 0, .distance = 1e16F}, {1, 1, 1}, 1), glm::vec2(0.5F)));
    CHECK_FALSE(pick(studio.stage(), view, *view.project(centre), 0));
}

TEST_CASE("Other forms stay inside their spheres and have the right size", "[render][traversal]") {
    Studio studio(test::packByLoop({200, 200, 11}, 300, 7));
    studio.look.backdrop.ground = false;
    studio.look.camera = {.yaw = 0, .pitch = 0, .projection = Projection::Orthographic};
    studio.look.render.width = studio.look.render.height = 256;
    const auto round = spheresSeen(studio, ViewportMode::Shaded);

    // Cauchy: over all turns, a convex body's outline averages a quarter of its surface. The torus hides a little of
    // itself, so it shows up to a tenth less.
    constexpr double pi = std::numbers::pi;
    const double edge = 2 * 0.92 / std::sqrt(3.0);
    const std::pair<Form, double> surfaces[] = {{Form::Cube, 6 * edge * edge + 6 * pi * edge * 0.08 + 4 * pi * 0.0064},
                                                {Form::Octahedron, 4 * std::sqrt(3.0)},
                                                {Form::Capsule, 2 * pi},
                                                {Form::Torus, 0.95 * 4 * pi * pi * 0.68 * 0.32}};
    for (const auto& [form, surface] : surfaces) {
        studio.look.form = form;
        const auto seen = spheresSeen(studio, ViewportMode::Shaded);
        double covered = 0;
        double spheresCover = 0;
        int outside = 0;
        for (std::size_t pixel = 0; pixel < seen.size(); ++pixel) {
            covered += seen[pixel] != noSphere ? 1 : 0;
            spheresCover += round[pixel] != noSphere ? 1 : 0;
            outside += seen[pixel] != noSphere && round[pixel] == noSphere ? 1 : 0;
        }
        CHECK(outside == 0);
        CHECK(covered / spheresCover == Approx(surface / (4 * pi)).epsilon(form == Form::Torus ? 0.05 : 0.025));
    }
}
