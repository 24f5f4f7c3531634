#include "tests/support/catch.hpp"

#include "packing/files/atomic_file.hpp"
#include "packing/scene/scene_json.hpp"
#include "tests/support/editor_run.hpp"
#include "tests/support/png_files.hpp"

#include <algorithm>
#include <csignal>
#include <set>
#include <thread>

using namespace orbfill;
using State = test::EditorRun::State;

namespace {

/// A small scene in a coarse viewport, so that software GL has little to do.
struct Desk {
    Desk() {
        create_directory(folder / "orbfill");
        folder.write("orbfill/settings.json", R"({"renderScale": 0.25, "nativeDialogs": false})");
        folder.write("scene.json", R"({"size": [40, 40, 40], "darts": 30000, "radius": {"max": 4},
                                       "container": {"type": "sphere", "radius": 12}})");
    }

    test::EditorRun& start(const std::vector<std::string>& arguments,
                           const std::vector<std::string>& environment = {}) {
        editor.emplace(display, folder.path(), arguments, environment);
        editor->moveTo(editor->placeOf("viewport")); // with no window manager, the keyboard follows the mouse
        return *editor;
    }

    test::EditorRun& startOnScene(const std::vector<std::string>& environment = {}) {
        start({"scene.json"}, environment).await("it had packed", [](const State& state) {
            return state["name"] == "scene" && state["packed"] == true;
        });
        return *editor;
    }

    void awaitSaved(const std::string& name) {
        editor->await(name + " was saved", [&](const State& state) {
            std::string notice = state["notice"];
            std::ranges::replace(notice, '\\', '/'); // Wine also adds a drive
            return notice.starts_with("Saved ") && notice.ends_with((folder / name).string());
        });
    }

    test::ScratchFolder folder;
    test::VirtualDisplay display;
    std::optional<test::EditorRun> editor;
};

} // namespace

TEST_CASE_METHOD(Desk, "In the window, a value is keyed, scrubbed, retimed and played", "[window]") {
    test::EditorRun& run = startOnScene();
    const auto keyframes = [](const Scene& scene) {
        return scene.animation.keys.empty() ? std::vector<Keyframe>() : scene.animation.keys.begin()->second.keyframes;
    };
    run.click("key/radius.max");
    run.click("frame-number");
    run.enter("12");
    run.await("frame", 12);
    run.click("radius.max");
    run.enter("2");
    const Scene keyed =
        run.awaitScene("it was keyed", [&](const Scene& scene) { return keyframes(scene).size() == 2; });
    CHECK(keyframes(keyed) == std::vector<Keyframe>{{1, {4, 0, 0}, Easing::Smooth}, {12, {2, 0, 0}, Easing::Smooth}});

    run.dragFrom(run.placeOf("keyframe/radius.max/12"), {60, 0});
    run.awaitScene("it was moved", [&](const Scene& scene) { return keyframes(scene).back().frame > 20; });
    run.release();
    run.click("play");
    run.await("it played on", [](const State& state) { return state["frame"] > 14; });
}

TEST_CASE_METHOD(Desk, "In the window, a held slider repacks, undo takes it back, and then all rests", "[window]") {
    test::EditorRun& run = startOnScene();
    const State first = run.state();
    run.dragFrom(run.placeOf("radius.max"), {-40, 0});
    run.await("it had repacked",
              [&](const State& state) { return state["packed"] == true && state["spheres"] > first["spheres"]; });
    run.release();
    run.key("ctrl+z");
    run.await("it was undone", [&](const State& state) {
        return state["scene"] == first["scene"] && state["packed"] == true && state["spheres"] == first["spheres"];
    });

    run.click("radius.min");
    run.enter("1.75");
    CHECK(run.awaitScene("it was typed", [](const Scene& scene) { return scene.rules.radius.min != 1.5F; })
              .rules.radius.min == 1.75F);

    run.click("screenshot");
    awaitSaved("scene-screenshot-001.png");
    const auto pixels = test::readWithStb(folder / "scene-screenshot-001.png").pixels;
    CHECK(std::set(pixels.begin(), pixels.end()).size() > 200);

    run.await("resting", true);
    run.await("a quarter second passed without work", [&](const State&) {
        const double before = run.process().cpuSeconds();
        std::this_thread::sleep_for(std::chrono::milliseconds(250));
        return run.process().cpuSeconds() - before < 0.002;
    });
}

TEST_CASE_METHOD(Desk, "In the window, a typed number counts once it is whole", "[window]") {
    test::EditorRun& run = startOnScene();
    const auto startTyping = [&](const std::vector<std::string>& keys) {
        run.click("size", {0.15F, 0.5F});
        run.await("typing", true);
        for (const std::string& key : keys)
            run.key(key);
        run.await("typing", false);
    };
    const auto sizeAfterNewSeed = [&] {
        const std::uint32_t seed = run.scene().rules.seed;
        run.key("ctrl+k");
        run.enter("new seed");
        return run.awaitScene("the seed changed", [&](const Scene& scene) { return scene.rules.seed != seed; })
            .rules.size;
    };
    startTyping({"ctrl+a", "4", "0", "Return"});
    startTyping({"ctrl+a", "3", "0", "Escape"});
    startTyping({"ctrl+a", "3", "0", "m", "m", "Return"});
    startTyping({"ctrl+a", "minus", "3", "Return"});
    CHECK(sizeAfterNewSeed() == glm::vec3(40));
    startTyping({"ctrl+a", "9", "9", "slash", "4", "Tab", "ctrl+a", "3", "1", "Return"});
    CHECK(sizeAfterNewSeed() == glm::vec3(24.75F, 31, 40));
    startTyping({"ctrl+a", "3", "2", "ctrl+s"});
    run.await("modified", false);
    CHECK(run.scene().rules.size.x == 32);
}

TEST_CASE_METHOD(Desk, "In the window, a shape is moved by its gizmo, saved, reopened and exported", "[window]") {
    test::EditorRun& run = startOnScene();
    run.click("viewport");
    run.dragFrom(run.placeOf("gizmo/y"), {0, -30});
    run.release();
    run.key("ctrl+shift+s");
    run.enter("moved");
    awaitSaved("moved.json");
    const Scene moved = readSceneFile(folder / "moved.json");
    const glm::vec3 position = moved.rules.container.active()->transform.position;
    CHECK((position.x == 0 && position.y > 2 && position.z == 0));

    run.dragFrom(run.placeOf("border/inspector"), {-50, 0});
    run.release();
    run.key("ctrl+q");
    CHECK(run.process().wait() == 0);

    test::EditorRun& again = startOnScene();
    CHECK(again.placeOf("border/inspector").x == Approx(1280 - 330 - 50).margin(4));
    again.key("ctrl+o");
    again.enter("moved.json");
    again.awaitScene("it had opened", [&](const Scene& scene) { return scene == moved; });
    again.click("export");
    again.click("export/.stl");
    again.placeOf("export/size");
    again.click("export/.csv");
    again.click("answer/Export…");
    again.enter("spheres.csv");
    awaitSaved("spheres.csv");
    const std::string list = readFile(folder / "spheres.csv", 1 << 20);
    CHECK(std::count(list.begin(), list.end(), '\n') - 1 == again.await("packed", true)["spheres"].get<long>());
}

TEST_CASE_METHOD(Desk, "In the window, work is recovered after the process is killed", "[window]") {
    test::EditorRun& run = startOnScene();
    run.click("outliner-button/container");
    run.click("type/shell");
    run.key("F2");
    run.enter("Crust");
    const Scene edited = run.awaitScene(
        "it was renamed", [](const Scene& scene) { return scene.rules.container.held[0].name == "Crust"; });
    run.await("it was autosaved", [&](const State&) {
        std::error_code none;
        const std::filesystem::directory_iterator saves(folder / "orbfill/recovery", none);
        return !none && saves != end(saves) && exists(saves->path() / "scene.json") &&
               readSceneFile(saves->path() / "scene.json") == edited;
    });
    run.process().end(SIGKILL);

    test::EditorRun& again = start({"scene.json"});
    again.click("answer/Recover");
    again.awaitScene("it was recovered", [&](const Scene& scene) { return scene == edited; });
    again.key("ctrl+q");
    again.click("answer/Save");
    CHECK(again.process().wait() == 0);
    CHECK(readSceneFile(folder / "scene.json") == edited);
    CHECK(is_empty(folder / "orbfill/recovery"));
}

TEST_CASE_METHOD(Desk, "In the window, every page, menu and dialog opens", "[window]") {
    test::EditorRun& run = startOnScene();
    const Scene before = run.scene();
    const std::pair<std::string, std::string> pages[] = {{"container[0]", "container.radius"},
                                                         {"pinned", "pinned_from"},
                                                         {"camera", "camera.fov"},
                                                         {"colour", "colour.palette"},
                                                         {"materials", "materials[0].gloss"},
                                                         {"light", "light.sun.size"},
                                                         {"backdrop", "backdrop.ground"},
                                                         {"section", "section.mode"},
                                                         {"render", "render.width"},
                                                         {"vessel", "vessel.form"}};
    for (const auto& page : pages) {
        run.click("outliner/" + page.first);
        run.placeOf(page.second);
    }
    const std::pair<std::string, std::string> popups[] = {{"File", "menu/quit"},
                                                          {"Edit", "menu/undo"},
                                                          {"View", "menu/slice"},
                                                          {"gallery", "preset/glass"},
                                                          {"render", "answer/Close"}};
    for (const auto& popup : popups) {
        run.click(popup.first);
        run.placeOf(popup.second);
        run.key("Escape");
        run.await("it closed", [&](const State& state) { return !state["controls"].contains(popup.second); });
    }
    CHECK(run.scene() == before);

    run.key("ctrl+k");
    run.enter("new seed");
    run.awaitScene("the command ran", [&](const Scene& scene) { return scene.rules.seed != before.rules.seed; });
}

TEST_CASE_METHOD(Desk, "In the window, shapes are regrouped and hidden, and a pin is placed", "[window]") {
    test::EditorRun& run = startOnScene();
    const auto awaitChildren = [&](const std::function<bool(const Nodes&)>& condition) {
        run.awaitScene("the tree had changed", [&](const Scene& scene) {
            const Nodes* children = std::get_if<Nodes>(scene.rules.container.held.at(0).find("children"));
            return children != nullptr && children->size() == 2 && condition(*children);
        });
    };
    run.click("outliner-button/container");
    run.click("type/box");
    const glm::ivec2 box = run.placeOf("outliner/container.children[1]");
    run.dragFrom(box, run.placeOf("outliner/container.children[0]", {0.5F, 0.2F}) - box);
    run.release();
    awaitChildren([](const Nodes& children) { return children[0].type->name == "box"; });
    run.click("outliner-button/container.children[0]");
    awaitChildren([](const Nodes& children) { return children[0].hidden; });

    run.await("packed", true);
    run.click("tool-pin");
    run.click("viewport");
    run.placeOf("pinned[0].radius");
    CHECK(run.await("packed", true)["problem"].get<std::string>().empty());
    CHECK(run.scene().rules.pinned.size() == 1);
}

TEST_CASE_METHOD(Desk, "The desktop's file dialog is used where there is one, and a typed path where not",
                 "[window][linux]") {
    folder.write("orbfill/settings.json", R"({"renderScale": 0.25})");
    test::EditorRun& run = startOnScene({"PATH=" + folder.path().string()});
    run.key("ctrl+shift+s");
    run.enter("typed.json");
    awaitSaved("typed.json");

    permissions(folder.write("zenity", "#!/bin/sh\necho \"$PWD/chosen \\$(a).json\"\n"),
                std::filesystem::perms::owner_all);
    run.key("ctrl+shift+s");
    awaitSaved("chosen $(a).json");
    CHECK(readSceneFile(folder / "chosen $(a).json") == run.scene());
}

TEST_CASE_METHOD(Desk, "With no file the window opens on spheres, and with a bad one it fails", "[window]") {
    start({}).await("spheres showed",
                    [](const State& state) { return state["current"] == true && state["spheres"] > 0; });
    editor.reset();
    folder.write("bad.json", "{");
    CHECK(test::EditorRun(display, folder.path(), {"bad.json"}).process().wait() == 1);
}
