#include "app/pipeline/animator.hpp"
#include "app/pipeline/evaluator.hpp"
#include "packing/scene/scene_json.hpp"
#include "renderer/still.hpp"
#include "renderer/viewport.hpp"
#include "tests/support/catch.hpp"

#include <future>

namespace orbfill {
namespace {

/// Runs groups at the costs that it is given, by a clock of its own.
struct SimulatedDevice {
    void run(std::uint64_t groups, double weight, const std::function<double(double place)>& costAt) {
        std::vector<int> runs(groups);
        const auto launch = [&](const gpu::Dispatch& dispatch) {
            double seconds = 0;
            for (std::uint32_t stripe = 0; stripe < dispatch.stripes; ++stripe)
                for (std::uint32_t along = 0; along < dispatch.length; ++along) {
                    const std::size_t group = std::size_t{stripe} * dispatch.stripeLength + dispatch.first + along;
                    ++runs.at(group);
                    seconds += weight * costAt(static_cast<double>(group) / static_cast<double>(groups));
                }
            REQUIRE(dispatch.length <= 65535);
            longest = std::max(longest, seconds);
            busy += seconds;
        };
        const auto await = [&] {
            ++waits;
            return Seconds(std::exchange(busy, 0));
        };
        pacer.run({groups, weight, Seconds(budget), launch, await});
        REQUIRE(static_cast<std::uint64_t>(std::ranges::count(runs, 1)) == groups);
    }

    static constexpr double budget = 0.05;
    gpu::Pacer pacer;
    double busy = 0;
    double longest = 0;
    int waits = 0;
};

} // namespace

TEST_CASE("no dispatch is far over its budget, on a slow device or after cheap work", "[device]") {
    SimulatedDevice device;
    for (const std::uint64_t groups : {1, 15, 17, 1000, 70'001, 1'500'003})
        device.run(groups, 1, [](double) { return 1e-3; });
    CHECK(device.longest < 1.1 * device.budget);

    const auto sky = [](double) { return 1e-6; };
    for (const double glassFrom : {0.0, 0.5, 0.9}) {
        device = {};
        device.run(50'000, 1, sky);
        device.run(50'000, 1, [&](double place) { return place >= glassFrom ? 55e-6 : 1e-6; });
        device.run(50'000, 1, sky);
        device.run(5'000, 256, sky);
        CHECK(device.longest < 2 * device.budget);
    }
}

TEST_CASE("brief runs are hardly ever waited for", "[device]") {
    SimulatedDevice device;
    for (int run = 0; run < 1000; ++run)
        device.run(2000, 1, [](double) { return 1e-8; });
    CHECK(device.waits < 60);
}

TEST_CASE("on a GPU's branches every dispatch can be cut up, and that changes no result", "[device]") {
    const Scene scene = parseScene(R"({"size": [40, 30, 30], "darts": 60000, "radius": {"max": 5},
        "container": {"type": "displace", "amount": 2, "field": {"type": "perlin"}, "children": [{"type": "sphere", "radius": 15}]},
        "pinned": [{"radius": 6}], "layers": [{"settle": "tight", "radius": {"max": 1.5}}],
        "render": {"width": 96, "height": 160, "samples": 2},
        "animation": {"keys": {"radius.max": [{"frame": 1, "value": 5}, {"frame": 4, "value": 4}]}}})");
    struct Made {
        Packing spheres;
        std::vector<std::uint8_t> still;
        std::vector<std::uint8_t> shaded;
        std::uint64_t largestDispatch = 0;
    };
    const auto makeBoth = [&] {
        gpu::Context context;
        context.poseAsGpu();
        Assets assets;
        Evaluator evaluator(assets);
        Animator animator(assets);
        Stage stage(assets);
        std::array<Made, 2> both;
        for (Made& made : both) {
            context.watchDispatch = [&](const gpu::Dispatch& dispatch) {
                made.largestDispatch = std::max(made.largestDispatch, dispatch.groups());
            };
            evaluator.start(scene.rules);
            evaluator.run();
            animator.follow(scene, evaluator.spheres());
            stage.update(scene, animator.at(4));
            made.spheres = stage.spheres().download();
            made.still = renderStill(stage, PictureFormat::Png).bytes;
            for (Viewport viewport; !viewport.converged(); made.shaded = viewport.screenshot().bytes)
                viewport.draw(stage, {.size = {24, 200}, .mode = ViewportMode::Flat}, Seconds(1));
            context.dispatchBudget = Seconds(1e-12);
        }
        return both;
    };
    const auto [whole, cut] = std::async(std::launch::async, makeBoth).get();
    CHECK(whole.largestDispatch > 100);
    CHECK(cut.largestDispatch <= 16);
    CHECK(cut.spheres == whole.spheres);
    CHECK(cut.still == whole.still);
    CHECK(cut.shaded == whole.shaded);
}

TEST_CASE("the strongest usable device is taken, unless another is named", "[device]") {
    constexpr std::uint64_t gigabyte = 1ULL << 30;
    const std::vector<gpu::Candidate> laptop{{{.name = "Intel UHD 620"}},
                                             {{.name = "GeForce RTX 3050", .ownMemory = 4 * gigabyte}},
                                             {{.name = "Radeon HD", .ownMemory = 8 * gigabyte}, "it is too old"},
                                             {{.name = "llvmpipe", .software = true}}};
    CHECK(gpu::chooseDevice(laptop, "") == 1);
    CHECK(gpu::chooseDevice(laptop, "INTEL") == 0);
    CHECK(gpu::chooseDevice(laptop, "3050") == 1);
    CHECK(gpu::chooseDevice(laptop, "1") == 0);
    CHECK(gpu::chooseDevice(laptop, "Software") == 3);
    CHECK(gpu::chooseDevice(std::span(laptop).subspan(2), "") == 1);
    CHECK_THROWS_WITH(gpu::chooseDevice(laptop, "radeon"),
                      ContainsSubstring("3  Radeon HD: unusable, as it is too old"));
    CHECK_THROWS_WITH(gpu::chooseDevice(laptop, "arc"), ContainsSubstring("2  GeForce RTX 3050: 4096 MiB"));

    CHECK(gpu::usableMemory(4 * gigabyte, 16 * gigabyte) == 3 * gigabyte);
    CHECK(gpu::usableMemory(gigabyte / 2, 16 * gigabyte) == 12 * gigabyte);
}

} // namespace orbfill
