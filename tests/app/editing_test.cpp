#include "tests/support/catch.hpp"

#include "app/editor/commands/actions.hpp"
#include "app/editor/model/placement.hpp"
#include "app/editor/model/presets.hpp"
#include "app/editor/model/tree_edits.hpp"
#include "packing/scene/scene_checks.hpp"
#include "packing/spheres/audit.hpp"
#include "tests/support/packing_checks.hpp"
#include "tests/support/paths.hpp"

#include <glm/geometric.hpp>

#include <random>
#include <set>

using namespace orbfill;
using namespace orbfill::editor;

namespace {

void checkValid(const Scene& /*before*/, const Scene& after) {
    validate(after);
}

Node shape(std::string_view type, std::string name = {}) {
    Node node(*findNodeType(NodeKind::Shape, type));
    node.name = std::move(name);
    return node;
}

/// Such as "union(a b)".
std::string outline(const Nodes& nodes) {
    std::string text;
    for (const Node& node : nodes) {
        text.append(text.empty() ? "" : " ").append(node.name.empty() ? node.type->name : node.name);
        if (const auto children = childArgument(node, node.type->kind))
            text.append("(").append(outline(node.get<Nodes>(*children))).append(")");
    }
    return text;
}

void collectPaths(Scene& scene, const KeyPath& slot, std::vector<NodePath>& paths) {
    for (std::size_t index = 0; index < resolve(scene, slot)->nodes->size(); ++index) {
        const NodePath path{slot, index};
        paths.push_back(path);
        if (const auto children = childArgument(*resolve(scene, path), NodeKind::Shape))
            collectPaths(scene, path.key() / *children, paths);
    }
}

/// Where each named shape takes one point off its axes.
std::map<std::string, glm::vec3> placesOf(Scene& scene) {
    std::vector<NodePath> paths;
    collectPaths(scene, containerSlot(), paths);
    std::map<std::string, glm::vec3> places;
    for (const NodePath& path : paths)
        if (const Node& node = *resolve(scene, path); !node.name.empty())
            places[node.name] = frameOf(scene, path.slot) * node.transform.matrix() * glm::dvec4(3, 5, 7, 1);
    return places;
}

} // namespace

TEST_CASE("A gesture is one step of undo, and an edit that changes nothing is none", "[editor]") {
    Session session;
    for (const float radius : {16.F, 17.F, 18.F}) {
        session.draft.rules.radius.max = radius;
        session.settle(true, checkValid);
        CHECK(session.scene()->rules.radius.max == radius);
    }
    session.settle(false, checkValid);
    session.settle(false, checkValid);
    CHECK(session.modified());

    session.undo();
    CHECK(*session.scene() == Scene{});
    CHECK_FALSE(session.canUndo());
    CHECK_FALSE(session.modified());
    session.redo();
    CHECK(session.draft.rules.radius.max == 18);

    session.undo();
    session.draft.rules.gap = 1;
    session.settle(false, checkValid);
    CHECK_FALSE(session.canRedo());
}

TEST_CASE("Undo leaves the view where it is, and forgets only the oldest steps", "[editor]") {
    Session session;
    for (std::size_t step = 0; step < History::maxSteps + 10; ++step) {
        ++session.draft.rules.seed;
        session.settle(false, checkValid);
    }
    Camera camera;
    camera.yaw = 100;
    session.moveView(camera);
    session.settle(false, checkValid);
    while (session.canUndo())
        session.undo();
    CHECK(session.draft.rules.seed == 11);
    CHECK(session.draft.look.camera.yaw == 100);
}

TEST_CASE("A refused edit is taken back, and one radius pushes the other", "[editor]") {
    Session session;
    session.draft.rules.gap = -1;
    CHECK_THAT(session.settle(false, checkValid).value().text(), ContainsSubstring("gap"));
    CHECK(session.draft == Scene{});

    session.draft.rules.radius.min = 20;
    CHECK_FALSE(session.settle(false, checkValid));
    CHECK(session.draft.rules.radius.max == 20);
    session.draft.rules.radius.max = 4;
    session.settle(false, checkValid);
    CHECK(session.draft.rules.radius.min == 4);
}

TEST_CASE("Adding groups, wraps and nests, and the selection survives undo", "[editor]") {
    Session session;
    Scene& scene = session.draft;
    const Nodes& container = scene.rules.container.held;
    addNode(scene, containerSlot(), shape("box", "a"));
    session.settle(false, checkValid);
    const NodePath second = addNode(scene, containerSlot(), shape("sphere", "b"));
    CHECK(outline(container) == "union(a b)");
    const NodePath cut = addNode(scene, second, shape("subtract"));
    session.selection = addNode(scene, cut, shape("cone", "c"));
    CHECK(outline(container) == "union(a subtract(b c))");
    session.selection = duplicateSelected(scene, session.selection);
    CHECK(outline(container) == "union(a subtract(b c c))");
    changeType(scene, cut, *findNodeType(NodeKind::Shape, "intersect"));
    CHECK(outline(container) == "union(a intersect(b c c))");
    CHECK((removeSelected(scene, NodePath{cut.slot, 0}) == Selection(NodePath{cut.slot, 0})));
    CHECK(outline(container) == "union(intersect(b c c))");

    session.settle(false, checkValid);
    session.undo();
    CHECK(outline(container) == "a");
    CHECK((session.selection == Selection(NodePath{containerSlot()})));
}

TEST_CASE("Random moves in a tree lose no shape and shift none", "[editor]") {
    std::mt19937 random(5);
    const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
    const auto anywhere = [&](float reach) {
        return glm::vec3{between(-reach, reach), between(-reach, reach), between(-reach, reach)};
    };
    Scene scene;
    std::vector<NodePath> paths{addNode(scene, containerSlot(), shape("union"))};
    const auto anyPath = [&] {
        paths.clear();
        collectPaths(scene, containerSlot(), paths);
        return paths[random() % paths.size()];
    };
    for (int index = 0; index < 12; ++index) {
        Node node = shape(index % 2 == 0 ? "union" : "box", std::to_string(index));
        node.transform = {anywhere(20), anywhere(180), between(0.7F, 1.4F)};
        insertNode(scene, {paths.front().key() / "children", 0}, node);
    }
    const auto before = placesOf(scene);

    int moves = 0;
    for (int attempt = 0; attempt < 200; ++attempt) {
        const NodePath from = anyPath();
        NodePath to = anyPath();
        if (const auto children = childArgument(*resolve(scene, to), NodeKind::Shape))
            to = {to.key() / *children, random() % 3};
        if (!canMove(scene, from, to.slot))
            continue;
        const std::string name = resolve(scene, from)->name;
        const NodePath landed = moveNode(scene, from, to);
        REQUIRE(resolve(scene, landed)->name == name);
        ++moves;
    }
    CHECK(moves > 100);
    const auto after = placesOf(scene);
    REQUIRE(after.size() == before.size());
    for (const auto& entry : before)
        CHECK(glm::distance(after.at(entry.first), entry.second) < 0.05F);
}

TEST_CASE("A gizmo's handle follows the mouse, and snaps", "[editor]") {
    Scene scene;
    const View view(scene.look.camera, scene.rules.size, 1.5F);
    const auto seen = [&](glm::vec3 point) { return *view.project(point); };
    const Placement start{Transform{{5, 0, 0}, {0, 90, 0}, 2}.matrix(), {}}; // its X is the world's -Z

    const GizmoDrag move{GizmoDrag::Kind::Move, 0, start, seen({5, 0, -10})};
    CHECK(glm::distance(move.to(seen({5, 0, -38}), view, scene.rules, false).position, {14, 0, 0}) < 1e-2);
    CHECK((move.to(seen({5, 0, -38}), view, scene.rules, true).position == glm::dvec3(15, 0, 0)));

    Camera above;
    lookFrom(above, Side::Top);
    const View down(above, scene.rules.size, 1.5F);
    const GizmoDrag turn{GizmoDrag::Kind::Rotate, 1, {}, *down.project({30, 0, 0})};
    CHECK((turn.to(*down.project({-15, 0, -27}), down, scene.rules, true).rotation == glm::dvec3(0, 120, 0)));

    const GizmoDrag scale{GizmoDrag::Kind::Scale, {}, {}, *down.project({30, 0, 0})};
    CHECK(scale.to(*down.project({0, 0, 45}), down, scene.rules, false).scale == Approx(1.5));
}

TEST_CASE("A new pin stays in the block and clear of the others", "[editor]") {
    Scene scene;
    Rules& rules = scene.rules;
    addPin(rules, {79, 0, 0}, 10);
    CHECK(rules.pinned[0].position.x == 70);
    addPin(rules, {55, 0, 0}, 10);
    CHECK(rules.pinned[1].radius == Approx(5).margin(0.02));
    CHECK_THROWS_AS(addPin(rules, {68, 0, 0}, 10), Error);
    CHECK(movePin(scene, {0}, 2).index == 1);
    CHECK(rules.pinned[1].radius == 10);
}

TEST_CASE("Each action has its own name and keys, and can be searched for", "[editor]") {
    std::set<std::string> taken;
    for (const Action& action : actions()) {
        CHECK(taken.insert(action.id).second);
        for (const std::string& chord : action.chords)
            CHECK(actionOfChord(chord) == &action);
    }
    CHECK(actionOfChord("Ctrl+Y") == &actionNamed("redo"));
    CHECK(searchActions("SCREEN").front()->id == "screenshot");
    CHECK(searchActions("torus add").front()->id == "add-torus");
    CHECK(searchActions("no such thing").empty());
}

TEST_CASE("Every preset packs, and has a thumbnail, and every preset file is listed", "[editor]") {
    CHECK(presets().size() >= 10);
    for (const Preset& preset : presets()) {
        CAPTURE(preset.title);
        Rules rules = preset.scene().rules;
        rules.darts.count = 1 << 18;
        const test::Packed packed = test::packToEnd(rules);
        CHECK(packed.packing.spheres.size() > rules.pinned.size() + 30);
        CHECK(audit(packed.packing).overlappingPairs == 0);
        CHECK(preset.thumbnailJpeg().starts_with("\xff\xd8"));
    }
    const std::filesystem::directory_iterator files(test::sourceFolder() / "assets/presets");
    CHECK(std::distance(begin(files), end(files)) == 2 * std::ssize(presets()));
}

TEST_CASE("An autosave is offered only once its editor has gone", "[editor]") {
    const test::ScratchFolder folder;
    Scene scene;
    scene.rules.seed = 9;
    {
        Autosave running(folder.path());
        running.write({.scene = scene, .file = "/somewhere/a scène.json"});
        CHECK(Autosave::findAbandoned(folder.path()) == nullptr);
    }
    const auto found = Autosave::findAbandoned(folder.path());
    REQUIRE(found != nullptr);
    CHECK(found->document().scene == scene);
    CHECK(found->origin() == "/somewhere/a scène.json");
    found->discard();
    CHECK(Autosave::findAbandoned(folder.path()) == nullptr);
}

TEST_CASE("Settings come back, and a damaged file gives the defaults", "[editor]") {
    const test::ScratchFolder folder;
    Settings settings;
    settings.inspectorWidth = 400;
    for (const char* file : {"/a.json", "/b.json", "/a.json"})
        settings.noteRecent(file);
    CHECK(settings.recentFiles == std::vector<std::string>{"/a.json", "/b.json"});
    writeSettings(folder / "new/settings.json", settings);
    CHECK(readSettings(folder / "new/settings.json") == settings);
    CHECK(readSettings(folder.write("bad.json", R"({"snap": [)")) == Settings{});
}
