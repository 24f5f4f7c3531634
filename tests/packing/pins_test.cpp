#include "packing/pins/pins.hpp"

#include "packing/cache/cache.hpp"
#include "packing/cache/nearest_seeds.hpp"
#include "packing/cache/seed_table.hpp"
#include "packing/pins/pin_list.hpp"
#include "packing/scene/scene_json.hpp"
#include "packing/spheres/audit.hpp"
#include "packing/spheres/seed.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/packing_checks.hpp"
#include "tests/support/paths.hpp"

#include <glm/geometric.hpp>

#include <random>
#include <set>

namespace orbfill {
namespace {

std::vector<Sphere> place(const Rules& rules) {
    Assets assets;
    return PinPlacer().place(layersOf(rules).front(), assets)->spheres;
}

std::vector<Sphere> place(std::string_view json) {
    return place(parseScene(json).rules);
}

/// To the bit, and with seeds of their own.
void checkPlaced(const Rules& rules, const std::vector<Pin>& asked, const std::vector<Sphere>& spheres) {
    REQUIRE(spheres.size() == asked.size());
    std::set<std::uint32_t> seeds{0};
    for (std::size_t i = 0; i < spheres.size(); ++i) {
        CAPTURE(i);
        REQUIRE((toWorld(spheres[i], gridOf(rules)) == WorldSphere{asked[i].position, asked[i].radius}));
        REQUIRE(seeds.insert(spheres[i].seed).second);
    }
}

std::vector<Pin> asPins(const Packing& packing) {
    std::vector<Pin> pins;
    pins.reserve(packing.spheres.size());
    for (const Sphere& sphere : packing.spheres)
        pins.push_back({toWorld(sphere, packing.grid).centre, toWorld(sphere, packing.grid).radius});
    return pins;
}

std::vector<Pin> touchingLattice(int side, float radius, float gap) {
    const float pitch = 2 * radius + gap;
    const float first = -pitch * static_cast<float>(side - 1) / 2;
    std::vector<Pin> pins;
    for (int y = 0; y < side; ++y)
        for (int z = 0; z < side; ++z)
            pins.push_back({{3, first + pitch * static_cast<float>(y), first + pitch * static_cast<float>(z)}, radius});
    return pins;
}

} // namespace

TEST_CASE("the seed found for a point is the nearest of all", "[pins]") {
    // A seed's first output is its x, so the seeds that could be nearest are those of a thin run of first outputs.
    const Grid grid{.extent = {4010, 70, 50}};
    std::mt19937 random(7);
    std::uniform_real_distribution share(0.05, 0.95);
    std::vector<glm::dvec3> points(40);
    for (std::size_t i = 0; i < points.size(); ++i)
        points[i] = {(i % 2 == 0 ? 2004.5 : 6.5) + share(random), 5 + 60 * share(random), 5 + 40 * share(random)};
    const std::vector<std::uint32_t> found = SeedFinder().nearest(grid, points, 1);

    std::vector<double> nearest(points.size(), 1e9);
    for (const double fromX : {6.0, 2004.0}) {
        const auto first = static_cast<std::uint32_t>((fromX - 5) / 4000 * 0x1p32);
        for (std::uint32_t hash = first; hash < first + 2 * (0xffffffffU / 4000); ++hash) {
            const glm::uvec3 next = glsl::centreHashes(hash);
            const glm::dvec3 centre = 5.0 + glm::dvec3(hash, next.x, next.y) * glm::dvec3(4000, 60, 40) / 0x1p32;
            for (std::size_t i = fromX < 100 ? 1 : 0; i < points.size(); i += 2)
                nearest[i] = std::min(nearest[i], glm::distance(centre, points[i]));
        }
    }
    for (std::size_t i = 0; i < points.size(); ++i)
        CHECK(glm::distance(seedCentre(found[i], grid.extent), points[i]) == Approx(nearest[i]).margin(1e-9));
}

TEST_CASE("the seed table holds the greatest seed of each voxel", "[pins]") {
    // Enough layers that some need the second sweep.
    constexpr int layers = 96;
    constexpr int layerBits = 17;
    const glm::ivec3 block{1 << (32 - layerBits), 60, 40};
    const Grid grid{.extent = block + 10};
    SeedTable table;
    for (const int first : {0, block.x - layers}) {
        std::vector<std::uint32_t> expected(std::size_t{layers} * block.y * block.z);
        for (std::uint32_t step = 0; step < layers << layerBits; ++step) {
            const std::uint32_t seed = glsl::wangUnhash((static_cast<std::uint32_t>(first) << layerBits) + step);
            const glm::ivec3 voxel = glm::ivec3(seedCentre(seed, grid.extent)) - 5;
            std::uint32_t& greatest = expected.at(((voxel.x - first) * block.y + voxel.y) * block.z + voxel.z);
            greatest = std::max(greatest, seed);
        }
        CHECK((table.build(grid, first, layers).read<std::uint32_t>(expected.size()) == expected));
    }
}

TEST_CASE("a pin stays as it is put on any grid, and a hidden one is left out", "[pins]") {
    Rules rules{.pinned = {{.hidden = true}, {{0.1F, -8.3F, 7e-3F}, 40.7F}}};
    for (const float side : {160.0F, 333.3F, 40000.0F})
        for (const float least : {1.5F, 0.97F, 7.0F}) {
            rules.size = glm::vec3(side);
            rules.radius.min = least;
            checkPlaced(rules, {rules.pinned[1]}, place(rules));
        }
}

TEST_CASE("pins that touch each other or the block stay whole", "[pins]") {
    for (const float radius : {1.5F, 4.1F})
        for (const float gap : {0.0F, 2.0F}) {
            const float side = 12 * (2 * radius + gap) - gap;
            const Rules rules{.size = {900, side, side}, .gap = gap, .pinned = touchingLattice(12, radius, gap)};
            checkPlaced(rules, rules.pinned, place(rules));
        }
}

TEST_CASE("pins typed with too few digits to touch give way by no more than they must", "[pins]") {
    const auto spheres = place(R"({"pinned": [{}, {"position": [14.14, 14.14, 0]}, {"position": [-70.005, 0, 0]}]})");
    CHECK(spheres[0].radius == 10);
    CHECK(spheres[1].radius == Approx(std::hypot(14.14, 14.14) - 10).margin(1e-6));
    CHECK(spheres[2].radius == Approx(9.995).margin(1e-5));
}

TEST_CASE("no two spheres share a seed", "[pins]") {
    Rules rules{{.darts = {3000}, .radius = {.max = 2}}, {60, 60, 60}};
    const Packing plain = test::packToEnd(rules).packing;
    for (std::size_t pin = 0; pin < 7; ++pin) // each takes the seed of a dart that lands elsewhere, and two the same
        rules.pinned.push_back(
            {.position = {-27 + 5 * static_cast<int>(pin), 27, 27}, .radius = 2, .seed = plain.spheres[pin % 6].seed});
    const Packing packing = test::packToEnd(rules).packing;
    std::set<std::uint32_t> seeds;
    for (const Sphere& sphere : packing.spheres)
        seeds.insert(sphere.seed);
    CHECK(seeds.size() == packing.spheres.size());
    CHECK(packing.spheres[5].seed == plain.spheres[5].seed);
    CHECK(seeds.contains(plain.spheres[6].seed));
}

TEST_CASE("pins nearer than the gap stay as they are", "[pins]") {
    const auto spheres = place(R"({"gap": 9, "pinned": [{"position": [0, 0, 0]}, {"position": [0, 22, 0]}]})");
    CHECK((spheres[0].radius == 10 && spheres[1].radius == 10));
}

TEST_CASE("pins that touch the container stay whole, and those that leave it are refused", "[pins]") {
    Rules rules = parseScene(R"({"size": [400, 400, 400], "container": {"type": "sphere", "radius": 100}})").rules;
    for (int i = 0; i < 20; ++i)
        rules.pinned.push_back({glm::vec3(0, 90 * std::sin(0.3 * i), 90 * std::cos(0.3 * i)), 10});
    checkPlaced(rules, rules.pinned, place(rules));

    rules.pinned = {{{0, 95, 0}, 10}};
    CHECK_THROWS_WITH(place(rules), ContainsSubstring("Pin 1 (pinned[0], at 0, 95, 0) leaves the container"));
    rules.pinned = {{{0, 150, 0}, 10}};
    CHECK_THROWS_WITH(place(rules), ContainsSubstring("(pinned[0], at 0, 150, 0) lies outside the container"));
}

TEST_CASE("a pin that is inside stays whole, however little the container's depth is there", "[pins]") {
    const test::ScratchFolder folder;
    folder.write("box.obj", test::asObj(test::boxTriangles(glm::dvec3(-21), glm::dvec3(21))));
    for (const char* container : {
             R"({"type": "union", "children": [{"type": "box", "size": [24, 42, 42], "position": [-9, 0, 0]},
                                               {"type": "box", "size": [24, 42, 42], "position": [9, 0, 0]}]})",
             R"({"type": "twist", "rate": 1, "children": [{"type": "sphere", "radius": 21}]})",
             R"({"type": "mesh", "path": "box.obj"})",
         }) {
        CAPTURE(container);
        Rules rules =
            parseScene(fmt::format(R"({{"size": [400, 48, 48], "container": {}}})", container), folder / "").rules;
        rules.pinned = {{{0, 0, 0}, 20.85F}};
        CHECK(place(rules).front().radius == 20.85F);
        rules.pinned = {{{0, 1, 0}, 20.85F}};
        CHECK_THROWS_WITH(place(rules), ContainsSubstring("leaves the container"));
    }
    CHECK_THROWS_WITH(place(R"({"pinned": [{"radius": 40}], "container": {"type": "subtract", "children": [
        {"type": "sphere", "radius": 70}, {"type": "sphere", "radius": 1, "position": [20, 13, 9]}]}})"),
                      ContainsSubstring("leaves the container"));
}

TEST_CASE("a cache tops up in its own container, even if a finer grid sees a flaw in it", "[pins]") {
    const test::ScratchFolder folder;
    // The flaw is a fifth of a coarse voxel deep, and two fine ones.
    const auto writeMesh = [&](double half) {
        return folder.write("flawed.obj", test::asObj(test::boxTriangles(glm::dvec3(-9), {9, 9, half})));
    };
    writeMesh(7.6);
    Scene scene = parseScene(R"({"size": [400, 20, 20], "radius": {"min": 3}, "pinned": [{"radius": 8}],
                                 "container": {"type": "mesh", "path": "flawed.obj"}})",
                             folder.path());
    const Packing packing{gridOf(scene.rules), place(scene.rules)};
    writeCache(folder / "coarse.png", SphereSet(packing), scene);

    Rules& rules = scene.rules;
    rules.radius.min = 0.3F;
    CHECK_THROWS_WITH(place(rules), ContainsSubstring("leaves the container"));
    rules.pinned.clear();
    rules.pinnedFrom = folder / "coarse.png";
    checkPlaced(rules, asPins(packing), place(rules));

    // Dates say nothing: a copy of the cache is newer than a mesh that has shrunk.
    last_write_time(writeMesh(6.5), last_write_time(rules.pinnedFrom) - std::chrono::hours(1));
    CHECK_THROWS_WITH(place(rules), ContainsSubstring("sphere 1 of coarse.png leaves the container"));
    writeMesh(7.6);
    checkPlaced(rules, asPins(packing), place(rules));
}

TEST_CASE("pins that cannot be placed are named", "[pins]") {
    CHECK_THROWS_WITH(
        place(R"({"pinned": [{"name": "sun"}, {"position": [50, 0, 0]}, {"position": [0, 19, 0]}]})"),
        ContainsSubstring(R"("sun" (pinned[0], at 0, 0, 0) and Pin 3 (pinned[2], at 0, 19, 0) overlap by 1;)"));
    CHECK_THROWS_WITH(place(R"({"pinned": [{"position": [75, 0, 0]}]})"), ContainsSubstring("leaves the block by 5;"));
    CHECK_THROWS_WITH(place(R"({"pinned": [{"radius": 1}]})"), ContainsSubstring("set voxel to 0.66 or less"));

    const test::ScratchFolder folder;
    const Rules rules{.pinned = {Pin{}}, .pinnedFrom = folder.write("a.csv", "x,y,z,r\n40,0,0,2\n\n9,0,0,2\n")};
    CHECK_THROWS_WITH(place(rules), ContainsSubstring("(pinned[0], at 0, 0, 0) and line 4 of a.csv overlap"));
}

TEST_CASE("a top-up keeps its spheres exactly, on the same grid or another", "[pins]") {
    const test::ScratchFolder folder;
    const Rules coarse{{.darts = {20000}, .radius = {.min = 2.2F, .max = 9}}, {70, 50, 41}};
    const Packing packing = test::packToEnd(coarse).packing;
    REQUIRE(packing.spheres.size() > 200);
    writeCache(folder / "ancien câche.PNG", SphereSet(packing), {});
    std::string list = "x,y,z,radius,seed\n";
    const std::vector<Pin> pins = asPins(packing);
    for (std::size_t i = 0; i < pins.size(); ++i)
        list += fmt::format("{},{},{},{},{}\n", pins[i].position.x, pins[i].position.y, pins[i].position.z,
                            pins[i].radius, packing.spheres[i].seed);

    for (const auto& file : {folder / "ancien câche.PNG", folder.write("list.CSV", list)})
        for (const float least : {2.2F, 1.05F}) {
            Rules rules = coarse;
            rules.pinnedFrom = file;
            rules.radius.min = least;
            rules.seed = 2;
            Packing topped = test::packToEnd(rules).packing;
            CHECK(audit(topped).overlappingPairs == 0);
            REQUIRE(topped.spheres.size() > pins.size());
            topped.spheres.resize(pins.size());
            checkPlaced(rules, pins, topped.spheres);
            CHECK(std::ranges::equal(topped.spheres, packing.spheres, {}, &Sphere::seed, &Sphere::seed));
        }
}

TEST_CASE("a placer's memory never changes its answer", "[pins]") {
    const test::ScratchFolder folder;
    Assets assets;
    PinPlacer placer;
    Rules rules{.size = {900, 90, 90}, .pinned = touchingLattice(3, 5, 0), .pinnedFrom = folder.write("a", "60 0 0 3")};
    const std::vector<std::function<void()>> edits{
        [] {},
        [&] { rules.pinned.erase(rules.pinned.begin() + 2); },
        [&] { rules.pinned[0].position.x = 30; },
        [&] { folder.write("a", "-60.5 0 0 3"); },
        [&] { rules.radius.min = 1; },
        [&] { rules.pinnedFrom.clear(); },
        [&] { rules.pinned.clear(); },
    };
    for (const auto& edit : edits) {
        edit();
        CHECK(placer.place(layersOf(rules).front(), assets)->spheres == place(rules));
    }
}

TEST_CASE("a pin list reads the same however it was saved", "[pins]") {
    for (const char* text : {
             "x,y,z,radius\n1.5,-2,3,4\n5,6,7,0.25",
             "\xef\xbb\xbfX;Y;Z;Radius\r\n1,5;-2;3;4\r\n;;;\r\n5;6;7;0,25\r\n",
             "My pins, 2 of them\n\nname,R,z,Pos X,y (mm)\n\"a, b\",4,3,1.5,-2\nc,0.25,7,5,6\n",
             "sep=;\rz;y;x;diameter\r3;-2;1.5;8\r7;6;5;0.5\r",
             "name,x,y,z,r\n,mm,mm,mm,mm\n#1,1.5,\u22122,3,4\n# two,9,9,9,9\n#3,5,6,7,0.25\n",
             "P[x],P[y],P[z],N[x],N[y],N[z],pscale\n1.5,-2,3,0,1,0,4\n5,6,7,0,1,0,0.25\n",
             "x,y,z,r # in mm\n1.5,-2,3,4 # one, of two\n5,6,7,0.25,#two\n",
             "1.5 -2 3 4 # pin 1 of 2\n5 6 7 0.25#two\n",
             "name,x,y,z,r,volume\n,mm,mm,mm,mm,mm3\nBall # 1,1.5,-2,3,4,9 # a, b\n#2,5,6,7,0.25,\n",
             "1.5 -2 3 4\n#9 9 9 9\n#the one at last\n5 6 7 0.25",
             "1.5 -2 3 4\n\n  5\t6   7 2.5e-1  \n",
             "Pins of 2024\n1,5 -2 3 4\n+5 6 7 0,25\n",
             "# radius x y z\n4 1.5 -2 3\n# the small one\n.25 5 6 7\n",
             "# pins, as x y z and size\n1.5, -2, 3, 4\n5, 6, 7, 0.25,\n",
             "\"x\",\"y\",\"z\",\"r\"\n\"1,5\",\"-2\",\"3\",\"4\"\n\"x\",\"y\",\"z\",\"r\"\n5,6,7,\"0,25\"\n",
             "\tx\ty\tz\tr\tg\tb\tradius\n0\t1.5\t-2\t3\t9\t9\t9\t4\n1\t5\t6\t7\t9\t9\t9\t0.25\n",
         }) {
        CAPTURE(text);
        const std::vector<ListedPin> pins = parsePinList(text);
        REQUIRE(pins.size() == 2);
        CHECK((pins[0].position == glm::dvec3(1.5, -2, 3) && pins[0].radius == 4));
        CHECK((pins[1].position == glm::dvec3(5, 6, 7) && pins[1].radius == 0.25));
    }
}

TEST_CASE("a pin list that could be misread is refused, with its line", "[pins]") {
    using namespace std::string_view_literals;
    const std::vector<std::pair<std::string_view, std::string>> cases{
        {"", "found no header"},
        {"x\0,\0y\0"sv, "not UTF-8"},
        {"x,y,z\n1,2,3\n", "line 1: the header has x, y and z, but no column named radius"},
        {"x,y,z,r,g,b\n1,2,3,4,5,6\n", "no column named radius"},
        {"x,y,z,r,x\n", "two columns are named x"},
        {"x,y,z,r\n1,5,2,3,4\n", "line 2: 5 columns, not 4"},
        {"1,5,2,5,3,5,4,5\n", "line 1: 8 columns, but no header"},
        {"size,east,up,north\n1,2,3,4\n", "line 1 above"},
        {"1 2 e 4\n5 6 7 8\n", "line 1 above"},
        {"1 2 3 4\n5 6 7\n", "line 2: the radius is missing"},
        {"1 2 3 4\r\n5 nan 7 8\r\n", R"(line 2: y is "nan")"},
        {"x,y,z,r\n#DIV/0!,2,3,4\n", R"(line 2: x is "#DIV/0!")"},
        {"#N/A,2,3,4\n5,6,7,8\n", "line 1 above"},
        {"x,y,z,r\n10mm,0mm,0mm,4mm\n20,5,0,3\n", R"(line 2: x is "10mm")"},
        {"name,x,y,z,r\na;1;2;3;4\nb,5,6,7,8\n", "line 2: x is missing"},
        {"10mm 0mm 0mm 4mm\n20 5 0 3\n", "line 1 above"},
        {"1 2 e 4 # the first of them\n5 6 7 8\n", "line 1 above"},
        {"x,y,z,r,colour\n1,5,2,3,4,#ff0000\n", "line 2: 6 columns, not 5"},
        {"x,y,z,r\n1,2,3,#N/A\n", R"(line 2: the radius is "#N/A")"},
        {"1 2 3 -4\n", "it must be above 0"},
        {"x;y;z;r\n1,234;2.5;3;4\n", "is ambiguous"},
    };
    for (const auto& bad : cases)
        CHECK_THROWS_WITH(parsePinList(bad.first), ContainsSubstring(bad.second));
}

} // namespace orbfill
