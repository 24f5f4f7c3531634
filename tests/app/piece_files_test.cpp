// Every format that holds pieces, read back and compared with the user's own mesh, placed as the manual says.
#include "packing/files/bytes.hpp"
#include "tests/support/catch.hpp"

#include "packing/cache/cache.hpp"
#include "packing/files/atomic_file.hpp"
#include "packing/meshes/mesh_file.hpp"
#include "tests/support/packing_checks.hpp"
#include "tests/support/piece_checks.hpp"
#include "tests/support/png_files.hpp"
#include "tests/support/program_run.hpp"

#include <nlohmann/json.hpp>

#include <sstream>

using namespace orbfill;
using namespace orbfill::test;

namespace {

const Triangles brick = boxTriangles({100, 0, 0}, {108, 4, 3});

struct Bricks {
    Bricks() {
        folder.write("my \"brick\".obj", asObj(brick));
        folder.write("scene.json", R"({"size": [30, 30, 30], "radius": {"min": 6, "max": 8}, "count": 14,
                                       "pieces": [{"path": "my \"brick\".obj"}]})");
    }
    Outcome run(const std::vector<std::string>& words) const { return runProgram(folder.path(), words); }
    std::string read(const std::string& name) const { return readFile(folder / name, 1 << 28); }

    std::vector<std::array<double, 13>> rowsOf(const std::string& name) const {
        std::string csv = read(name);
        REQUIRE(csv.starts_with("x,y,z,radius,seed,red,green,blue,piece,qx,qy,qz,qw\n"));
        std::ranges::replace(csv, ',', ' ');
        std::istringstream text(csv.substr(csv.find('\n')));
        std::vector<std::array<double, 13>> rows(14);
        for (auto& row : rows)
            for (double& value : row)
                REQUIRE(text >> value);
        return rows;
    }

    Triangles placedBy(const std::string& csv) const {
        Triangles placed;
        for (const auto& row : rowsOf(csv))
            for (Triangle triangle : brick) {
                for (glm::dvec3& corner : triangle)
                    corner = glm::dvec3(row[0], row[1], row[2]) +
                             row[3] * turnedBy({row[9], row[10], row[11], row[12]},
                                               (corner - glm::dvec3(104, 2, 1.5)) / std::sqrt(22.25));
                placed.push_back(triangle);
            }
        return placed;
    }

    ScratchFolder folder;
};

} // namespace

TEST_CASE_METHOD(Bricks, "exports hold each piece where its row of the CSV puts the user's mesh", "[pieces]") {
    REQUIRE(run({"pack", "scene.json", "-o", "a.csv", "-o", "a.obj", "-o", "a.stl", "-o", "a.glb", "-o", "a.ply", "-o",
                 "a.usda"})
                .status == 0);
    const Triangles placed = placedBy("a.csv");
    for (const char* name : {"a.obj", "a.stl", "a.glb"}) {
        CAPTURE(name);
        const Mesh mesh = readMesh(folder / name, ignoreProgress);
        CHECK(mesh.triangles.size() == placed.size());
        CHECK(mesh.points.size() == 14UL * 8);
        for (const glm::vec3 point : mesh.points)
            REQUIRE(distanceTo(placed, mesh.centre + glm::dvec3(point * longestSide(mesh.bounds))) < 1e-4);
    }
    CHECK(volumeOf(readObj(folder / "a.obj")) == Approx(volumeOf(placed)));
    CHECK(read("a.glb").size() < 4000);

    const auto last = rowsOf("a.csv").back();
    const glm::vec4 turn(last[9], last[10], last[11], last[12]);
    const std::string ply = read("a.ply");
    CHECK_THAT(ply, ContainsSubstring("property int piece\nproperty float qx"));
    CHECK(ply.ends_with(bytesOf(turn)));
    CHECK_THAT(read("a.usda"), ContainsSubstring("def PointInstancer") &&
                                   ContainsSubstring(R"(def Mesh "Piece0_my__brick_")") &&
                                   ContainsSubstring(fmt::format("({},{},{},{})]", turn.w, turn.x, turn.y, turn.z)));
}

TEST_CASE_METHOD(Bricks, "a cache keeps its pieces without their files, and draws a sphere inside each", "[pieces]") {
    REQUIRE(run({"pack", "scene.json", "-o", "a.png", "-o", "a.csv", "-o", "a.stl"}).status == 0);
    std::filesystem::remove(folder / "my \"brick\".obj");
    REQUIRE(run({"export", "a.png", "-o", "b.csv", "-o", "b.stl"}).status == 0);
    CHECK(read("b.csv") == read("a.csv"));
    CHECK(read("b.stl") == read("a.stl"));
    CHECK(run({"render", "a.png", "-o", "b.png", "--size", "32x24", "--samples", "1"}).status == 0);
    CHECK(nlohmann::json::parse(run({"info", "a.png", "--json"}).out)["overlapping_pairs"] == 0);

    RgbaImage image = readWithLibpng(folder / "a.png");
    image.chunks.clear();
    writeWithLibpng(folder / "bare.png", image);
    const Cache bare = readCache(folder / "bare.png");
    CHECK_THAT(bare.warnings.back(), ContainsSubstring("has lost its pieces"));
    const Triangles placed = placedBy("a.csv");
    REQUIRE(bare.packing.spheres.size() == 14);
    for (const auto& [centre, radius] : ballsOf(bare.packing)) {
        CHECK(windingNumber(placed, centre) > 0.5);
        CHECK(radius <= distanceTo(placed, centre));
        CHECK(radius > 0.9 * 6 * 1.5 / std::sqrt(22.25));
    }
}

TEST_CASE_METHOD(Bricks, "each kind can have its colour, and rings that cross a seam are drawn in the block",
                 "[pieces]") {
    REQUIRE(run({"pack", "scene.json", "-o", "a.png", "-o", "a.csv", "--set", "wrap=true,true,true", "--set",
                 "size=44,44,44", "--set", "radius.min=8", "--set",
                 R"(pieces=[{"form": "torus"}, {"form": "torus"}, {"form": "cube"}])", "--set",
                 R"(colour={"by": "piece", "swatches": true, "palette": ["#0a0000", "#0b0000", "#0c0000"]})"})
                .status == 0);
    for (const auto& row : rowsOf("a.csv"))
        CHECK(row[5] == 10 + row[8]);
    RgbaImage image = readWithLibpng(folder / "a.png");
    image.chunks.clear();
    writeWithLibpng(folder / "bare.png", image);
    CHECK(readCache(folder / "bare.png").packing.spheres.size() == 14);
}

TEST_CASE_METHOD(Bricks, "what cannot take pieces says why, and fusing goes by their triangles", "[pieces]") {
    for (const char* name : {"a.svg", "a.vox"})
        CHECK_THAT(run({"pack", "scene.json", "-o", name}).err,
                   ContainsSubstring("each piece as the sphere around it"));
    REQUIRE(run({"pack", "scene.json", "-o", "a.png", "-o", "a.csv"}).status == 0);
    for (const std::string name : {"a.png", "a.csv"})
        CHECK_THAT(run({"pack", "scene.json", "--json", "--set", "pinned_from=" + name}).err,
                   ContainsSubstring("only spheres can be pinned"));
    const auto looseAt = [&](const std::string& fuse) {
        return nlohmann::json::parse(
                   run({"export", "a.png", "-o", "a.stl", "--fuse", fuse, "--json"}).out)["loose_groups"]
            .get<int>();
    };
    CHECK(looseAt("0.00001") == 13);
    CHECK(looseAt("0.5") < 4);
}
