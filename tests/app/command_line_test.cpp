#include "packing/files/atomic_file.hpp"
#include "packing/spheres/seed.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/png_files.hpp"
#include "tests/support/program_run.hpp"

#include <nlohmann/json.hpp>

#include <csignal>
#include <cstring>
#include <fmt/format.h>
#include <sstream>

namespace orbfill {
namespace {

using Words = std::vector<std::string>;
using test::Outcome;

/// A folder with a small scene, in which to run the program.
struct Shell {
    Shell() {
        folder.write("scene.json", R"({"size": [40, 30, 20], "darts": 20000, "radius": {"min": 1.5, "max": 6},
                                       "render": {"width": 32, "height": 24, "samples": 1}})");
    }

    Outcome run(const Words& words) const { return test::runProgram(folder.path(), words); }

    std::string succeed(const Words& words) const {
        const Outcome outcome = run(words);
        INFO(outcome.err);
        REQUIRE(outcome.status == 0);
        return outcome.out;
    }

    nlohmann::json report(Words words) const {
        words.emplace_back("--json");
        return nlohmann::json::parse(succeed(words));
    }

    void expectFailure(const Words& words, int status, const std::string& cause) const {
        const Outcome outcome = run(words);
        CAPTURE(words);
        CHECK(outcome.status == status);
        CHECK(outcome.out.empty());
        CHECK_THAT(outcome.err, ContainsSubstring(cause));
        if (status == 1)
            CHECK(std::count(outcome.err.begin(), outcome.err.end(), '\n') == 1);
    }

    /// As another program would have written it: with no notes.
    void packForeign(const std::string& name) const {
        succeed({"pack", "scene.json", "-o", name});
        test::writeWithLibpng(folder / name, test::readWithStb(folder / name));
    }

    std::string read(const std::string& name) const { return readFile(folder / name, 1 << 26); }
    std::ptrdiff_t fileCount() const { return std::distance(std::filesystem::directory_iterator(folder.path()), {}); }

    test::ScratchFolder folder;
};

} // namespace

TEST_CASE_METHOD(Shell, "pack, info and export agree", "[cli]") {
    const auto packed = report({"pack", "-o", "mon câche.PNG", "--set", "seed=3", "scene.json", "-o", "une liste.CSV"});
    CHECK(packed["spheres"] > 100);
    CHECK(packed["darts"] == 20000);
    CHECK(packed["grid"] == nlohmann::json{50, 40, 30});
    CHECK(packed["pack_seconds"] > 0);
    CHECK_FALSE(packed["device"].get<std::string>().empty());

    const auto info = report({"info", "mon câche.PNG"});
    CHECK(info["spheres"] == packed["spheres"]);
    CHECK(info["grid"] == packed["grid"]);
    CHECK(info["overlapping_pairs"] == 0);
    CHECK(info["worst_overlap"] < 0.001);
    CHECK(info["block_fill"].get<double>() == Approx(packed["fill"].get<double>()).epsilon(1e-3));
    CHECK_THAT(succeed({"info", "mon câche.PNG"}), ContainsSubstring("50 x 40 x 30"));

    succeed({"export", "mon câche.PNG", "-o", "again.csv"});
    CHECK(read("again.csv") == read("une liste.CSV"));
    succeed({"pack", "mon câche.PNG", "-o", "repacked.csv"});
    CHECK(read("repacked.csv") == read("une liste.CSV"));
    expectFailure({"export", "mon câche.PNG", "--set", "gap=1", "-o", "a.csv"}, 1, "--set changes a rule");
    expectFailure({"render", "mon câche.PNG", "-o", "./mon câche.PNG"}, 1, "this is an input");
}

TEST_CASE_METHOD(Shell, "a settled, wrapped packing keeps its contacts in a cache, and fuses", "[cli][settle]") {
    folder.write(
        "jam.json",
        R"({"size": [24, 24, 24], "wrap": [true, false, true], "settle": "tight", "radius": {"min": 1.5, "max": 1.5}})");
    const auto packed = report({"pack", "jam.json", "-o", "jam.png", "-o", "jam.csv"});
    CHECK(packed["stop"] == "settled");
    CHECK(packed["contacts"] > 5);
    const auto info = report({"info", "jam.png"});
    CHECK(info["contacts"] == packed["contacts"]);
    CHECK(info["overlapping_pairs"] == 0);

    const auto fused = report({"export", "jam.png", "-o", "again.csv", "-o", "jam.stl", "--fuse", "0.1"});
    CHECK(read("again.csv") == read("jam.csv"));
    CHECK(fused["loose_groups"] == 0);
    CHECK(report({"pack", "scene.json", "-o", "darts.obj", "--fuse", "0.01", "--detail", "1"})["loose_groups"] > 50);
    expectFailure({"export", "jam.png", "-o", "jam.stl", "--fuse", "3%"}, 2, "--fuse");

    test::writeWithLibpng(folder / "pixels.png", test::readWithStb(folder / "jam.png"));
    const auto pixels = report({"info", "pixels.png", "--depth", "34"});
    CHECK(pixels["spheres"] == packed["spheres"]);
    CHECK(pixels["overlapping_pairs"] == 0);
    CHECK(pixels["radius_min"] > 1.2);
}

TEST_CASE_METHOD(Shell, "layers of circles go into an SVG, and whole through a cache", "[cli][layers]") {
    folder.write(
        "flat.json",
        R"({"size": [60, 40, 1], "unit": "cm", "place": "flat", "name": "<Big> & \"bold\"", "radius": {"min": 4},
                                  "layers": [{"place": "flat", "sizes": [{"radius": 0.7}], "count": 90}]})");
    const auto packed = report({"pack", "flat.json", "-o", "flat.png", "-o", "flat.csv", "-o", "flat.svg"});
    CHECK(packed["layers"][1]["spheres"] == 90);
    CHECK(report({"info", "flat.png"})["overlapping_pairs"] == 0);
    succeed({"export", "flat.png", "-o", "again.csv", "-o", "again.svg", "-o", "flat.ply", "-o", "flat.usda"});
    CHECK(read("again.csv") == read("flat.csv"));
    CHECK(read("again.svg") == read("flat.svg"));
    CHECK_THAT(read("flat.ply"), ContainsSubstring("property uchar layer"));
    CHECK_THAT(read("flat.usda"), ContainsSubstring("primvars:layer"));
    const std::string svg = read("flat.svg");
    CHECK_THAT(svg, ContainsSubstring(R"(width="60cm" height="40cm" viewBox="-30 -20 60 40")") &&
                        ContainsSubstring("&lt;Big> &amp; &quot;bold&quot;"));

    std::string csv = read("flat.csv");
    REQUIRE(csv.starts_with("x,y,z,radius,seed,red,green,blue,layer\n"));
    std::ranges::replace(csv, ',', ' ');
    std::istringstream rows(csv.substr(csv.find('\n')));
    std::array<int, 2> inLayer{};
    glm::vec4 ball;
    std::array<std::uint32_t, 5> rest{};
    while (rows >> ball.x >> ball.y >> ball.z >> ball.w >> rest[0] >> rest[1] >> rest[2] >> rest[3] >> rest[4]) {
        ++inLayer.at(rest[4]);
        REQUIRE_THAT(svg,
                     ContainsSubstring(fmt::format(R"(<circle cx="{}" cy="{}" r="{}" fill="#{:02x}{:02x}{:02x}"/>)",
                                                   ball.x, -ball.y, ball.w, rest[1], rest[2], rest[3])));
    }
    CHECK(inLayer == std::array<int, 2>{packed["layers"][0]["spheres"], 90});
    // librsvg reads it back, as a logo.
    CHECK(report({"pack", "scene.json", "--set",
                  R"(container={"type": "outline", "path": "flat.svg", "width": 40})"})["spheres"] > 3);
}

TEST_CASE_METHOD(Shell, "our own list tops a packing up", "[cli]") {
    std::filesystem::create_directory(folder / "scenes");
    std::filesystem::rename(folder / "scene.json", folder / "scenes/scene.json");
    const auto with = [](Words words) {
        words.insert(words.begin(), {"pack", "scenes/scene.json", "--set", "radius.min=1.1"});
        return words;
    };
    const auto first = report(with({"-o", "first.csv"}));
    const auto second = report(with({"--set", "pinned_from=first.csv", "--set", "seed=2", "-o", "second.png"}));
    CHECK(second["spheres"] > first["spheres"]);
    CHECK(report({"info", "second.png"})["overlapping_pairs"] == 0);
    expectFailure(with({"--set", "pinned_from=first.csv", "-o", "first.csv"}), 1, "this is an input");
}

TEST_CASE_METHOD(Shell, "a goal that is missed is explained", "[cli]") {
    const Outcome outcome = run({"pack", "scene.json", "--set", "count=99999", "--json", "--quiet"});
    CHECK(outcome.status == 0);
    CHECK(nlohmann::json::parse(outcome.out)["stop"] == "darts");
    CHECK_FALSE(outcome.err.empty());
}

TEST_CASE_METHOD(Shell, "render makes stills, and any part of a sequence", "[cli]") {
    succeed({"render", "scene.json", "-o", "still.png", "--size", "48x20", "--samples", "2", "--transparent"});
    const test::RgbaImage still = test::readWithStb(folder / "still.png");
    CHECK((still.width == 48 && still.height == 20));
    CHECK(still.pixels.front() >> 24 < 128);
    CHECK(still.pixels[10 * 48 + 24] >> 24 == 255);

    succeed({"render", "scene.json", "-o", "all##.png", "--turntable", "3", "--growth", "3"});
    succeed({"render", "scene.json", "-o", "part##.png", "--frames", "2:2", "--turntable", "3", "--growth", "3"});
    CHECK(read("part02.png") == read("all02.png"));
    CHECK(read("all01.png") != read("all03.png"));
    CHECK(fileCount() == 6);
}

TEST_CASE_METHOD(Shell, "a picture replaces a picture, but never a cache", "[cli]") {
    succeed({"pack", "scene.json", "-o", "f2.png"});
    packForeign("foreign.png");
    const std::string cache = read("f2.png");
    folder.write("cut.png", cache.substr(0, cache.size() - 20));
    for (const std::string name : {"f2.png", "foreign.png", "cut.png"})
        expectFailure({"render", "scene.json", "-o", name}, 1, name + ": this is a cache");
    expectFailure({"render", "scene.json", "-o", "f#.png", "--turntable", "3"}, 1, "f2.png: this is a cache");
    CHECK(read("f2.png") == cache);
    CHECK(fileCount() == 4);

    succeed({"render", "f2.png", "-o", "still.png", "--transparent"});
    succeed({"render", "f2.png", "-o", "still.png", "--size", "8x8"});
    CHECK(test::readWithStb(folder / "still.png").width == 8);
}

TEST_CASE_METHOD(Shell, "a cache with no scene can be exported or topped up, but not packed", "[cli]") {
    packForeign("foreign.png");
    expectFailure({"pack", "foreign.png", "-o", "a.csv"}, 1, "nothing to pack; `orbfill export`");
    expectFailure({"render", "foreign.png", "-o", "a.png", "--set", "gap=1"}, 1, "nothing to pack");
    CHECK(report({"pack", "foreign.png", "--set", "pinned_from=foreign.png", "--set", "darts=50000"})["spheres"] >
          report({"export", "foreign.png", "-o", "a.csv"})["spheres"]);
}

TEST_CASE_METHOD(Shell, "a mesh in which nothing fits comes with the overrides that fit it", "[cli]") {
    folder.write("far.obj", "v 100 0 0\nv 102 0 0\nv 100 1 0\nv 100 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    const Words words{"pack", "scene.json", "--json", "--set", R"(container={"type": "mesh", "path": "far.obj"})"};
    CHECK_THAT(run(words).err, ContainsSubstring("spans 100,0,0 to 102,1,1") &&
                                   ContainsSubstring("scale=19.6 --set container.position=0,0,0"));
}

TEST_CASE_METHOD(Shell, "colours with no source are warned of", "[cli]") {
    CHECK_THAT(run({"render", "scene.json", "-o", "a.png", "--set", "colour.by=field"}).err,
               ContainsSubstring("colour.field is unset"));
    CHECK_THAT(run({"pack", "scene.json", "-o", "a.ply", "--set", "colour.by=image"}).err,
               ContainsSubstring("colour.image.path is not set"));
    CHECK(run({"pack", "scene.json", "--json", "-q", "--set", "colour.by=field", "--set", "colour.field.type=perlin"})
              .err.empty());
}

TEST_CASE_METHOD(Shell, "the version can be set as in a file", "[cli]") {
    succeed({"pack", "scene.json", "--json", "--set", "version=1", "--set", "$schema=s.json"});
    expectFailure({"pack", "scene.json", "--json", "--set", "version=2"}, 1, "needs a newer Orbfill");
    expectFailure({"pack", "scene.json", "--json", "--set", "version=one"}, 1, "expected the number 1");
}

TEST_CASE_METHOD(Shell, "a mesh or a list given as a scene is pointed to its key", "[cli]") {
    folder.write("model.OBJ", "v 0 0 0\n");
    folder.write("model.gltf", R"({"asset": {}})");
    folder.write("pins.csv", "1,2,3,4\n");
    folder.write("pins.txt", "1 2 3 4\n");
    expectFailure({"pack", "model.OBJ", "--json"}, 1, "container.path");
    expectFailure({"render", "model.gltf", "-o", "a.png"}, 1, "container.path");
    expectFailure({"info", "pins.csv"}, 1, "pinned_from");
    expectFailure({"info", "pins.txt"}, 1, "pinned_from");
    expectFailure({"info", "absent.obj"}, 1, "No such file");
}

TEST_CASE_METHOD(Shell, "seeds writes a NumPy array of the block's voxels", "[cli]") {
    succeed({"seeds", "scene.json", "-o", "table.npy"});
    const std::string table = read("table.npy");
    CHECK_THAT(table.substr(0, 128), ContainsSubstring("'shape': (40, 30, 20)"));
    REQUIRE(table.size() == 128 + 4 * 40 * 30 * 20);
    std::uint32_t last = 0;
    std::memcpy(&last, &table[table.size() - 4], 4);
    CHECK(glm::ivec3(seedCentre(last, {50, 40, 30})) == glm::ivec3(44, 34, 24));
}

TEST_CASE_METHOD(Shell, "wrong usage gives status 2", "[cli]") {
    expectFailure({"pakc", "scene.json"}, 2, R"(did you mean "pack")");
    expectFailure({"pack"}, 2, "SCENE");
    expectFailure({"pack", "scene.json"}, 2, "--output");
    expectFailure({"pack", "scene.json", "-o", "a.csv", "b.csv"}, 2, "b.csv");
    expectFailure({"pack", "scene.json", "-o", "a.csv", "--fast"}, 2, "--fast");
    expectFailure({"pack", "scene.json", "-o", "a.csv", "--set", "seed"}, 2, "KEY=VALUE");
    expectFailure({"render", "scene.json", "-o", "a.png", "-o", "b.png"}, 2, "--output");
    expectFailure({"render", "scene.json", "-o", "a.png", "--size", "100"}, 2, "--size");
    expectFailure({"render", "scene.json", "-o", "a.png", "--size", "16385x1"}, 2, "16384");
    expectFailure({"render", "scene.json", "-o", "a.png", "--samples", "0"}, 2, "--samples");
    const Outcome misnamed = run({"pack", "scene.json", "--json", "--device", "voodoo"});
    CHECK(misnamed.status == 1);
    CHECK_THAT(misnamed.err, ContainsSubstring("is called \"voodoo\"; there are:\n1  "));
    CHECK_THAT(succeed({"devices"}), ContainsSubstring(report({"pack", "scene.json", "--device", "1"})["device"]));
    expectFailure({"render", "scene.json", "-o", "a.png", "--frames", "1:2"}, 2, "needs --turntable");
    expectFailure({"render", "scene.json", "-o", "a.png", "--growth", "4", "--frames", "3:5"}, 2, "from 3 to 4");
    CHECK_THAT(succeed({"--help"}), ContainsSubstring("render"));
    CHECK(fileCount() == 1);
}

TEST_CASE_METHOD(Shell, "a failure gives status 1 and one message, before any file is written", "[cli]") {
    folder.write("bad.json", R"({"radius": {"mni": 2}})");
    expectFailure({"pack", "absent.json", "-o", "a.csv"}, 1, "absent.json");
    expectFailure({"pack", "bad.json", "-o", "a.csv"}, 1, "bad.json: radius.mni");
    expectFailure({"pack", "scene.json", "-o", "a.csv", "-o", "a.doc"}, 1, "a.doc");
    expectFailure({"pack", "scene.json", "-o", "a.csv", "-o", "no/where.csv"}, 1, "no/where.csv");
    expectFailure({"pack", "scene.json", "-o", "a.csv", "--set", "size=6e4,6e4,6e4"}, 1, "size");
    expectFailure({"render", "scene.json", "-o", "a.jpg", "--transparent"}, 1, "only a PNG");
    expectFailure({"info", "scene.json"}, 1, "not a cache");
    expectFailure({"export", "absent.png", "-o", "no/where.csv"}, 1, "no/where.csv");
    CHECK(fileCount() == 2);
}

TEST_CASE_METHOD(Shell, "a terminal shows a bar, and Ctrl+C leaves the old file whole", "[cli]") {
    folder.write("old.png", "old");
    test::ProgramRun running(
        folder.path(), {"render", "scene.json", "-o", "old.png", "--size", "2000x2000", "--samples", "100000"}, true);
    REQUIRE(running.await("] Rendering old.png"));
    running.send(SIGINT);
    const Outcome outcome = running.finish();
    constexpr int windowsStatus = 0x3a; // the last byte of STATUS_CONTROL_C_EXIT
    CHECK(outcome.status == (std::getenv("ORBFILL_WINDOWS_BUILD") != nullptr ? windowsStatus : -SIGINT));
    CHECK_THAT(outcome.err, ContainsSubstring("cancelled"));
    CHECK(read("old.png") == "old");
    CHECK(fileCount() == 2);
}

} // namespace orbfill
