#include "tests/support/catch.hpp"

#include "app/editor/commands/edits.hpp"
#include "app/editor/model/placement.hpp"
#include "app/editor/model/tree_edits.hpp"
#include "packing/scene/scene_json.hpp"
#include "tests/support/editor_run.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/program_run.hpp"
#include "tests/support/windowless_editor.hpp"

#include <glm/glm.hpp>

#include <sstream>

using namespace orbfill;
using namespace orbfill::editor;

namespace {

constexpr std::string_view ballPastTheWall =
    R"({"size": [30, 30, 30], "darts": 20000, "container": {"type": "sphere", "radius": 12, "position": [10, 0, 0]}})";

std::string farBrick() {
    return test::asObj(test::boxTriangles({511998, 99, 5402999.5}, {512002, 101, 5403000.5}));
}

} // namespace

TEST_CASE("Fill a mesh fits the block to the mesh, whatever the last scene was", "[editor]") {
    test::WindowlessEditor editor(parseScene(R"({"size": [200, 20, 200], "count": 90, "darts": 500, "gap": 2,
                                                 "voxel": 2, "radius": {"min": 4, "max": 9, "fraction": 0.5}})"),
                                  {96, 64});
    Workspace& work = editor.work;
    fillMesh(work, editor.folder.write("brick.obj", farBrick()));
    editor.awaitJobs();
    Scene& scene = work.session.draft;
    CHECK(scene.rules.size == glm::vec3(200, 100, 50));
    CHECK(placementOf(scene, NodePath{containerSlot()}).value().origin() == glm::vec3(0));
    for (int corner = 0; corner < 8; ++corner) {
        const glm::vec3 point = scene.rules.size * (glm::vec3(corner >> glm::ivec3(0, 1, 2) & 1) - 0.5F);
        const glm::vec2 place = work.currentView().project(point).value();
        CHECK(glm::clamp(place, 0.F, 1.F) == place);
    }
    CHECK_FALSE(scene.rules.count.has_value());
    scene.rules.count = 2000;
    editor.awaitPacking();
    CHECK(work.report->status.stop == Stop::CountReached);
    CHECK(work.report->status.fill < 0.5); // a jam is at about 0.65
}

TEST_CASE("Editing keeps the digits of a far position, and adds no noise", "[editor]") {
    Scene scene = parseScene(R"({"container": {"type": "union", "children": [
        {"type": "union", "position": [0.1, 0, 0], "rotation": [0, 90, 0], "scale": 2, "children": [{"type": "box"}]},
        {"type": "mesh", "path": "map.obj", "position": [-512000.3, -100.1, -5403000.37], "scale": 0.3}]}})");
    const KeyPath parts = NodePath{containerSlot()}.key() / "children";
    const View view(scene.look.camera, scene.rules.size, 1.5F);
    const Placement start{Transform{{512000, 100, 5403000}}.matrix(), resolve(scene, {parts, 1})->transform};
    const GizmoDrag drag{GizmoDrag::Kind::Move, 0, start, view.project({0, 0, 0}).value()};
    const glm::dvec3 dragged = drag.to(view.project({7, 0, 0}).value(), view, scene.rules, false).position;
    CHECK(dragged.x == Approx(-511993.3).margin(0.1).epsilon(0));
    CHECK(fmt::format("{}", dragged.x).size() <= 11);
    CHECK(dragged.z == -5403000.37);

    const NodePath moved = moveNode(scene, {parts, 1}, {NodePath{parts, 0}.key() / "children", 0});
    CHECK((resolve(scene, moved)->transform == Transform{{2701500.185, -50.05, -256000.2}, {0, -90, 0}, 0.15}));
}

TEST_CASE("The command line says that a container is cut off, and each of its remedies works", "[cli]") {
    const test::ScratchFolder folder;
    folder.write("ball.json", ballPastTheWall);
    folder.write("brick.obj", farBrick());
    folder.write("map.json", R"({"size": [30, 30, 30], "darts": 20000,
                                 "container": {"type": "mesh", "path": "brick.obj", "rotation": [10, 20, 30]}})");
    int remedies = 0;
    for (const std::string scene : {"ball.json", "map.json"}) {
        const std::string advice = test::runProgram(folder.path(), {"pack", scene, "--json"}).err;
        CHECK_THAT(advice, ContainsSubstring("reaches past the block"));
        std::istringstream lines(advice);
        for (std::string line; std::getline(lines, line);) {
            if (line.find("--set") == std::string::npos)
                continue;
            std::istringstream overrides(line.substr(line.find("--set")));
            std::vector<std::string> words{"pack", scene, "--json"};
            words.insert(words.end(), std::istream_iterator<std::string>(overrides), {});
            const test::Outcome outcome = test::runProgram(folder.path(), words);
            CHECK(outcome.err.find("block") == std::string::npos);
            CHECK(nlohmann::json::parse(outcome.out)["spheres"] > 10);
            ++remedies;
        }
    }
    CHECK(remedies == 3);
}

TEST_CASE("In the window, a container that is cut off is mended by one click", "[window]") {
    const test::ScratchFolder folder;
    folder.write("ball.json", ballPastTheWall);
    const test::VirtualDisplay display;
    test::EditorRun run(display, folder.path(), {"ball.json"});
    const auto awaitNoCard = [&] {
        run.await("the card had gone", [](const auto& state) { return !state["controls"].contains("cut-off/fit"); });
    };

    run.click("cut-off/grow");
    awaitNoCard();
    CHECK(run.scene().rules.size.x == Approx(45).margin(1));

    run.key("ctrl+z");
    run.click("cut-off/fit");
    awaitNoCard();
    const Transform fitted = run.scene().rules.container.active()->transform;
    CHECK(glm::length(fitted.position) < 0.3);
    CHECK(12 * fitted.scale == Approx(14.7).margin(0.3));
}
