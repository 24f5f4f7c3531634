#include "tests/support/catch.hpp"

#include "packing/spheres/seed.hpp"
#include "packing/spheres/sphere_cells.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <random>

using namespace orbfill;

TEST_CASE("seeds hash to the published centres, on the host and on the GPU", "[spheres]") {
    struct Published {
        std::uint32_t seed;
        glm::uvec3 hashes;
        glm::dvec3 centre;
    };
    const Grid grid{.extent = {640, 360, 64}};
    gpu::Program program({"probe.comp.glsl", {}, {{"probe.comp.glsl", R"(
#include "spheres/sphere.glsl"
        layout(local_size_x = 1) in;
#include "gpu/invocation.glsl"
        layout(std430) buffer Result { vec3 centre; };
        uniform uint seed;
        void main() { centre = seedCentre(seed); })"}}});
    const gpu::Buffer result("a test", sizeof(glm::vec4));
    useGrid(program, grid);

    for (const Published& row : {
             Published{1, {663891101, 1738326990, 801461103}, {102.3817, 146.6575, 15.0767}},
             Published{123456789, {2974685137, 890886310, 2016937630}, {441.3366, 77.5990, 30.3587}},
             Published{4000000000, {4092026259, 2855401689, 2827621172}, {605.2319, 237.6888, 40.5513}},
         }) {
        CHECK(glsl::centreHashes(row.seed) == row.hashes);
        CHECK(glm::distance(seedCentre(row.seed, grid.extent), row.centre) < 1e-4);
        program.bind("Result", result).set("seed", row.seed).run(1);
        CHECK(glm::distance(glm::dvec3(result.readOne<glm::vec3>()), row.centre) < 2e-4);
        CHECK(result.readOne<glm::vec3>() == glsl::centreOfHashes(row.hashes, grid.extent));
    }
}

TEST_CASE("darts and seeds correspond one to one, and only the last dart has seed 0", "[spheres]") {
    std::mt19937 random(1);
    for (int trial = 0; trial < 2000; ++trial) {
        const auto sceneSeed = static_cast<std::uint32_t>(random());
        const auto number = static_cast<std::uint32_t>(random());
        REQUIRE(dartOfSeed(seedOfDart(number, sceneSeed), sceneSeed) == number);
        REQUIRE(seedOfDart(dartOfSeed(number, sceneSeed), sceneSeed) == number);
        REQUIRE(seedOfDart(0xffffffff, sceneSeed) == 0);
    }
}

TEST_CASE("the order of the darts stays as saved scenes know it", "[spheres]") {
    CHECK(seedOfDart(0, 1) == 3898100929U);
    CHECK(seedOfDart(1, 1) == 447131474U);
    CHECK(seedOfDart(3000000000, 77) == 2044866593U);
}

TEST_CASE("cells list every sphere near them, however many overlap", "[spheres]") {
    constexpr float margin = 0.75F;
    constexpr std::size_t count = 640;
    std::mt19937 random(2);
    Packing packing{.grid = {.extent = {45, 30, 22}}};
    for (std::size_t i = 0; i < count; ++i) {
        const float radius = i % 50 == 0 ? 1.5F + static_cast<float>(i) / 5 : 1.5F + static_cast<float>(i % 7);
        packing.spheres.push_back(sphereAtSeed(static_cast<std::uint32_t>(random()), radius, packing.grid));
    }

    SphereSet spheres({packing.grid, {}});
    SphereCells cells(margin);
    for (std::size_t first = 0; first < count; first += count / 4) {
        spheres.copyUpTo(SphereSet(packing), first + count / 4);
        cells.update(spheres);
    }

    gpu::Program program({"probe.comp.glsl", {}, {{"probe.comp.glsl", R"(
#include "spheres/cell_lists.glsl"
        layout(local_size_x = 1) in;
#include "gpu/invocation.glsl"
        layout(std430) buffer Result { uint listings[]; };
        void main() {
            ivec3 cell = ivec3(invocationInBox());
            uint index;
            for (CellCursor cursor = openCell(cell); nextSphere(cursor, index);)
                ++listings[cellIndex(cell) * 640u + index];
        })"}}});
    const CellLayout layout = cells.layout();
    const gpu::Buffer result("a test", std::vector<std::uint32_t>(layout.cells() * count));
    cells.bind(program);
    program.bind("Result", result).run(layout.count);
    const auto listings = result.read<std::uint32_t>(layout.cells() * count);

    int wrong = 0;
    for (std::size_t at = 0; at < listings.size(); ++at) {
        const auto index = static_cast<int>(at / count);
        const glm::ivec3 cell(index / layout.count.z / layout.count.y, index / layout.count.z % layout.count.y,
                              index % layout.count.z);
        const Sphere sphere = packing.spheres[at % count];
        const glm::dvec3 nearest = glm::clamp(sphere.centre, glm::dvec3(cell) * 4.0, glm::dvec3(cell + 1) * 4.0);
        const double beyond = glm::distance(sphere.centre, nearest) - sphere.radius - margin;
        if (beyond <= 0 || beyond > 0.01)
            wrong += listings[at] != (beyond <= 0 ? 1U : 0U);
    }
    CHECK(wrong == 0);
}
