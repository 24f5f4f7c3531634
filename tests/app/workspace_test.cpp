#include "tests/support/catch.hpp"

#include "app/editor/commands/actions.hpp"
#include "app/editor/commands/documents.hpp"
#include "app/editor/commands/edits.hpp"
#include "app/editor/commands/outputs.hpp"
#include "app/editor/engine/workshop.hpp"
#include "app/editor/model/placement.hpp"
#include "packing/io/cache.hpp"
#include "packing/scene/scene_json.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/png_files.hpp"
#include "tests/support/windowless_editor.hpp"

#include <glm/geometric.hpp>

using namespace orbfill;
using namespace orbfill::editor;

namespace {

struct SmallEditor : test::WindowlessEditor {
    SmallEditor()
        : WindowlessEditor(parseScene(R"({"size": [30, 30, 30], "darts": 20000, "radius": {"max": 5}})"), {48, 32}) {}

    void act(std::string_view id) { perform(work, actionNamed(id)); }

    Packing packing() {
        Packing spheres;
        work.run({}, {}, [&](Workshop& workshop, const Progress& progress) {
            spheres = workshop.finishedSpheres(progress).download();
            return Task();
        });
        awaitJobs();
        return spheres;
    }

    Scene& scene = work.session.draft;
};

} // namespace

TEST_CASE_METHOD(SmallEditor, "Rules repack, looks do not, and steps add up to the same packing", "[editor]") {
    const Packing first = packing();
    awaitPacking();
    const auto packings = work.report->packings;
    scene.look.colour.reverse = true;
    awaitPacking();
    CHECK(work.report->packings == packings);

    act("new-seed");
    CHECK(packing() != first);
    work.update();
    act("undo");
    CHECK(packing() == first);

    act("run");
    act("reset");
    CHECK(packing().spheres.empty());
    act("step");
    const Packing part = packing();
    REQUIRE(!part.spheres.empty());
    CHECK(part.spheres.size() < first.spheres.size());
    CHECK(std::equal(part.spheres.begin(), part.spheres.end(), first.spheres.begin()));
    act("run");
    CHECK(packing() == first);
}

TEST_CASE_METHOD(SmallEditor, "Errors leave the scene as it was", "[editor]") {
    awaitPacking();
    const Scene before = scene;
    SECTION("a value that needs more memory than there is") {
        scene.rules.radius.min = 0.002F;
        work.update();
        REQUIRE(work.notice);
        CHECK_THAT(work.notice->text, ContainsSubstring("limit"));
    }
    SECTION("a bad file") {
        dropFile(work, folder.write("bad.json", R"({"radiu": 2})"));
        dropFile(work, folder.write("bad.obj", "v 0 0"));
        awaitJobs();
        REQUIRE(work.prompts.size() == 2);
        CHECK_THAT(work.prompts[0].text, ContainsSubstring("radiu"));
        CHECK_THAT(work.prompts[1].text, ContainsSubstring("bad.obj"));
    }
    SECTION("memory running out, and coming back") {
        const Packing spheres = packing();
        const std::uint64_t limit = gpu::memoryLimit();
        gpu::setMemoryLimit(1);
        act("reset");
        await([&] { return !work.report->problem.empty(); });
        gpu::setMemoryLimit(limit);
        act("reset");
        CHECK(packing() == spheres);
    }
    SECTION("a lost context") {
        const Packing spheres = packing();
        work.run("Exporting", "It failed", [](Workshop&, const Progress&) -> Task { throw gpu::ContextLost("lost"); });
        await([&] { return !work.prompts.empty(); });
        CHECK(packing() == spheres);
    }
    CHECK(scene == before);
}

TEST_CASE_METHOD(SmallEditor, "A cache saved with one click reopens with its scene, ready to edit", "[editor]") {
    scene.rules.gap = 0.5F;
    work.view.visible = false; // as when minimised
    act("save-cache");
    act("save-cache");
    const Packing spheres = packing();
    CHECK(readCache(folder / "scene-cache-002.png").packing == spheres);

    work.view.visible = true;
    const Scene saved = scene;
    scene.rules.gap = 1;
    dropFile(work, folder / "scene-cache-001.png");
    awaitJobs();
    answer("Don't save");
    awaitPacking();
    CHECK(scene == saved);
    CHECK(work.report->fromCache);
    CHECK(work.session.file().empty()); // or Save would put JSON over the cache

    act("new-seed");
    awaitPacking();
    CHECK_FALSE(work.report->fromCache);
    act("undo");
    CHECK(packing() == spheres);
}

TEST_CASE_METHOD(SmallEditor, "A scene whose mesh has gone opens to be mended, without the last one's spheres",
                 "[editor]") {
    awaitPacking();
    openFile(work, folder.write("gone.json", R"({"container": {"type": "mesh", "path": "gone.obj"}})"));
    await([&] { return work.session.name() == "gone" && showsScene(); });
    CHECK_THAT(work.report->problem, ContainsSubstring("gone.obj"));
    CHECK(work.report->frameSpheres == 0);
}

TEST_CASE_METHOD(SmallEditor, "A cache that fits several depths asks which", "[editor]") {
    const Packing spheres{.grid = {.extent = {12, 12, 24}}, .spheres = {{7, 40}}};
    writeCache(folder / "ours.png", SphereSet(spheres), {});
    test::RgbaImage image = test::readWithLibpng(folder / "ours.png");
    image.texts.clear();
    test::writeWithLibpng(folder / "foreign.png", image);

    openFile(work, folder / "foreign.png");
    awaitJobs();
    answer("24");
    awaitJobs();
    CHECK(packing() == spheres);

    act("save");
    chooseFile(folder / "rules.json");
    await([&] { return work.notice.has_value(); });
    CHECK_THAT(work.notice->text, ContainsSubstring("not the cache's spheres"));
}

TEST_CASE_METHOD(SmallEditor, "Dropped files go where they belong, and a mesh is found from another folder",
                 "[editor]") {
    const auto mesh = folder.write("my mésh.OBJ", test::asObj(test::boxTriangles({100, 0, 0}, {102, 1, 1})));
    test::writeWithLibpng(folder / "photo.png", {3, 3, std::vector<std::uint32_t>(9, 0xff2060c0), {}});
    scene.rules.mask.field.held.emplace_back(*findNodeType(NodeKind::Field, "perlin"));
    dropFile(work, mesh);
    dropFile(work, folder / "photo.png");
    awaitJobs();
    REQUIRE(scene.rules.container.active() != nullptr);
    CHECK(scene.rules.container.active()->transform.scale == 14.7);
    CHECK(scene.rules.mask.field.held.empty());
    CHECK(scene.look.colour.image.path == folder / "photo.png");

    create_directory(folder / "elsewhere");
    act("save-as");
    chooseFile(folder / "elsewhere/kept");
    await([&] { return !work.session.modified(); });
    CHECK(readSceneFile(folder / "elsewhere/kept.json") == scene);

    dropFile(work, folder / "sky.hdr");
    CHECK(scene.look.light.environment.path == folder / "sky.hdr");
}

TEST_CASE_METHOD(SmallEditor, "Quitting waits for the save, and not for one that fails", "[editor]") {
    act("new-seed");
    work.update();
    act("quit");
    answer("Cancel");
    create_directory(folder / "scene.json");
    act("quit");
    answer("Save");
    await([&] { return !work.prompts.empty(); });
    CHECK_FALSE(work.closed());

    answer("OK");
    remove(folder / "scene.json");
    act("quit");
    answer("Save");
    await([&] { return work.closed(); });
    CHECK(readSceneFile(folder / "scene.json") == scene);
}

TEST_CASE_METHOD(SmallEditor, "A click picks the sphere and its shape, pins, or focuses", "[editor]") {
    scene.rules.container = parseScene(R"({"container": {"type": "union", "position": [0, 2, 0], "children": [
        {"type": "sphere", "radius": 7, "position": [-7.5, 0, 0]},
        {"type": "sphere", "radius": 7, "position": [7.5, 0, 0]}]}})")
                                .rules.container;
    lookFrom(scene.look.camera, Side::Front);
    const Packing spheres = packing();
    const auto clickAt = [&](glm::vec3 point) {
        clickViewport(work, *work.currentView().project(point));
        awaitJobs();
    };
    for (const std::size_t child : {0, 1}) {
        clickAt({child == 0 ? -7.5F : 7.5F, 2, 0});
        CHECK((work.session.selection == Selection(NodePath{NodePath{containerSlot()}.argument(0), child})));
    }
    REQUIRE(work.view.sphere);
    const Pick picked = *work.view.sphere;
    CHECK(picked.sphere == spheres.spheres.at(picked.index));

    act("tool-pin");
    clickAt({0, -13, 0}); // in the block, but outside the container
    CHECK(scene.rules.pinned.empty());

    act("tool-focus");
    clickAt({7.5F, 2, 0});
    CHECK(scene.look.camera.focus == picked.depth);

    act("pin-sphere");
    act("new-seed");
    const Sphere pinned = packing().spheres.at(0);
    CHECK(pinned.seed == picked.sphere.seed);
    CHECK(pinned.radius == Approx(picked.sphere.radius).margin(1e-3));
}

TEST_CASE_METHOD(SmallEditor, "A render can be cancelled, and leaves no file", "[editor]") {
    scene.look.render.samples = 1 << 20;
    scene.look.render.width = scene.look.render.height = 64;
    renderPicture(work, folder / "slow.png");
    await([&] { return work.report->job && work.report->job->fraction > 0; });
    act("cancel");
    await([&] { return work.notice.has_value(); });
    CHECK_FALSE(exists(folder / "slow.png"));

    scene.look.render.samples = 1;
    renderSequence(work, folder / "turn##.png", {true, false, 2});
    awaitJobs();
    CHECK(test::readWithStb(folder / "turn02.png").width == 64);
}
