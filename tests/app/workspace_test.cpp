#include "tests/support/catch.hpp"

#include "app/editor/commands/actions.hpp"
#include "app/editor/commands/documents.hpp"
#include "app/editor/commands/edits.hpp"
#include "app/editor/commands/outputs.hpp"
#include "app/editor/engine/gpu_worker.hpp"
#include "app/editor/model/layer_edits.hpp"
#include "app/editor/model/timeline.hpp"
#include "packing/cache/cache.hpp"
#include "packing/pins/pin_checks.hpp"
#include "packing/scene/scene_json.hpp"
#include "packing/spheres/seed.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/packing_checks.hpp"
#include "tests/support/png_files.hpp"
#include "tests/support/windowless_editor.hpp"
#include <stb_image_write.h>

using namespace orbfill;
using namespace orbfill::editor;

namespace {

struct SmallEditor : test::WindowlessEditor {
    SmallEditor()
        : WindowlessEditor(parseScene(R"({"size": [30, 30, 30], "darts": 20000, "radius": {"max": 5}})"), {48, 32}) {}

    void act(std::string_view id) { perform(work, actionNamed(id)); }

    Packing packing() {
        Packing spheres;
        work.run({}, {}, [&](GpuWorker& worker, const Progress&) {
            while (!worker.snapshot(Snapshot::Of::Finished).spheres.packing && worker.hasWork())
                worker.advance();
            if (const SharedPacking packed = worker.snapshot(Snapshot::Of::Finished).spheres.packing)
                spheres = *packed;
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

TEST_CASE_METHOD(SmallEditor, "Settling can be stepped and scrubbed, and ends as on the command line",
                 "[editor][settle]") {
    scene.rules.settle = Settle::Tight;
    scene.rules.radius.max = 2;
    work.paused = true;
    while (work.report->moments < 3) {
        act("step");
        awaitJobs();
    }
    CHECK(work.report->status.stop == Stop::NotYet);
    work.paused = false;
    await([&] { return work.report->contacts && work.report->samples == work.report->sampleGoal; });
    CHECK(*work.report->contacts > 4);

    const SharedPicture last = work.report->frame;
    const Timeline line{work.report->moments, work.report->settled, work.report->status.spheres};
    work.view.moment = line.placeAt(0.1F).moment;
    CHECK(line.shareOf({work.view.moment}) == Approx(0.1).margin(0.05));
    await([&] { return work.report->frame != last; });
    CHECK(packing() == test::packToEnd(scene.rules).packing); // what is exported does not go back
}

TEST_CASE_METHOD(SmallEditor, "Layers are added, ordered and hidden, and each keeps what it had", "[editor][layers]") {
    scene.rules.gap = 0.25F;
    awaitPacking();
    const Scene single = scene;
    const std::size_t before = packing().spheres.size();
    act("add-layer");
    add(work, *findNodeType(NodeKind::Shape, "sphere"), KeyPath("layers[0].container"));
    scene.rules.layers[0].gap = 0.0F;
    awaitPacking();
    CHECK(work.report->status.layers.at(0).spheres == before);
    CHECK(packing().spheres.back().layer == 1);

    const std::vector<LayerRules> layers = layersOf(scene.rules);
    const Colouring added = scene.rules.layers[0].colour;
    work.session.selection = moveLayer(scene, 1, 0);
    const std::vector<LayerRules> swapped = layersOf(scene.rules);
    CHECK(
        (swapped[0].container == layers[1].container && swapped[0].radius == layers[1].radius && swapped[0].gap == 0));
    CHECK((swapped[1].container.held.at(0).get<glm::vec3>("size") == scene.rules.size && swapped[1].gap == 0.25F));
    CHECK((scene.look.colour == added && scene.rules.layers[0].colour == single.look.colour));
    act("hide");
    awaitPacking();
    CHECK(packing().spheres.front().layer == 1);
    act("delete");
    CHECK((scene.rules.layers.empty() && scene.rules.radius == single.rules.radius && scene.look == single.look));
}

TEST_CASE_METHOD(SmallEditor, "Circles get their own view, and a dropped picture sizes and colours them", "[editor]") {
    scene.rules.place = Place::Flat;
    awaitPacking();
    CHECK(work.view.options.mode == ViewportMode::Flat);
    CHECK(scene.look.camera.projection == Projection::Orthographic);
    const std::vector<std::uint8_t> grey(60UL * 30, 90);
    stbi_write_jpg((folder / "face.jpg").c_str(), 60, 30, 1, grey.data(), 90);
    dropFile(work, folder / "face.jpg");
    awaitJobs();
    await([&] {
        return showsScene() && work.report->status.stop != Stop::NotYet &&
               work.report->samples == work.report->sampleGoal;
    });
    CHECK(scene.rules.size.x == 2 * scene.rules.size.y);
    CHECK(scene.rules.radius.field.active()->type->name == "detail");
    const std::vector<std::uint8_t>& shown = work.report->frame->bytes;
    CHECK(std::ranges::count(shown, 90) > std::ssize(shown) / 10); // unlit, so just as the picture has it

    pasteSizes(work, 0, "1 3\n2 1");
    await([&] {
        return showsScene() && work.report->status.stop != Stop::NotYet && work.report->histogram.mixes.contains(0) &&
               work.report->contacts;
    });
    CHECK(work.report->histogram.mixes.at(0).at(1).y == Approx(0.25).margin(0.01));
    scene.rules.place = Place::Volume;
    work.update();
    CHECK(work.view.options.mode == ViewportMode::Shaded);
}

TEST_CASE_METHOD(SmallEditor, "Errors leave the scene as it was", "[editor]") {
    awaitPacking();
    const Scene before = scene;
    SECTION("a value that needs more memory than there is") {
        scene.rules.radius.min = 0.002F;
        work.update();
        REQUIRE(work.notice);
        CHECK_THAT(work.notice->text,
                   ContainsSubstring("limit") && ContainsSubstring("shrink Block size or raise Smallest"));
    }
    SECTION("a value out of range, which is named by its label") {
        scene.rules.radius.min = -1;
        work.update();
        CHECK_THAT(work.notice.value().text, ContainsSubstring("Smallest: -1 is out of range"));
        CHECK(work.faultyKey() == KeyPath("radius.min"));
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
        const auto limitMemory = [&](std::uint64_t bytes) {
            work.run({}, {}, [bytes](GpuWorker&, const Progress&) {
                gpu::Context::current().limitMemory(bytes);
                return Task();
            });
        };
        limitMemory(1);
        act("reset");
        await([&] { return !work.report->problem.empty(); });
        limitMemory(gpu::device().memoryLimit);
        act("reset");
        CHECK(packing() == spheres);
    }
    SECTION("a lost context") {
        const Packing spheres = packing();
        work.run("Exporting", "It failed", [](GpuWorker&, const Progress&) -> Task { throw gpu::ContextLost("lost"); });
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
    CHECK(work.report->status.stop == Stop::FromCache);
    await([&] { return work.report->status.fill > 0; });
    CHECK(work.report->status.fill == Approx(spheres.volume() / (30 * 30 * 30)));
    CHECK(work.session.file().empty()); // or Save would put JSON over the cache

    act("new-seed");
    awaitPacking();
    CHECK(work.report->status.stop != Stop::FromCache);
    act("undo");
    CHECK(packing() == spheres);
}

TEST_CASE_METHOD(SmallEditor, "A scene whose mesh has gone opens to be mended, without the last one's spheres",
                 "[editor]") {
    awaitPacking();
    openFile(work, folder.write("gone.json", R"({"container": {"type": "mesh", "path": "gone.obj"}})"));
    await([&] { return work.session.name() == "gone" && showsScene(); });
    CHECK_THAT(work.report->problem.text(), ContainsSubstring("gone.obj"));
    CHECK(work.report->frameSpheres == 0);
}

TEST_CASE_METHOD(SmallEditor, "A cache that fits several depths asks which", "[editor]") {
    const Packing spheres{.grid = {.extent = {12, 12, 24}}, .spheres = {sphereAtSeed(7, 40, {{12, 12, 24}})}};
    writeCache(folder / "ours.png", SphereSet(spheres), {});
    test::writeWithLibpng(folder / "foreign.png", test::readWithStb(folder / "ours.png"));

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

TEST_CASE_METHOD(SmallEditor, "A pin or a file that keeps the scene from packing has its row marked", "[editor]") {
    scene.rules.pinned = {{.radius = 2}, {.position = {500, 0, 0}, .radius = 2}};
    await([&] { return work.faultyKey() == KeyPath("pinned[1].position"); });
    CHECK_THAT(work.worded(work.report->problem),
               ContainsSubstring(labelOf(scene.rules.pinned[1], 1)) && ContainsSubstring("enlarge Block size"));
    scene.rules.pinnedFrom = folder / "gone.csv";
    await([&] { return work.faultyKey() == KeyPath("pinned_from"); });
}

TEST_CASE_METHOD(SmallEditor, "A mesh dropped on a layer is packed, and is not exported while it settles", "[editor]") {
    scene.rules.settle = Settle::Tight;
    scene.rules.count = 30;
    const auto mesh = folder.write("brick.obj", test::asObj(test::boxTriangles({0, 0, 0}, {8, 4, 3})));
    dropFile(work, mesh, 0);
    awaitPacking();
    CHECK(scene.rules.pieces == std::vector<PieceRule>{{.path = mesh}});
    CHECK(scene.rules.container.active() == nullptr);
    await([&] { return work.report->meshLoad.pieceTriangles == 30UL * 12; });
    CHECK(work.report->moments > 10);

    Assets assets;
    Evaluator watched(assets, Evaluator::Watched::Yes);
    watched.start(scene.rules);
    while (watched.replay().moments().size() < 2)
        watched.step(Seconds(0));
    CHECK_THROWS_WITH(writeOutput({folder / "early.csv"}, scene, watched.spheres(), assets),
                      ContainsSubstring("still settling"));
    watched.run();
    CHECK(watched.spheres().download() == test::packToEnd(scene.rules).packing);
}

TEST_CASE_METHOD(SmallEditor, "Dropped files go where they belong, and a mesh is found from another folder",
                 "[editor]") {
    const auto mesh = folder.write("my mésh.OBJ", test::asObj(test::boxTriangles({100, 0, 0}, {102, 1, 1})));
    test::writeWithLibpng(folder / "photo.png", {3, 3, std::vector<std::uint32_t>(9, 0xff2060c0), {}});
    scene.rules.mask.field.held.emplace_back(*findNodeType(NodeKind::Field, "perlin"));
    dropFile(work, mesh);
    dropFile(work, folder / "photo.png");
    awaitJobs();
    CHECK(scene.rules.mask.field.held.size() == 1);
    answer("Fill");
    work.update();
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

TEST_CASE_METHOD(SmallEditor, "A new image field covers the block's face, and keeps its size for another file",
                 "[editor]") {
    test::writeWithLibpng(folder / "wide.png", {4, 2, std::vector<std::uint32_t>(8, 0xffffffff), {}});
    const auto requireImage = [&](std::size_t axis, float width) {
        chooseFile(folder / "wide.png");
        awaitJobs();
        const Node& image = scene.rules.radius.field.held.at(0);
        CHECK(image.get<Option>("axis").index == axis);
        CHECK(image.get<float>("width") == width);
    };
    using Case = std::tuple<glm::vec3, std::size_t, float>;
    for (const auto& [block, axis, width] :
         {Case{{90, 30, 8}, 2, 90}, Case{{30, 25, 30}, 2, 50}, Case{{70, 8, 30}, 1, 70}, Case{{8, 20, 60}, 0, 60}}) {
        scene.rules.size = block;
        scene.rules.radius.field = {};
        work.session.selection = Section{};
        act("add-image");
        requireImage(axis, width);
    }
    scene.rules.size = glm::vec3(20);
    chooseFileOfNode(work, {KeyPath("radius.field")});
    requireImage(0, 60);
}

TEST_CASE_METHOD(SmallEditor, "A grid too long for the Seed grid view says so, and Shaded still shows it", "[editor]") {
    act("seed-grid");
    awaitPacking();
    CHECK(work.report->problem.empty());
    CHECK(work.report->frameSpheres > 0);

    scene.rules.size = {40000, 4, 4};
    await([&] { return !work.report->problem.empty(); });
    CHECK_THAT(work.report->problem.text(), ContainsSubstring("too large to show, at 40010 x 14 x 14 voxels"));
    act("shaded");
    await([&] { return showsScene() && work.report->problem.empty(); });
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
        CHECK((work.session.selection == Selection(NodePath{NodePath{containerSlot()}.key() / "children", child})));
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

TEST_CASE_METHOD(SmallEditor, "After a reset the engine tries again more gently, but not for ever", "[editor]") {
    std::vector<Seconds> budgets;
    const auto bringDown = [&] {
        work.run({}, "Failed", [&](GpuWorker&, const Progress&) -> Task {
            budgets.push_back(gpu::Context::current().dispatchBudget);
            throw gpu::ContextLost("the context was lost");
        });
        await([&] { return !work.report->problem.empty(); });
        return work.report->problem.text();
    };
    const auto awaitRecovery = [&] { await([&] { return work.report->problem.empty() && showsScene(); }); };
    for (int retry = 0; retry < 2; ++retry) {
        CHECK_THAT(bringDown(), ContainsSubstring("trying again"));
        awaitRecovery();
    }
    CHECK_THAT(bringDown(), ContainsSubstring("press Reset"));
    CHECK(budgets == std::vector{budgets[0], budgets[0] / 4, budgets[0] / 16});
    act("reset");
    awaitRecovery();
}

TEST_CASE_METHOD(SmallEditor, "The device can be chosen, and one that has gone gives way to the usual one",
                 "[editor]") {
    act("choose-device");
    await([&] { return !work.prompts.empty(); });
    CHECK_THAT(work.prompts.front().text, ContainsSubstring("1  " + gpu::device().name));
    answer("The strongest");
    work.engine.useDevice("Voodoo 2");
    await([&] { return work.notice.has_value(); });
    CHECK_THAT(work.notice->text, ContainsSubstring("Voodoo 2 cannot be used"));
    CHECK_FALSE(packing().spheres.empty());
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
    renderSequence(work, folder / "turn##.png", {true, Making::Finished, 2});
    awaitJobs();
    CHECK(test::readWithStb(folder / "turn02.png").width == 64);
}
