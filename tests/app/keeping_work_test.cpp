#include "tests/support/catch.hpp"

#include "app/editor/commands/documents.hpp"
#include "app/editor/commands/outputs.hpp"
#include "app/editor/model/typed_number.hpp"
#include "packing/cache/cache.hpp"
#include "packing/scene/scene_json.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/png_files.hpp"
#include "tests/support/windowless_editor.hpp"

using namespace orbfill;
using namespace orbfill::editor;
namespace fs = std::filesystem;

namespace {

/// part.json, open, which reads part.obj and part.png.
struct Project : test::WindowlessEditor {
    Project() : WindowlessEditor({.rules = {Population{.darts = {0}}}}, {32, 24}) {
        writeMesh(9);
        paint(0xffffffff);
        writeScene(1);
        openFile(work, file);
        awaitJobs();
        awaitPacking();
    }

    void writeMesh(double half) {
        folder.write("part.obj", test::asObj(test::boxTriangles(glm::dvec3(-half), glm::dvec3(half))));
    }

    void paint(std::uint32_t colour) {
        test::writeWithLibpng(folder / "part.png", {3, 3, std::vector<std::uint32_t>(9, colour), {}});
    }

    void writeScene(int seed) {
        writeFile(file, fmt::format(R"({{"size": [20, 20, 20], "darts": 3000, "radius": {{"max": 3}}, "seed": {},
            "container": {{"type": "mesh", "path": "part.obj"}}, "render": {{"width": 8, "height": 8, "samples": 1}},
            "colour": {{"by": "image", "image": {{"path": "part.png"}}}}}})",
                                    seed));
    }

    std::string bytesOf(const fs::path& name) const { return readFile(folder / name, 1 << 20); }

    Prompt awaitPrompt() {
        await([&] { return !work.prompts.empty(); });
        return work.prompts.front();
    }

    void awaitNotice(std::string_view part) {
        await([&] { return work.notice && work.notice->text.find(part) != std::string::npos; });
        work.notice.reset();
    }

    Scene& scene() { return work.session.draft; }

    fs::path file = folder / "part.json";
};

} // namespace

TEST_CASE_METHOD(Project, "No output replaces a file that the work is made from", "[editor][files]") {
    const std::string before = bytesOf("part.obj") + bytesOf("part.png") + bytesOf("part.json");
    fs::create_symlink("part.obj", folder / "link.obj");
    fs::create_hard_link(folder / "part.png", folder / "frame2.png");
    fs::create_symlink("part.json", folder / "link.csv");
    exportSpheres(work, folder / "part.obj");
    exportSpheres(work, folder / "link.obj");
    exportSpheres(work, folder / "link.csv");
    exportSpheres(work, folder / "part.png");
    renderPicture(work, folder / "part.png");
    renderSequence(work, folder / "frame#.png", {true, Making::Finished, 2});
    awaitJobs();
    REQUIRE(work.prompts.size() == 6);
    for (const Prompt& prompt : work.prompts)
        CHECK_THAT(prompt.text, ContainsSubstring("this is an input"));

    // The writers refuse by themselves, for a caller that has not checked.
    Assets assets;
    const SphereSet spheres;
    Stage stage(assets);
    stage.update(scene(), spheres);
    CHECK_THROWS_WITH(writeOutput(folder / "part.obj", scene(), spheres, assets), ContainsSubstring("is an input"));
    CHECK_THROWS_WITH(writeStill(folder / "part.png", stage), ContainsSubstring("is an input"));
    CHECK_THROWS_WITH(writeSceneFile(folder / "part.obj", scene()), ContainsSubstring("is an input"));
    writeCache(folder / "cache.png", spheres, {});
    CHECK_THROWS_WITH(writePicture(folder / "cache.png", {{1, 1}, 3, {0, 0, 0}}), ContainsSubstring("is a cache"));
    CHECK(bytesOf("part.obj") + bytesOf("part.png") + bytesOf("part.json") == before);
}

TEST_CASE_METHOD(Project, "A proposed name is free, and a typed format is never hidden in it", "[editor][files]") {
    fs::path chosen;
    const auto ask = [&] {
        chooseTarget(work, "Render", "-render", {".png", ".jpg"}, [&](const fs::path& name) { chosen = name; });
    };
    folder.write("part-render.png", "");
    ask();
    CHECK(work.fileRequest->question.suggestion == folder / "part-render-2.png");
    chooseFile(folder / "take.v2");
    CHECK(chosen == folder / "take.v2.png");
    for (const char* name : {"x.exr", "x.MP4"}) {
        chosen.clear();
        ask();
        chooseFile(folder / name);
        CHECK(chosen.empty());
        answer("Save x.png");
        CHECK(chosen == folder / "x.png");
    }
}

TEST_CASE_METHOD(Project, "A scene that changes on disk is reloaded, in the view that it has", "[editor][files]") {
    Camera camera = scene().look.camera;
    camera.yaw += 20;
    work.session.moveView(camera);
    writeScene(2);
    awaitNotice("Reloaded");
    CHECK(scene().rules.seed == 2);
    CHECK(scene().look.camera == camera);

    writeFile(file, R"({"seed": )");
    awaitNotice("not valid JSON");
    work.session.undo();
    CHECK(scene().rules.seed == 1);
}

TEST_CASE_METHOD(Project, "A scene whose file is deleted is unsaved until the file is back", "[editor][files]") {
    rename(file, folder / "aside");
    await([&] { return work.session.modified(); });
    rename(folder / "aside", file);
    await([&] { return !work.session.modified(); });
    CHECK(scene().rules.seed == 1);
}

TEST_CASE_METHOD(Project, "A file that the scene names is spared even when --set names another", "[files]") {
    folder.write("pinned.json", R"({"pinned_from": "pins.csv"})");
    const auto pins = folder.write("pins.csv", "x,y,z,radius\n0,0,0,5\n");
    const Document document = openDocument(folder / "pinned.json", {{"pinned_from=other.csv"}});
    CHECK_THROWS_AS(Session(document).destination(pins).checkIsNoSource(), Error);
}

TEST_CASE_METHOD(Project, "Saving asks before it replaces another's changes", "[editor][files]") {
    for (const float gap : {0.1F, 0.2F}) { // our own saves are no conflict, however quick
        scene().rules.gap = gap;
        work.update();
        save(work);
    }
    await([&] { return !work.session.modified(); });
    CHECK(work.prompts.empty());

    scene().rules.gap = 0.5F;
    writeScene(2);
    awaitNotice("Your changes are kept");
    save(work);
    CHECK(awaitPrompt().title == "part.json has changed on disk");
    CHECK(readSceneFile(file).rules.seed == 2);
    SECTION("and replaces them") {
        answer("Replace");
        await([&] { return !work.session.modified(); });
        CHECK(readSceneFile(file).rules.gap == 0.5F);
    }
    SECTION("or takes them") {
        answer("Reload");
        CHECK(scene() == readSceneFile(file));
        work.session.undo();
        CHECK(scene().rules.gap == 0.5F);
    }
}

TEST_CASE_METHOD(Project, "Recovered work does not replace what was saved since", "[editor][files]") {
    Autosave(folder / "recovery").write({.scene = scene(), .file = file, .text = bytesOf("part.json")});
    const bool changedSince = GENERATE(true, false);
    if (changedSince)
        writeScene(2);
    work.offerRecovery();
    answer("Recover");
    save(work);
    await([&] { return !work.prompts.empty() || !work.session.modified(); });
    CHECK(work.prompts.empty() != changedSince);
    CHECK(readSceneFile(file).rules.seed == (changedSince ? 2 : 1));
}

TEST_CASE_METHOD(Project, "A mesh or picture that changes on disk shows by itself", "[editor][files]") {
    const std::uint32_t spheres = work.report->status.spheres;
    writeMesh(4);
    await([&] { return work.report->status.stop != Stop::NotYet && work.report->status.spheres < spheres / 2; });

    const auto packings = work.report->packings;
    paint(0xff0000ff);
    await([&] {
        const std::vector<std::uint8_t>& bytes = work.report->frame->bytes;
        for (std::size_t pixel = 0; pixel < bytes.size(); pixel += 4)
            if (bytes[pixel] > bytes[pixel + 1] + 80)
                return true;
        return false;
    });
    CHECK(work.report->packings == packings);
}

TEST_CASE("A cache saved elsewhere does not name the home folder, and finds its files", "[files]") {
    const test::ScratchFolder scratch;
    const fs::path root = fs::canonical(scratch.path());
    fs::create_directories(root / "disk/ann/models");
    fs::create_directory(root / "out");
    fs::create_directory_symlink("disk", root / "home");
    const fs::path mesh = scratch.write("disk/ann/models/part.obj", "");
    const std::string home = platform::homeFolder();
    setenv("HOME", (root / "home/ann").c_str(), 1);

    for (const char* typed : {"home/ann/models/part.obj", "disk/ann/models/part.obj"})
        for (const char* cache : {"out/a.png", "home/ann/a.png"}) {
            writeCache(root / cache, SphereSet(), {.rules = {.pinnedFrom = root / typed}});
            CHECK_THAT(readFile(root / cache, 1 << 20), !ContainsSubstring("ann/"));
            fs::remove(root / "link.png");
            fs::create_symlink(cache, root / "link.png");
            CHECK(fs::canonical(readCache(root / "link.png").scene->rules.pinnedFrom) == mesh);
        }
    setenv("HOME", home.c_str(), 1);
}

TEST_CASE("A typed number is read whole, or refused", "[editor]") {
    const std::pair<const char*, double> readable[] = {
        {"160", 160},      {" -1.5e2 ", -150}, {"1/4", 0.25}, {".5", 0.5},  {"1,5", 1.5},         {"0,125", 0.125},
        {"2 + 3 * 4", 14}, {"+3", 3},          {"8-2-1", 5},  {"8/2/2", 2}, {"(160 - 8)/-4", -38}};
    for (const auto& [text, value] : readable)
        CHECK(parseTypedNumber(text) == value);
    for (const char* text : {"", "abc", "10mm", "50%", "1/0", "1.2.3", "1 000", "1,000", "(1", "2*", "nan", "1e999"})
        CHECK_THROWS_WITH(parseTypedNumber(text), ContainsSubstring(fmt::format("\"{}\"", text)));
}
