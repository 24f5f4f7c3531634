#include "app/editor/commands/actions.hpp"
#include "app/editor/commands/outputs.hpp"
#include "app/editor/model/layer_edits.hpp"
#include "app/editor/model/track_edits.hpp"
#include "app/editor/model/tree_edits.hpp"
#include "packing/scene/scene_json.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/png_files.hpp"
#include "tests/support/program_run.hpp"
#include "tests/support/windowless_editor.hpp"

#include <fmt/ranges.h>

namespace orbfill::editor {
namespace {

constexpr std::string_view swelling = R"({"size": [30, 24, 16], "darts": 20000, "backdrop": {"colour": "#3060c0"},
    "render": {"width": 33, "height": 24, "samples": 1},
    "animation": {"frames": 6, "fps": 30, "keys": {
        "radius.max": [{"frame": 1, "value": 3}, {"frame": 6, "value": 6}],
        "camera.yaw": [{"frame": 1, "value": 0}, {"frame": 6, "value": 50}]}}})";

struct AnimatedEditor : test::WindowlessEditor {
    AnimatedEditor() : WindowlessEditor(parseScene(swelling), {48, 32}) { folder.write("scene.json", swelling); }

    test::Outcome run(const std::vector<std::string>& words) const { return test::runProgram(folder.path(), words); }
    void succeed(const std::vector<std::string>& words) const {
        const test::Outcome outcome = run(words);
        INFO(outcome.err);
        REQUIRE(outcome.status == 0);
    }
    std::string bytesOf(const std::string& name) const { return readFile(folder / name, 1 << 24); }
    void awaitFrame(std::uint32_t frame) {
        await([&] { return showsScene() && work.report->frameNumber == frame; });
    }

    Scene& scene = work.session.draft;
};

std::string keysOf(const Scene& scene) {
    std::vector<std::string> keys;
    for (const auto& [key, track] : scene.animation.keys)
        keys.push_back(fmt::format("{}={}", key.text(), track.keyframes[0].value.x));
    return fmt::format("{}", fmt::join(keys, " "));
}

} // namespace

TEST_CASE_METHOD(AnimatedEditor, "A frame is the same in any part of a job, from a cache, and in the editor",
                 "[motion]") {
    succeed({"pack", "scene.json", "-o", "all#.csv", "-o", "first.png", "-o", "all.usda"});
    succeed({"export", "first.png", "-o", "part#.csv", "--frames", "4:5"});
    CHECK(bytesOf("part5.csv") == bytesOf("all5.csv"));
    CHECK(bytesOf("all4.csv") != bytesOf("all5.csv"));
    CHECK_FALSE(exists(folder / "part3.csv"));

    const std::string usd = bytesOf("all.usda");
    const std::string csv = bytesOf("all6.csv");
    const std::string lastRow = csv.substr(csv.rfind('\n', csv.size() - 2) + 1);
    const std::size_t lastSample = usd.find("6: [", usd.find("points.timeSamples"));
    CHECK_THAT(usd, ContainsSubstring("endTimeCode = 6") && ContainsSubstring("timeCodesPerSecond = 30") &&
                        ContainsSubstring("ids.timeSamples"));
    CHECK_THAT(usd.substr(lastSample, usd.find(']', lastSample) - lastSample),
               ContainsSubstring("(" + lastRow.substr(0, lastRow.find(',') + 1)));

    succeed({"render", "scene.json", "-o", "all#.png"});
    succeed({"render", "scene.json", "-o", "alone.png", "--frames", "5"});
    CHECK(bytesOf("alone.png") == bytesOf("all5.png"));
    CHECK(bytesOf("all4.png") != bytesOf("all5.png"));

    work.goToFrame(5);
    awaitFrame(5);
    exportSpheres(work, folder / "edited.csv");
    renderPicture(work, folder / "edited.png");
    awaitJobs();
    CHECK(bytesOf("edited.csv") == bytesOf("all5.csv"));
    CHECK(bytesOf("edited.png") == bytesOf("all5.png"));
    work.update();
    CHECK(work.dialog == Dialog::Viewer);
    CHECK(work.lastRender->pictures.at(0)->size == glm::ivec2(33, 24));

    CHECK_THAT(run({"pack", "scene.json", "-o", "x#.csv", "--frames", "5:7"}).err, ContainsSubstring("1:6"));
    CHECK_THAT(run({"render", "scene.json", "-o", "x#.png", "--turntable", "9"}).err,
               ContainsSubstring("animation.frames is 6"));
    CHECK_THAT(run({"render", "scene.json", "-o", "x#.png", "--settling", "6"}).err,
               ContainsSubstring("both settle and flow"));
}

TEST_CASE_METHOD(AnimatedEditor, "An MP4 has every frame in its colours, or says what it needs", "[motion]") {
    const std::string name = "-a 'clip' %d.mp4";
    succeed({"render", "scene.json", "-o", (folder / name).string()});
    REQUIRE(test::Child({"ffmpeg", "-v", "error", "-i", folder / name, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"},
                        folder / "raw")
                .wait() == 0);
    const std::string raw = bytesOf("raw");
    REQUIRE(raw.size() == 6UL * 34 * 24 * 3);
    for (const auto& [channel, wanted] : {std::pair(0, 0x30), std::pair(1, 0x60), std::pair(2, 0xc0)})
        CHECK(static_cast<std::uint8_t>(raw[33 * 3 + channel]) == Approx(wanted).margin(6));

    const std::string before = bytesOf(name);
    const auto renderWithPath = [&] {
        return test::Child({"sh", "-c", R"(PATH=$1 "$2" render "$1/scene.json" -o "$3" 2>"$1/errors")", "-",
                            folder.path(), test::programPath(), folder / name})
            .wait();
    };
    CHECK(renderWithPath() == 1);
    CHECK_THAT(bytesOf("errors"), ContainsSubstring("apt install ffmpeg"));
    permissions(folder.write("ffmpeg", "#!/bin/sh\necho Unknown encoder >&2\nexit 1\n"),
                std::filesystem::perms::owner_all);
    CHECK(renderWithPath() == 1);
    CHECK_THAT(bytesOf("errors"), ContainsSubstring("ffmpeg failed: Unknown encoder"));
    CHECK(bytesOf(name) == before);
}

TEST_CASE_METHOD(AnimatedEditor, "An edit keys the present frame, and looking or playing changes nothing", "[motion]") {
    const Scene opened = scene;
    work.goToFrame(4);
    work.update();
    CHECK(scene.rules.radius.max == Approx(4.8));
    work.togglePlayback();
    awaitFrame(6);
    awaitFrame(2);
    CHECK(work.report->framesAtHand == 6);
    work.goToFrame(4);
    work.update();
    CHECK_FALSE(work.session.modified());
    CHECK_FALSE(work.session.canUndo());

    scene.rules.radius.max = 2;
    work.update();
    CHECK(sceneAt(*work.session.scene(), 4).rules.radius.max == 2);
    CHECK(work.session.scene()->rules.radius.max == 3);
    toggleKey(scene, KeyPath("light.sun.colour"), 4);
    work.update();
    CHECK(keyStateOf(scene, KeyPath("light.sun.colour"), 4) == KeyState::Here);
    CHECK(parseScene(formatScene(*work.session.scene())) == *work.session.scene());
    work.session.undo();
    work.session.undo();
    CHECK(*work.session.scene() == opened);

    Camera camera = scene.look.camera;
    camera.pitch = 60;
    work.session.moveView(camera);
    work.update();
    CHECK_FALSE(work.session.canUndo());
    camera.yaw = -90;
    work.session.moveView(camera);
    work.update();
    CHECK(sceneAt(*work.session.scene(), 4).look.camera.yaw == -90);
    CHECK(work.session.scene()->look.camera.yaw == 0);

    work.goToFrame(1);
    for (const float yaw : {10.0F, 20.0F}) {
        work.update(true);
        camera.yaw = yaw;
        work.session.moveView(camera);
    }
    work.update();
    for (int step = 0; step < 2; ++step) {
        work.session.undo();
        work.update();
    }
    CHECK(work.session.scene()->animation == opened.animation);
    CHECK(work.session.canRedo());
}

TEST_CASE_METHOD(AnimatedEditor, "The viewport follows edits while a render goes on", "[motion]") {
    scene.look.render.samples = 1 << 20;
    renderPicture(work, folder / "slow.png");
    await([&] { return work.report->job && work.report->job->fraction > 0; });
    ++scene.rules.seed;
    work.goToFrame(3);
    awaitFrame(3);
    CHECK(work.report->job.has_value());
    work.engine.cancel();
}

TEST_CASE("A frame's number goes into its file's name", "[motion]") {
    CHECK(framePath("a.png", 3) == "a_0003.png");
    CHECK(framePath("a#/###.jpg", 12345) == "a#/12345.jpg");
}

TEST_CASE("Keys follow the shapes, pins and layers that they belong to", "[motion]") {
    Scene scene = parseScene(R"({"container": {"type": "union", "children": [{"type": "sphere"}, {"type": "sphere"}]},
        "pinned": [{"position": [-30, 0, 0]}, {}], "layers": [{}], "animation": {"keys": {
            "container.children[1].radius": [{"frame": 1, "value": 50}], "pinned[1].radius": [{"frame": 1, "value": 7}],
            "radius.max": [{"frame": 1, "value": 9}], "layers[0].radius.max": [{"frame": 1, "value": 4}]}}})");
    const KeyPath children("container.children");
    removeSelected(scene, NodePath{children, 0});
    removeSelected(scene, PinIndex{0});
    moveLayer(scene, 1, 0);
    CHECK(keysOf(scene) == "container.children[0].radius=50 layers[0].radius.max=9 pinned[0].radius=7 radius.max=4");
    removeLayer(scene, 0);
    duplicateSelected(scene, NodePath{children, 0});
    addNode(scene, NodePath{children, 0}, Node(*findNodeType(NodeKind::Shape, "intersect")));
    CHECK(
        keysOf(scene) ==
        "container.children[0].children[0].radius=50 container.children[1].radius=50 pinned[0].radius=7 radius.max=9");
    moveNode(scene, {children, 1}, {children, 0});
    CHECK(
        keysOf(scene) ==
        "container.children[0].radius=50 container.children[1].children[0].radius=50 pinned[0].radius=7 radius.max=9");
}

} // namespace orbfill::editor
