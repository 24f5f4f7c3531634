#include "tests/bench/packer_baselines.hpp"

#include "packing/darts/schedule.hpp"
#include "packing/spheres/seed.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/packing_checks.hpp"

#include <array>

namespace orbfill::bench {
namespace {

constexpr const char* classicShader = R"(
#include "spheres/sphere.glsl"
    layout(local_size_x = 8, local_size_y = 8, local_size_z = 4) in;
#include "gpu/invocation.glsl"
    layout(rgba32f) readonly uniform image3D before; // distance, radius, seed
    layout(rgba32f) writeonly uniform image3D after;
    uniform uint seed;
    uniform vec2 radii;
    void main() {
        ivec3 voxel = ivec3(invocationInBox());
        vec3 centre = seedCentre(seed);
        vec4 atDart = imageLoad(before, ivec3(centre));
        float radius = atDart.y > 0.0 ? min(atDart.x, radii.y) : radii.y;
        float toDart = distance(vec3(voxel) + 0.5, centre) - radius;
        vec4 nearest = imageLoad(before, voxel);
        bool nearer = radius >= radii.x && (nearest.y == 0.0 || toDart < nearest.x);
        imageStore(after, voxel, nearer ? vec4(toDart, radius, uintBitsToFloat(seed), 0) : nearest);
    })";

} // namespace

double classicDartsPerSecond(const Rules& rules) {
    const Grid grid = gridOf(rules);
    std::array<gpu::Texture, 2> grids;
    for (gpu::Texture& texture : grids) {
        texture = gpu::Texture("the classic grid", gpu::Format::Rgba32f, grid.extent);
        texture.clear();
    }
    gpu::Program program({"classic.comp.glsl", {}, {{"classic.comp.glsl", classicShader}}});
    useGrid(program, grid);
    program.set("radii", glm::vec2(rules.radius.min, rules.radius.max) / grid.voxel);
    const int darts = gpu::device().software ? 4 : 400;
    std::uint32_t dart = 0;
    return darts / medianSeconds([&] {
               for (int thrown = 0; thrown < darts; ++thrown, ++dart) {
                   program.bind("before", grids.at(dart % 2)).bind("after", grids.at(1 - dart % 2));
                   program.set("seed", seedOfDart(dart, rules.seed)).run(grid.extent);
               }
           });
}

BaselineRun runPlainLoop(const Rules& rules) {
    const Grid grid = gridOf(rules);
    const std::uint32_t darts = planDarts(layersOf(rules).front(), 0).darts();
    std::vector<test::Ball> balls;
    const double seconds = onceSeconds([&] {
        for (std::uint32_t dart = 0; dart < darts; ++dart) {
            const glm::dvec3 centre = test::oracleCentre(seedOfDart(dart, rules.seed), grid);
            if (const double room = test::bruteForceRoom(centre, balls, rules); room >= rules.radius.min)
                balls.push_back({centre, std::min<double>(room, rules.radius.max)});
        }
    });
    return {.seconds = seconds, .spheres = balls.size()};
}

} // namespace orbfill::bench
