#include "packing/scene/scene_json.hpp"

#include "packing/base/error.hpp"
#include "packing/base/overloaded.hpp"
#include "packing/files/atomic_file.hpp"
#include "packing/scene/parameter.hpp"
#include "packing/scene/parameter_walk.hpp"
#include "packing/scene/scene_checks.hpp"
#include "packing/scene/scene_manual.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fuzz.hpp"
#include "tests/support/paths.hpp"

#include <fmt/core.h>

#include <random>

namespace orbfill {
namespace {

namespace fs = std::filesystem;

Scene withOverrides(std::string_view json, const std::vector<std::string>& overrides) {
    return parseScene(json, "/scenes", overrides);
}

/// Gives every parameter a random value within its range.
class Scrambler {
public:
    explicit Scrambler(std::uint32_t seed) : random_(seed) {}

    void scramble(const Parameters& members, int depth = 0) {
        for (const Parameter& member : members)
            scramble(member.slot, member.info.range, depth);
    }

private:
    double real(const Range& range) { return std::uniform_real_distribution(range.min, range.max)(random_); }
    float number(const Range& range = {0, 1}) { return static_cast<float>(real(range)); }
    glm::vec3 vector(const Range& range = {0, 1}) { return {number(range), number(range), number(range)}; }
    std::uint32_t whole(const Range& range) { return static_cast<std::uint32_t>(real(range)); }

    void scramble(const Slot& slot, const Range& range, int depth) {
        const bool coin = random_() % 2 == 0;
        std::visit(Overloaded{
                       [&](bool* value) { *value = coin; },
                       [](glm::bvec3* axes) {
                           *axes = {!axes->x, axes->y, !axes->z};
                       },
                       [&](float* value) { *value = number(range); },
                       [&](double* value) { *value = real(range); },
                       [&](std::uint32_t* value) { *value = whole(range); },
                       [&](glm::vec3* value) { *value = vector(range); },
                       [&](glm::dvec3* value) { *value = glm::dvec3(vector(range)) / 3.0; },
                       [&](std::optional<float>* value) { *value = number(range); },
                       [&](std::optional<std::uint32_t>* value) { *value = whole(range); },
                       [&](DartBudget* value) { value->count = coin ? DartBudget::all : whole(range); },
                       [&](Colour* value) { value->srgb = coin ? vector() : glm::vec3(3, 128, 255) / 255.0F; },
                       [&](Palette* value) {
                           value->stops = {{0, {vector()}}, {number(), {vector()}}};
                       },
                       [&](Curve* value) {
                           value->points = {{number(), number()}};
                       },
                       [](Tracks* /*whoseKeysMustNameValues*/) {},
                       [&](std::string* value) { *value = coin ? "" : "a \"näme\"\\\n/* */"; },
                       [&](fs::path* value) { *value = coin ? "/scenes/my files/é.png" : "/elsewhere/a.obj"; },
                       [&](const Choice& choice) { choice.choose(random_() % choice.names.size()); },
                       [&](const Group& group) {
                           if (group.given != nullptr)
                               *group.given = coin;
                           if (group.isGiven())
                               scramble(group.members, depth);
                       },
                       [&](const List& list) {
                           list.resize(random_() % 3);
                           for (std::size_t i = 0; i < list.size(); ++i)
                               scramble(list.item(i), depth);
                       },
                       [&](const NodeSlot& tree) {
                           const auto types = nodeTypes(tree.kind);
                           for (int i = 0; depth < 3 && i < (tree.many ? 2 : 1); ++i)
                               scramble(parametersOf(tree.nodes->emplace_back(types[random_() % types.size()])),
                                        depth + 1);
                       },
                   },
                   slot);
    }

    std::mt19937 random_;
};

/// Random values break the rules that tie one to another, and radii must be large enough for any block.
void makeConsistent(Population& population) {
    population.radius.max = 1e9F;
    population.radius.min = std::max(population.radius.min, 1e5F);
    for (Size& size : population.sizes) {
        const float radius = std::max(*size.radius, 1e5F);
        size = &size == population.sizes.data() ? Size{radius, {}, {}, size.share} : Size{{}, radius, 1e9F, size.share};
    }
}

std::string nestedUnions(int depth) {
    std::string text = R"({"container": )";
    for (int level = 1; level < depth; ++level)
        text += R"({"type": "union", "children": [)";
    text += R"({"type": "box"})";
    for (int level = 1; level < depth; ++level)
        text += "]}";
    return text + "}";
}

std::string unionOfBoxes(int boxes) {
    std::string children;
    for (int box = 0; box < boxes; ++box)
        children += box == 0 ? R"({"type": "box"})" : R"(, {"type": "box"})";
    return fmt::format(R"({{"container": {{"type": "union", "children": [{}]}}}})", children);
}

} // namespace

TEST_CASE("a scene's keys reach its values", "[scene][linux]") {
    const Rules rules = parseScene(R"({"version": 1, "size": [64, 32, 16.5], "voxel": 0.5, "seed": 4294967295,
        "darts": 1e6, "count": 9, "order": "largest-first", "gap": 0.25, "radius": {"min": 2, "max": 3},
        "mask": {"field": {"type": "perlin", "scale": 7}, "above": 0.75},
        "container": {"type": "mesh", "path": "../m/a.obj", "scale": 2},
        "pinned": [{"position": [1, 2, 3], "radius": 4}]})",
                                   "/scenes/one")
                            .rules;
    CHECK(rules.size == glm::vec3(64, 32, 16.5));
    CHECK(rules.voxel == 0.5F);
    CHECK(rules.seed == 4294967295);
    CHECK(rules.darts.count == 1'000'000U);
    CHECK(rules.count == 9U);
    CHECK(rules.order == Order::LargestFirst);
    CHECK(rules.gap == 0.25F);
    CHECK(rules.radius == RadiusRule{2, 3});
    CHECK(rules.mask.field.active()->get<float>("scale") == 7);
    CHECK(rules.mask.above == 0.75F);
    CHECK(rules.container.active()->get<fs::path>("path") == "/scenes/m/a.obj");
    CHECK(rules.container.active()->transform.scale == 2);
    CHECK(rules.pinned == std::vector{Pin{{1, 2, 3}, 4}});
    CHECK(parseScene("{}") == Scene{});
    CHECK(parseScene(R"({"darts": "all"})").rules.darts.count == DartBudget::all);
}

TEST_CASE("any scene comes back exactly from its text", "[scene][linux]") {
    for (std::uint32_t seed = 0; seed < 200; ++seed) {
        Scene scene;
        Scrambler(seed).scramble(parametersOf(scene));
        scene.rules.voxel.reset();
        for (std::size_t layer = 0; layer < scene.rules.layerCount(); ++layer)
            makeConsistent(scene.rules.population(layer));
        CAPTURE(seed);
        REQUIRE(parseScene(formatScene(scene, "/scenes"), "/scenes") == scene);
        REQUIRE(parseScene(formatScene(scene), "/anywhere") == scene);
    }
}

TEST_CASE("a saved scene spells out its defaults, in short numbers", "[scene]") {
    Scene scene;
    scene.rules.gap = 0.1F;
    scene.look.camera.yaw = 7.038531e-26F; // its shortest digits, read as a double, round to another float
    const std::string text = formatScene(scene);
    CHECK_THAT(text, ContainsSubstring(R"("gap": 0.1,)") && ContainsSubstring(R"("size": [160, 160, 160])"));
    CHECK(parseScene(text) == scene);
}

TEST_CASE("a scene opens with a byte order mark, CRLF and comments", "[scene]") {
    CHECK(parseScene("\xef\xbb\xbf// title\r\n{\"$schema\": \"s.json\", /* a */\r\n\"seed\": 5 // b\r\n}\r\n") ==
          parseScene(R"({"seed": 5})"));
}

TEST_CASE("a default radius gives way to the one that is given", "[scene]") {
    CHECK(parseScene(R"({"radius": {"min": 20}})").rules.radius == RadiusRule{20, 20});
    CHECK(parseScene(R"({"radius": {"max": 1}})").rules.radius == RadiusRule{1, 1});
    CHECK(withOverrides(R"({"radius": {"min": 20}})", {"radius.min=2"}).rules.radius == RadiusRule{2, 15});
    CHECK_THROWS_WITH(withOverrides(R"({"radius": {"max": 9}})", {"radius.min=10"}), ContainsSubstring("radius.max"));
}

TEST_CASE("a bad scene is answered with its key and the cause", "[scene]") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "not valid JSON"},
        {"{\n\"seed\": 1,\n}", "line 3"},
        {"[1]", "scene: expected an object"},
        {R"({"raduis": {}})", R"(did you mean "radius")"},
        {R"({"radius": {"Max": 2}})", R"(radius.Max: unknown key "Max"; did you mean "max")"},
        {R"({"color": {}})", R"(did you mean "colour")"},
        {R"({"order": "largest_first"})", R"(did you mean "largest-first")"},
        {R"({"container": {"type": "union", "children": [{"type": "box"}, {"type": "spere"}]}})",
         R"(container.children[1].type: unknown shape "spere"; did you mean "sphere")"},
        {R"({"container": {"radius": 3}})", R"(container: expected a shape with a "type")"},
        {R"({"mask": {"field": {"type": "box"}}})", "mask.field.type: unknown field"},
        {R"({"pinned": [{}, {"radius": 1, "radius": 2}]})", "pinned[1].radius: this key is given twice"},
        {R"({"version": 2, "future": 1})", "newer Orbfill"},
        {R"({"version": "1"})", "version: expected"},
        {R"({"size": [1, 2]})", "size: expected [x, y, z]"},
        {R"({"size": [1, -2, 3]})", "size[1]: -2 is out of range"},
        {R"({"size": [1e8, 9, 9]})", "size: the grid would be"},
        {R"({"gap": "1"})", "gap: expected a number"},
        {R"({"gap": 1e39})", "gap: expected a smaller number"},
        {R"({"seed": 1.5})", "seed: expected a whole number"},
        {R"({"darts": 4294967296})", R"(or "all")"},
        {R"({"radius": {"min": 3, "max": 2}})", "radius.min: 3 is above radius.max"},
        {R"({"radius": {"max": 0}})", "radius.max: 0 is out of range"},
        {R"({"voxel": 1.1})", "voxel: 1.1 is too large"},
        {R"({"backdrop": {"colour": "#12345g"}})", "backdrop.colour: expected a colour"},
        {R"({"colour": {"palette": []}})", "colour.palette: the list needs at least 1"},
        {R"({"mask": {"field": {"type": "remap", "curve": [[1, 0], [0, 1]]}}})", "mask.field.curve[1]"},
        {R"({"section": {"normal": [0, 0, 0]}})", "section.normal"},
        {nestedUnions(maxTreeDepth + 1), "container: the tree is deeper"},
        {nestedUnions(100'000), "container: nested too deeply"},
        {unionOfBoxes(maxListItems + 1), "container.children: the list is longer"},
        {unionOfBoxes(maxTreeNodes), "container: the tree is larger"},
    };
    for (const auto& bad : cases)
        CHECK_THROWS_WITH(parseScene(bad.first), ContainsSubstring(bad.second));
    CHECK_NOTHROW(parseScene(nestedUnions(maxTreeDepth)));
    CHECK_NOTHROW(parseScene(unionOfBoxes(maxTreeNodes - 1)));
}

TEST_CASE("an override reaches any key", "[scene]") {
    const auto same = [](std::string_view json, const std::vector<std::string>& overrides, std::string_view expected) {
        CHECK(formatScene(withOverrides(json, overrides)) == formatScene(withOverrides(expected, {})));
    };
    same(R"({"count": 3})", {"darts=all", "count=null", "size=9,8,7", "size.y=6", "order=largest-first"},
         R"({"darts": "all", "size": [9, 6, 7], "order": "largest-first"})");
    same(R"({"radius": {"min": 2}})", {R"(radius={"max": 4})"}, R"({"radius": {"min": 2, "max": 4}})");
    same("{}", {"container.type=union", "container.children.0.type=box", "container.children[0].position.z=5"},
         R"({"container": {"type": "union", "children": [{"type": "box", "position": [0, 0, 5]}]}})");
    same(R"({"container": {"type": "sphere", "radius": 9, "scale": 2}})", {"container.type=cylinder"},
         R"({"container": {"type": "cylinder", "radius": 9, "scale": 2}})");
    same("{}", {"pinned.0.name=12", "materials[1].colour=#ff0000", "pinned_from=my pins.csv"},
         R"({"pinned": [{"name": "12"}], "materials": [{}, {"colour": [1, 0, 0]}], "pinned_from": "my pins.csv"})");
    same(R"({"colour": {"palette": ["#000000", "#ffffff"]}})", {"colour.palette.1.at=0.5"},
         R"({"colour": {"palette": ["#000000", {"at": 0.5, "colour": "#ffffff"}]}})");

    CHECK_THROWS_WITH(withOverrides("{}", {"radius.mx=1"}), ContainsSubstring(R"(did you mean "max")"));
    CHECK_THROWS_WITH(withOverrides("{}", {"container.radius=1"}), ContainsSubstring("set container.type first"));
    CHECK_THROWS_WITH(withOverrides("{}", {"pinned.4.radius=1"}), ContainsSubstring("the list has 0"));
    CHECK_THROWS_WITH(withOverrides("{}", {"gap.x=1"}), ContainsSubstring("gap: a single value"));
}

TEST_CASE("a scene saved to another folder still finds its files", "[scene][linux]") {
    const test::ScratchFolder folder;
    fs::create_directories(folder / "deep/er");
    fs::create_directory_symlink(folder / "deep/er", folder / "link");
    const fs::path mesh = folder.write("mon modèle.obj", "");
    const Scene scene =
        readSceneFile(folder.write("a.json", R"({"container": {"type": "mesh", "path": "mon modèle.obj"}})"));
    writeSceneFile(folder / "link/b.json", scene);
    CHECK_THAT(readFile(folder / "link/b.json", maxSceneBytes), ContainsSubstring(R"("../../mon modèle.obj")"));
    CHECK(filesOf(readSceneFile(folder / "link/b.json")) == std::vector{fs::canonical(mesh)});
}

TEST_CASE("a scene reached through a link finds its files, and saves so that it still does", "[scene][linux]") {
    const test::ScratchFolder scratch;
    const fs::path folder = fs::canonical(scratch.path());
    fs::create_directories(folder / "project/models");
    fs::create_directory(folder / "desk");
    scratch.write("project/part.obj", "");
    scratch.write("project/a.json", R"({"container": {"type": "mesh", "path": "part.obj"}})");
    fs::create_symlink("../project/a.json", folder / "desk/a.json");
    fs::create_directory_symlink("../project/models", folder / "desk/models");
    const std::vector part{folder / "project/part.obj"};

    const Scene scene = readSceneFile(folder / "desk/a.json");
    CHECK(filesOf(scene) == part);
    writeSceneFile(folder / "desk/a.json", scene);
    CHECK(filesOf(readSceneFile(folder / "project/a.json")) == part);
    CHECK(filesOf(parseScene(R"({"pinned_from": "models/../part.obj"})", folder / "desk")) == part);

    // As in a folder of links into a store of files.
    fs::rename(part.front(), folder / "desk/part.obj");
    CHECK(filesOf(readSceneFile(folder / "desk/a.json")) == std::vector{folder / "desk/part.obj"});
}

TEST_CASE("saving keeps a commented original, once", "[scene]") {
    const test::ScratchFolder folder;
    const std::string original = "// For the client\r\n{\"gap\": 1 /* their wish */}";
    const fs::path file = folder.write("a.json", original);
    folder.write("a.commented.json", "older");
    Scene scene = readSceneFile(file);
    scene.rules.pinned = {{.name = "not // a comment"}};
    CHECK(writeSceneFile(file, scene).commentedOriginal == folder / "a.commented-2.json");
    CHECK(readFile(folder / "a.commented-2.json", 99) == original);
    CHECK(readFile(folder / "a.commented.json", 99) == "older");
    CHECK(writeSceneFile(file, scene).commentedOriginal.empty());
}

TEST_CASE("a subtraction whose first child is hidden is absent", "[scene]") {
    const auto shapeWith = [](const char* change) {
        return withOverrides(R"({"container": {"type": "subtract", "children": [
            {"type": "union", "children": [{"type": "box"}]}, {"type": "sphere"}]}})",
                             {change})
            .rules.container;
    };
    CHECK(shapeWith("container.children.1.hidden=true").active() != nullptr);
    CHECK(shapeWith("container.children.0.hidden=true").active() == nullptr);
    CHECK(shapeWith("container.children.0.children.0.hidden=true").active() == nullptr);
}

TEST_CASE("one walk reaches every parameter, in lists too, and names it as an error does", "[scene]") {
    Scene scene = parseScene(R"({"pinned": [{}, {}], "container": {"type": "union", "children": [{"type": "box"},
        {"type": "displace", "field": {"type": "image"}}]}})");
    std::vector<KeyPath> keys;
    forEachParameter(parametersOf(scene), [&](const Parameter& row, const KeyPath& key) {
        keys.push_back(key);
        const FoundParameter found = nearestParameter(scene, key).value();
        CHECK((found.key == key && found.info.label == row.info.label));
        return true;
    });
    for (const char* key :
         {"pinned[1].radius", "materials[0].glow", "container.children[1].field.path", "light.sun.size"})
        CHECK(std::ranges::count(keys, KeyPath(key)) == 1);

    // No list of today's table holds a file or a tree.
    struct Item {
        fs::path file;
        OptionalNode tree;
        bool operator==(const Item&) const = default;
    };
    struct Owner {
        std::vector<Item> items;
    } owner{{{}, {}}};
    const Parameters table{bindList<Owner, Item>(owner, &Owner::items, {"items"}, [](Item& item) {
        return Parameters{bindValue(item, &Item::file, {"file"}),
                          bindTree(item, &Item::tree, {"tree"}, NodeKind::Shape)};
    })};
    std::string reached;
    const auto note = [&](const auto&, const ParameterInfo&, const KeyPath& key) { reached += key.text() + " "; };
    forEachSlot<fs::path*>(table, note);
    forEachSlot<NodeSlot>(table, note);
    CHECK(reached == "items[0].file items[1].file items[0].tree items[1].tree ");

    scene.rules.container.held[0].get<Nodes>("children")[0].get<glm::vec3>("size").y = -1;
    try {
        validate(scene);
        FAIL("a negative size passed");
    } catch (const Error& error) {
        CHECK(error.message().subject() == KeyPath("container.children[0].size[1]"));
    }
}

TEST_CASE("a change costs what its parameter says", "[scene]") {
    constexpr auto json = R"({"container": {"type": "box"}, "pinned": [{}], "colour": {"field": {"type": "perlin"}}})";
    const auto effect = [&](const char* change) {
        return effectOfChange(parseScene(json), withOverrides(json, {change}));
    };
    CHECK(effect("seed=1") == Effect::None);
    CHECK(effect("container.name=a") == Effect::None);
    CHECK(effect("pinned.0.name=a") == Effect::None);
    CHECK(effect("colour.field.scale=3") == Effect::Redraw);
    CHECK(effect("materials.1.glow=3") == Effect::Redraw);
    CHECK(effect("container.type=cone") == Effect::Repack);
    CHECK(effect("pinned.0.radius=3") == Effect::Repack);
    CHECK(effect("radius.max=3") == Effect::Repack);
    CHECK(effect("radius.min=3") == Effect::Reallocate);
}

TEST_CASE("the committed reference and schema are current", "[scene]") {
    const auto committed = [](const char* name) { return readFile(test::sourceFolder() / "docs" / name, 1 << 20); };
    INFO("orbfill reference > docs/scene-reference.md; orbfill schema > docs/scene.schema.json");
    CHECK((committed("scene-reference.md") == sceneReference()));
    CHECK((committed("scene.schema.json") == sceneSchema()));
}

TEST_CASE("mutated scenes, pin lists, caches and meshes are read soundly or refused", "[fuzz][linux]") {
    const auto fewest = [](test::FuzzTally tally) { return std::min(tally.accepted, tally.refused); };
    CHECK(fewest(test::fuzzScenes(1, 2000)) > 20);
    CHECK(fewest(test::fuzzPinLists(1, 50'000)) > 20);
    CHECK(fewest(test::fuzzCaches(1, 600)) > 20);
    CHECK(fewest(test::fuzzMeshes(1, 3000)) > 100);
}

} // namespace orbfill
