#include "app/pipeline/animator.hpp"
#include "app/pipeline/making_of.hpp"
#include "packing/exports/frame_spool.hpp"
#include "packing/scene/keyframes.hpp"
#include "packing/scene/scene_json.hpp"
#include "renderer/sphere_colours.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/frame_changes.hpp"
#include "tests/support/packing_checks.hpp"

#include <fmt/format.h>

namespace orbfill {
namespace {

using test::changeBetween;

Scene keyed(std::string_view scene, std::string_view keys, int frames, bool loops = false) {
    return parseScene(fmt::format(R"({{{}, "animation": {{"frames": {}, "loop": {}, "keys": {{{}}}}}}})", scene, frames,
                                  loops, keys));
}

std::string track(std::string_view key, int from, std::string_view first, int to, std::string_view last) {
    return fmt::format(R"("{}": [{{"frame": {}, "value": {}}}, {{"frame": {}, "value": {}}}])", key, from, first, to,
                       last);
}

struct Studio {
    Assets assets;
    Evaluator evaluator{assets, Evaluator::Watched::Yes};
    Animator animator{assets};

    void open(const Scene& scene) {
        evaluator.start(scene.rules);
        evaluator.run();
        animator.follow(scene, evaluator.spheres());
    }

    std::map<std::uint32_t, glm::ivec3> coloursBySeed(const Scene& scene, const SphereSet& spheres) {
        std::map<std::uint32_t, glm::ivec3> colours;
        for (const SphereColour colour : sphereColours(scene, spheres, assets))
            colours.emplace(spheres.download().spheres[colours.size()].seed,
                            glm::ivec3(colour.red, colour.green, colour.blue));
        return colours;
    }
};

/// Never destroyed, so that its shaders are compiled once: the GL context is gone by the time statics are.
Studio& studio() {
    static auto* one = new Studio;
    return *one;
}

/// All frames, of which each is checked against the block, the gap and the others by brute force.
std::vector<Packing> exactFrames(const Scene& scene) {
    studio().open(scene);
    std::vector<Packing> frames;
    for (std::uint32_t frame = 1; frame <= scene.animation.frames; ++frame) {
        CAPTURE(frame);
        frames.push_back(studio().animator.at(frame).download());
        REQUIRE(test::worstIntrusion(frames.back(), sceneAt(scene, frame).rules) < 0.001);
    }
    return frames;
}

double worstAbruptShare(std::span<const Packing> frames, double leastRadius) {
    double worst = 0;
    for (std::size_t frame = 1; frame < frames.size(); ++frame)
        worst = std::max(worst, changeBetween(frames[frame - 1], frames[frame], leastRadius).abrupt);
    return worst;
}

double freshVolumeAt(const Scene& scene, std::uint32_t frame) {
    return test::packToEnd(sceneAt(scene, frame).rules).packing.volume();
}

constexpr std::string_view noisy = R"("size": [64, 44, 24], "darts": 300000, "order": "largest-first",
    "radius": {"min": 1.5, "max": 8, "field": {"type": "remap", "curve": [[0.35, 0], [0.65, 1]],
                                               "field": {"type": "perlin", "scale": 40, "octaves": 1}}})";

} // namespace

TEST_CASE("keyed values ease from keyframe to keyframe", "[motion]") {
    const auto radiusAt = [](std::string_view easing, std::uint32_t frame, bool loops = false) {
        const std::string keys = fmt::format(
            R"("radius.max": [{{"frame": 7, "value": 12}}, {{"frame": 3, "value": 4, "easing": "{}"}}])", easing);
        return sceneAt(keyed(R"("seed": 1)", keys, 12, loops), frame).rules.radius.max;
    };
    CHECK(radiusAt("linear", 1) == 4);
    CHECK(radiusAt("linear", 4) == 6);
    CHECK(radiusAt("smooth", 4) == 5.25F);
    CHECK(radiusAt("in", 4) == 4.5F);
    CHECK(radiusAt("out", 4) == 7.5F);
    CHECK(radiusAt("hold", 6) == 4);
    CHECK(radiusAt("hold", 7) == 12);
    CHECK(radiusAt("linear", 12) == 12);
    CHECK(radiusAt("linear", 12, true) == 7);
    CHECK(radiusAt("linear", 1, true) == 6);
}

TEST_CASE("numbers, vectors, colours and their parts can be keyed, and come back from their text", "[motion]") {
    const Scene scene =
        keyed(R"("container": {"type": "union", "children": [{"type": "sphere"}]})",
              fmt::format("{}, {}, {}, {}, {}, {}", track("container.children.0.position.1", 1, "0.1", 3, "8.1"),
                          track("camera.target", 1, "[0, 0, 0]", 3, "[2, 4, 0.2]"),
                          track("camera.distance", 1, "100", 3, "300"), track("count", 1, "10", 4, "12"),
                          track("colour.palette[1]", 1, R"("#000000")", 3, "[1, 0.5, 0.1]"),
                          track("backdrop.colour", 1, R"("#ff0000")", 3, R"("#0000ff")")),
              4);
    CHECK(parseScene(formatScene(scene)) == scene);
    const Scene second = sceneAt(scene, 2);
    CHECK(second.rules.container.held[0].get<Nodes>("children")[0].transform.position.y == Approx(4.1));
    CHECK(second.look.camera.target == glm::vec3(1, 2, 0.1));
    CHECK(second.look.camera.distance == 200);
    CHECK(second.rules.count == 11);
    CHECK(second.look.colour.palette.stops[1].colour.srgb == glm::vec3(0.5, 0.25, 0.05));
    CHECK(second.look.backdrop.colour.srgb == glm::vec3(0.5, 0, 0.5));
    CHECK(motionOf(scene).keys.size() == 2);

    const std::vector<std::string> overrides{"count=7", R"(animation.keys.gap=[{"frame": 2, "value": 1}])"};
    const Scene changed = sceneAt(parseScene(formatScene(scene), {}, overrides), 3);
    CHECK(changed.rules.count == 7);
    CHECK(changed.rules.gap == 1);
}

TEST_CASE("a bad key is answered with its name and the cause", "[motion]") {
    const auto refuses = [](const std::string& keys, const std::string& cause,
                            std::string_view scene = R"("seed": 1)") {
        CHECK_THROWS_WITH(sceneAt(keyed(scene, keys, 9), 9), ContainsSubstring(cause));
    };
    refuses(track("radius.mx", 1, "2", 2, "3"), "max");
    refuses(track("order", 1, "0", 2, "1"), "animation.keys.order: this names no number");
    refuses(track("settle", 1, R"("none")", 2, R"("tight")"), "nothing else can be keyed");
    refuses(track("render.width", 1, "20", 2, "30"), "animation.keys.render.width");
    refuses(track("container.radius", 1, "2", 2, "3"), "the scene has no container");
    refuses(track("size", 1, "2", 2, "3"), "must be [x, y, z]");
    refuses(track("gap", 1, "2", 2, "-3"), "animation.keys.gap[1].value: -3 is out of range");
    refuses(track("gap", 0, "2", 2, "3"), "animation.keys.gap[0].frame: expected a whole number from 1");
    refuses(track("gap", 2, "2", 2, "3"), "frame 2 has two keyframes");
    refuses(R"("gap": [{"frame": 1}])", "both a frame and a value");
    refuses(track("radius.min", 1, "2", 9, "6"), "at frame 9, radius.min: 6 is above", R"("radius": {"max": 5})");
    refuses(track("gap", 1, "0", 2, "1"), "only spheres can flow", R"("pieces": [{"form": "cube"}])");
}

TEST_CASE("a moving noise makes the packing flow, with no overlap, pop or change of colour", "[motion]") {
    const Scene scene = keyed(noisy, track("radius.field.field.offset", 1, "[0, 0, 0]", 41, "[20, 0, 0]"), 41);
    const std::vector<Packing> frames = exactFrames(scene);
    CHECK(worstAbruptShare(frames, 1.5) < 0.005);
    const Packing fresh = test::packToEnd(sceneAt(scene, 2).rules).packing;
    CHECK(changeBetween(frames[0], fresh, 1.5).abrupt > 0.1); // which is what the measure is to catch

    const test::FrameChange overall = changeBetween(frames.front(), frames.back(), 1.5);
    CHECK(overall.kept > 0.3);
    CHECK(overall.kept < 0.9);
    CHECK(overall.meanMove > 0.05);
    CHECK(frames.back().volume() == Approx(freshVolumeAt(scene, 41)).epsilon(0.2));

    const auto last = studio().coloursBySeed(scene, studio().animator.at(41));
    for (const auto& [seed, colour] : studio().coloursBySeed(scene, studio().animator.at(1)))
        REQUIRE((!last.contains(seed) || last.at(seed) == colour));
    CHECK(studio().animator.at(17).download() == frames[16]);
}

TEST_CASE("spheres take the sizes that a changed rule wants, and then rest", "[motion]") {
    const Scene scene =
        keyed(R"("size": [40, 30, 20], "darts": 100000, "gap": 0.2, "radius": {"min": 1.5, "max": 2})",
              fmt::format("{}, {}", track("radius.max", 3, "2", 12, "6"), track("radius.min", 3, "1.5", 12, "2")), 100);
    const std::vector<Packing> frames = exactFrames(scene);
    CHECK(frames[2] == frames[0]);
    CHECK(worstAbruptShare(frames, 1.5) < 0.02);
    const std::vector<test::Ball> balls = test::ballsOf(frames.back());
    const std::vector<test::Ball> fresh = test::ballsOf(test::packToEnd(sceneAt(scene, 100).rules).packing);
    CHECK(std::ranges::max(balls, {}, &test::Ball::radius).radius ==
          Approx(std::ranges::max(fresh, {}, &test::Ball::radius).radius).epsilon(0.1));
    CHECK(std::ranges::min(balls, {}, &test::Ball::radius).radius > 0.9 * 2);
    CHECK(frames.back().volume() == Approx(freshVolumeAt(scene, 100)).epsilon(0.15));
    CHECK(changeBetween(frames[98], frames[99], 2).meanMove < 0.001);
}

TEST_CASE("a loop leads back into its first frame, even if its keys do not", "[motion]") {
    std::vector<Packing> frames =
        exactFrames(keyed(noisy, track("radius.field.field.offset", 1, "[0, 0, 0]", 41, "[20, 0, 0]"), 40, true));
    CHECK(changeBetween(frames[0], frames[22], 1.5).kept < 0.95);
    const test::FrameChange seam = changeBetween(frames.back(), frames.front(), 1.5);
    CHECK(seam.kept == 1);
    CHECK(seam.meanMove < 0.05);
    frames.push_back(frames.front());
    CHECK(worstAbruptShare(frames, 1.5) < 0.005);
}

TEST_CASE("a container carries its spheres, and a wall or a pin ploughs through them", "[motion]") {
    constexpr std::string_view hollow = R"("size": [60, 44, 44], "darts": 200000, "radius": {"min": 1.5, "max": 4},
        "container": {"type": "subtract", "children": [{"type": "sphere", "radius": 19}, {"type": "sphere", "radius": 8}]})";
    const auto depthOutside = [](const Packing& packing, glm::dvec3 outer, glm::dvec3 inner) {
        double worst = -1;
        for (const auto& [centre, radius] : test::ballsOf(packing))
            worst = std::max(
                {worst, glm::distance(centre, outer) + radius - 19, 8 + radius - glm::distance(centre, inner)});
        return worst;
    };
    const std::vector<Packing> carried =
        exactFrames(keyed(hollow,
                          fmt::format("{}, {}", track("container.position.x", 1, "-10", 6, "10"),
                                      track("container.rotation.z", 1, "0", 6, "90")),
                          6));
    CHECK(depthOutside(carried.back(), {10, 0, 0}, {10, 0, 0}) < 0.002);
    const glm::dvec3 from = test::ballsOf(carried.front())[0].centre + glm::dvec3(10, 0, 0);
    CHECK(glm::distance(test::ballsOf(carried.back())[0].centre, glm::dvec3(10 - from.y, from.x, from.z)) < 0.01);

    const std::vector<Packing> ploughed =
        exactFrames(keyed(hollow, track("container.children[1].position.x", 1, "-10", 21, "10"), 21));
    for (std::size_t frame = 0; frame < ploughed.size(); ++frame)
        CHECK(depthOutside(ploughed[frame], {0, 0, 0}, {static_cast<double>(frame) - 10, 0, 0}) < 0.002);
    CHECK(worstAbruptShare(ploughed, 1.5) < 0.02);
    CHECK(ploughed.back().volume() > 0.75 * ploughed.front().volume());

    const std::vector<Packing> parted =
        exactFrames(keyed(R"("size": [70, 24, 24], "darts": 100000, "radius": {"max": 3},
        "container": {"type": "union", "children": [{"type": "sphere", "radius": 11, "position": [-23, 0, 0]}, {"type": "sphere", "radius": 11}]})",
                          track("container.children[1].position.x", 1, "0", 8, "21"), 8));
    CHECK(changeBetween(parted.back(), parted.front(), 1.5).kept == 1);
    CHECK(parted.back().volume() == Approx(parted.front().volume()).epsilon(0.03));

    const std::vector<Packing> pinned =
        exactFrames(keyed(R"("size": [50, 24, 24], "darts": 100000, "radius": {"max": 3}, "pinned": [{"radius": 7}])",
                          track("pinned[0].position.x", 1, "-15", 21, "15"), 21));
    CHECK(test::ballsOf(pinned.back())[0].centre.x == Approx(15));
    CHECK(test::ballsOf(pinned.back())[0].radius == Approx(7));
    CHECK(worstAbruptShare(pinned, 1.5) < 0.02);
}

TEST_CASE("a flow keeps to its count, its shares, its layers and its wrap", "[motion]") {
    const std::vector<Packing> counted = exactFrames(keyed(
        R"("size": [40, 30, 20], "radius": {"max": 3})",
        R"("count": [{"frame": 1, "value": 0}, {"frame": 6, "value": 90, "easing": "hold"}, {"frame": 20, "value": 30}])",
        34));
    CHECK(counted[0].spheres.empty());
    CHECK(counted[18].spheres.size() == 90);
    CHECK(counted.back().spheres.size() == 30);

    const Packing mixed =
        exactFrames(
            keyed(R"("size": [24, 30, 24], "sizes": [{"radius": 1.5, "share": 9}, {"radius": 3.5, "share": 1}])",
                  track("size.x", 1, "24", 20, "44"), 50))
            .back();
    const auto large = std::ranges::count_if(mixed.spheres, [](const Sphere& sphere) { return sphere.radius > 2; });
    CHECK(static_cast<double>(large) / static_cast<double>(mixed.spheres.size()) == Approx(0.1).margin(0.02));
    CHECK(mixed.volume() > 0.3 * 44 * 30 * 24);

    const Packing layered = exactFrames(keyed(R"("size": [40, 30, 20], "wrap": [true, false, false], "count": 8,
                                                 "radius": {"min": 3, "max": 3}, "layers": [{"radius": {"max": 2}, "darts": 100000}])",
                                              track("radius.max", 1, "3", 10, "5"), 30))
                                .back();
    CHECK(std::ranges::count(layered.spheres, 0U, &Sphere::layer) == 8);
    CHECK(std::ranges::is_sorted(layered.spheres, {}, &Sphere::layer));
    CHECK(std::ranges::max(test::ballsOf(layered), {}, &test::Ball::radius).radius == Approx(5));
}

TEST_CASE("a skin keeps to its surface, and circles to their plane", "[motion]") {
    const Scene skin =
        keyed(R"("size": [44, 44, 44], "place": "surface", "inset": 1, "darts": 200000, "radius": {"max": 2},
                                "container": {"type": "sphere"})",
              track("container.radius", 1, "14", 20, "20"), 44);
    const std::vector<Packing> frames = exactFrames(skin);
    CHECK(frames.back().spheres.size() > 3 * frames.front().spheres.size() / 2);
    for (const auto& [centre, radius] : test::ballsOf(frames.back())) {
        CHECK(glm::length(centre) + radius < 20.01);
        CHECK(glm::length(centre) > 17.99);
    }
    for (const test::Ball& circle :
         test::ballsOf(exactFrames(keyed(R"("size": [60, 40, 20], "place": "flat", "radius": {})",
                                         track("radius.max", 1, "3", 10, "7"), 14))
                           .back()))
        CHECK(circle.centre.z == 0);
}

TEST_CASE("a jam stays full as its block grows, and a pile slumps and rests", "[motion]") {
    const Packing jam =
        exactFrames(keyed(R"("size": [24, 24, 24], "settle": "tight", "radius": {"min": 1.5, "max": 1.5})",
                          track("size.x", 1, "24", 20, "32"), 50))
            .back();
    CHECK(jam.volume() / (32 * 24 * 24) > 0.52);

    const std::vector<Packing> pile = exactFrames(
        keyed(R"("size": [12, 60, 12], "settle": "gravity", "count": 200, "radius": {"min": 1.5, "max": 1.5})",
              track("size.x", 1, "12", 6, "30"), 60));
    const auto heightOf = [](const Packing& packing) { return packing.bounds().high.y - packing.bounds().low.y; };
    CHECK(pile.back().spheres.size() == 200);
    CHECK(heightOf(pile.back()) < 0.65 * heightOf(pile.front()));
    CHECK(changeBetween(pile[58], pile[59], 1.5).meanMove < 0.02);
}

TEST_CASE("a sphere keeps its place between spooled frames of one length", "[motion]") {
    FrameSpool spool;
    const std::vector<Srgb8> colours{{1, 0, 0}, {2, 0, 0}, {3, 0, 0}};
    for (const glm::uvec3 seeds : {glm::uvec3(7, 8, 9), glm::uvec3(8, 9, 5)})
        spool.add({Packing{{}, {{.seed = seeds.x}, {.seed = seeds.y}, {.seed = seeds.z}}}, colours});
    spool.read(1, [](const ColouredSpheres& frame) {
        CHECK(frame.packing.spheres == std::vector<Sphere>{{.seed = 5}, {.seed = 8}, {.seed = 9}});
        CHECK(frame.colours[0].r == 3);
    });
}

TEST_CASE("growth swells the spheres in evenly, and settling ends on the packing", "[motion]") {
    constexpr std::uint32_t frames = 36;
    MakingOf making;
    const Scene scene = parseScene(fmt::format("{{{}}}", noisy));
    studio().open(scene);
    const SphereSet& whole = studio().evaluator.spheres();
    const auto colours = studio().coloursBySeed(scene, whole);
    Packing before{whole.grid()};
    for (std::uint32_t frame = 1; frame <= frames; ++frame) {
        const SphereSet& grown = making.growth(whole, frame, frames);
        const double added = (grown.download().volume() - before.volume()) / whole.download().volume();
        CHECK(added > 0);
        CHECK(added < 2.2 / frames);
        for (std::size_t index = before.spheres.size(); index < grown.count(); ++index)
            REQUIRE(grown.at(index).radius < 0.3 * whole.at(index).radius);
        if (frame == frames / 2)
            for (const auto& [seed, colour] : studio().coloursBySeed(scene, grown))
                REQUIRE(colours.at(seed) == colour);
        before = grown.download();
    }
    CHECK(before == whole.download());

    const Scene pile = parseScene(R"({"size": [16, 60, 16], "settle": "gravity", "count": 150, "radius": {"max": 2}})");
    studio().open(pile);
    MakingOf falling;
    std::vector<double> heights;
    for (std::uint32_t frame = 1; frame <= frames; ++frame) {
        before = falling.settling(whole, studio().evaluator.replay().moments(), frame, frames).download();
        CHECK(test::worstIntrusion(before, pile.rules) < 0.001);
        heights.push_back(0);
        for (const test::Ball& ball : test::ballsOf(before))
            heights.back() += (ball.centre.y + 30) / 150;
    }
    CHECK(heights[frames / 3] < 0.9 * heights.front());
    CHECK(heights[frames / 3] > 1.1 * heights.back());
    CHECK(before == whole.download());
}

} // namespace orbfill
