#include "packing/exports/fusing.hpp"
#include "packing/exports/icosphere.hpp"
#include "packing/exports/indexed_colours.hpp"
#include "packing/exports/mesh_exports.hpp"
#include "packing/exports/point_exports.hpp"
#include "packing/exports/vox_export.hpp"
#include "packing/spheres/seed.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/png_files.hpp"

#include <glm/geometric.hpp>
#include <nlohmann/json.hpp>

#include <cstring>
#include <numbers>
#include <random>
#include <set>
#include <sstream>

namespace orbfill {
namespace {

struct Sample {
    explicit Sample(Packing given = test::packByLoop({40, 30, 24}, 300, 5)) : packing(std::move(given)) {
        packing.grid.voxel = 0.013F;
        colours.reserve(packing.spheres.size());
        for (const Sphere& sphere : packing.spheres)
            colours.emplace_back(sphere.seed & 255, sphere.seed >> 8 & 255, 128);
    }

    std::string exported(const auto& write, auto... options) const {
        const test::ScratchFolder folder;
        AtomicFile file(folder / "out");
        write(file, ColouredSpheres{packing, colours}, MeshOptions{options}..., ignoreProgress);
        file.commit();
        return readFile(folder / "out", 1 << 30);
    }

    std::string vox() const {
        return exported([&](auto& file, const auto&, const auto& progress) {
            writeVox(file, SphereSet(packing), colours, progress);
        });
    }

    glm::vec3 centre(std::size_t index) const {
        const glm::dvec3 extent = packing.grid.extent;
        return (seedCentre(packing.spheres[index].seed, packing.grid.extent) - extent / 2.0) *
               double{packing.grid.voxel};
    }
    float radius(std::size_t index) const {
        return static_cast<float>(packing.spheres[index].radius * packing.grid.voxel);
    }
    std::size_t size() const { return colours.size(); }

    Packing packing;
    std::vector<Srgb8> colours;
};

template <class T>
T valueAt(const std::string& bytes, std::size_t offset) {
    T value{};
    std::memcpy(&value, bytes.substr(offset, sizeof value).c_str(), sizeof value);
    return value;
}

/// The text with all punctuation turned to spaces.
std::istringstream wordsOf(std::string text) {
    std::replace_if(
        text.begin(), text.end(), [](char letter) { return std::strchr(",()[]/", letter) != nullptr; }, ' ');
    return std::istringstream(text);
}

template <class T>
T next(std::istream& words) {
    T value{};
    if constexpr (std::is_arithmetic_v<T>)
        words >> value;
    else
        words >> value.x >> value.y >> value.z;
    return value;
}

constexpr float linearHalfGrey = 0.2158605F; // sRGB 128

TEST_CASE("CSV gives back every float, in order", "[files][exports]") {
    Packing many{.grid = {.extent = {640, 360, 64}}};
    for (std::uint32_t seed = 1; seed <= 40000; ++seed)
        many.spheres.push_back(sphereAtSeed(seed * 107371, 1.5F + static_cast<float>(seed) / 3000, many.grid));
    const Sample sample(many);
    const std::string text = sample.exported(writeCsv);
    REQUIRE(text.starts_with("x,y,z,radius,seed,red,green,blue\n"));
    auto words = wordsOf(text.substr(text.find('\n')));
    std::size_t right = 0;
    for (std::size_t index = 0; index < sample.size(); ++index)
        right += next<glm::vec3>(words) == sample.centre(index) && next<float>(words) == sample.radius(index) &&
                 next<std::uint32_t>(words) == many.spheres[index].seed &&
                 next<glm::uvec3>(words) == glm::uvec3(sample.colours[index]);
    CHECK(right == sample.size());
    CHECK(std::count(text.begin(), text.end(), '\n') == 40001);
}

TEST_CASE("exports ignore the locale", "[files][exports]") {
    struct DecimalComma : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
        std::string do_grouping() const override { return "\3"; }
    };
    const Sample sample;
    const auto texts = [&] {
        return sample.exported(writeCsv) + sample.exported(writeUsd) + sample.exported(writeObj, 0);
    };
    const std::locale before = std::locale::global(std::locale(std::locale::classic(), new DecimalComma));
    const std::string localised = texts();
    std::locale::global(before);
    CHECK(localised == texts());
}

TEST_CASE("PLY holds centre, radius and colour", "[files][exports]") {
    const Sample sample;
    const std::string bytes = sample.exported(writePly);
    CHECK_THAT(bytes.substr(0, 100), ContainsSubstring("element vertex " + std::to_string(sample.size()) + "\n"));
    const std::size_t body = bytes.find("end_header\n") + 11;
    REQUIRE(bytes.size() == body + 19 * sample.size());
    for (std::size_t index = 0; index < sample.size(); ++index) {
        REQUIRE(valueAt<glm::vec3>(bytes, body + 19 * index) == sample.centre(index));
        REQUIRE(valueAt<float>(bytes, body + 19 * index + 12) == sample.radius(index));
        REQUIRE(valueAt<Srgb8>(bytes, body + 19 * index + 16) == sample.colours[index]);
    }
}

TEST_CASE("USD holds points, diameters, linear colours and seeds", "[files][exports]") {
    const Sample sample;
    const std::string text = sample.exported(writeUsd);
    const auto array = [&](const std::string& name) {
        return wordsOf(text.substr(text.find(name + " = ") + name.size() + 3));
    };
    auto extent = array("extent");
    const auto low = next<glm::vec3>(extent);
    const auto high = next<glm::vec3>(extent);
    auto points = array("points");
    auto widths = array("widths");
    auto colours = array("primvars:displayColor");
    auto ids = array("ids");
    for (std::size_t index = 0; index < sample.size(); ++index) {
        REQUIRE(next<glm::vec3>(points) == sample.centre(index));
        REQUIRE(next<float>(widths) == 2 * sample.radius(index));
        REQUIRE(next<glm::vec3>(colours).b == Approx(linearHalfGrey));
        REQUIRE(next<std::uint32_t>(ids) == sample.packing.spheres[index].seed);
        REQUIRE(glm::min(low, sample.centre(index) - sample.radius(index)) == low);
        REQUIRE(glm::max(high, sample.centre(index) + sample.radius(index)) == high);
    }
}

TEST_CASE("GLB instances one sphere", "[files][exports]") {
    const Sample sample;
    const std::string bytes = sample.exported(writeGlb);
    REQUIRE(valueAt<std::uint32_t>(bytes, 8) == bytes.size());
    const std::size_t jsonBytes = valueAt<std::uint32_t>(bytes, 12);
    const auto gltf = nlohmann::json::parse(bytes.substr(20, jsonBytes));
    CHECK(gltf["buffers"][0]["byteLength"] == bytes.size() - 28 - jsonBytes);
    glm::vec3 high(0);
    for (std::size_t vertex = 0; vertex < gltf["accessors"][0]["count"]; ++vertex)
        high = glm::max(high, valueAt<glm::vec3>(bytes, 28 + jsonBytes + 12 * vertex));
    CHECK(gltf["accessors"][0]["max"].get<std::vector<float>>() == std::vector{high.x, high.y, high.z});
    const auto attribute = [&](const char* name, std::size_t index) {
        const std::size_t accessor = gltf["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"][name];
        const std::size_t view = gltf["accessors"][accessor]["bufferView"];
        return valueAt<glm::vec3>(bytes, 28 + jsonBytes + gltf["bufferViews"][view]["byteOffset"].get<std::size_t>() +
                                             12 * index);
    };
    for (std::size_t index = 0; index < sample.size(); ++index) {
        REQUIRE(attribute("TRANSLATION", index) == sample.centre(index));
        REQUIRE(attribute("SCALE", index) == glm::vec3(sample.radius(index)));
        REQUIRE(attribute("_COLOR_0", index).b == Approx(linearHalfGrey));
    }
}

TEST_CASE("an icosphere is closed and faces outwards", "[files][exports]") {
    const int detail = GENERATE(0, 1, 4);
    const Icosphere mesh(detail);
    REQUIRE(mesh.triangles.size() == 20U << 2 * detail);
    std::set<std::pair<unsigned, unsigned>> edges;
    double volume = 0;
    for (const glm::uvec3 face : mesh.triangles) {
        edges.insert({{face.x, face.y}, {face.y, face.z}, {face.z, face.x}});
        volume += glm::dot(mesh.vertices[face.x], glm::cross(mesh.vertices[face.y], mesh.vertices[face.z])) / 6;
    }
    CHECK(edges.size() == 3 * mesh.triangles.size());
    CHECK(std::all_of(edges.begin(), edges.end(), [&](auto edge) {
        return edges.contains({edge.second, edge.first});
    }));
    if (detail != 1)
        CHECK(volume == Approx(detail == 0 ? 2.53615 : 4 * std::numbers::pi / 3).epsilon(0.003));
}

TEST_CASE("OBJ and STL hold the same triangles, on their spheres, in the size promised", "[files][exports]") {
    const Sample sample;
    const int detail = GENERATE(0, 2);
    const std::string stl = sample.exported(writeStl, detail);
    const std::string obj = sample.exported(writeObj, detail);
    CHECK(stl.size() == stlBytes({sample.size()}, detail));
    CHECK(static_cast<double>(obj.size()) == Approx(estimateObjBytes({sample.size()}, detail)).epsilon(0.1));

    std::vector<glm::vec3> vertices;
    std::size_t triangles = 0;
    int wrong = 0;
    auto words = wordsOf(obj);
    for (std::string word; words >> word;) {
        if (word == "v")
            vertices.push_back(next<glm::vec3>(words));
        if (word != "f")
            continue;
        const std::size_t sphere = triangles / (20 << 2 * detail);
        for (std::size_t corner = 1; corner <= 3; ++corner) {
            const glm::vec3 vertex = vertices.at(next<std::size_t>(words) - 1);
            next<int>(words);
            wrong += vertex != valueAt<glm::vec3>(stl, 84 + 50 * triangles + 12 * corner);
            wrong += std::abs(glm::distance(vertex, sample.centre(sphere)) - sample.radius(sphere)) > 1e-6;
        }
        ++triangles;
    }
    CHECK(wrong == 0);
    CHECK(triangles == sample.size() * (20 << 2 * detail));
    CHECK(triangles == valueAt<std::uint32_t>(stl, 80));
}

TEST_CASE("fusing grows the radii, and counts the groups that the triangles leave loose", "[files][exports]") {
    const Sample sample;
    const std::string stl = sample.exported(writeStl, MeshOptions{1, 0.25F});
    CHECK(glm::distance(valueAt<glm::vec3>(stl, 96), sample.centre(0)) == Approx(1.25 * sample.radius(0)));

    // A row of three that touch corner to corner, a pair that touch face to face, and one by itself.
    const Icosphere mesh(0);
    const glm::dvec3 corner = mesh.vertices[0];
    const glm::dvec3 face = glm::normalize(mesh.vertices[mesh.triangles[0].x] + mesh.vertices[mesh.triangles[0].y] +
                                           mesh.vertices[mesh.triangles[0].z]);
    const Packing packing{.spheres = {{corner * 0.0, 2},
                                      {corner * 5.0, 3},
                                      {corner * 10.0, 2},
                                      {face * 50.0, 2},
                                      {face * 54.0, 2},
                                      {face * -40.0, 9}}};
    const auto loose = [&](const MeshOptions& options) {
        const LooseGroups found = findLooseGroups(packing, options);
        return glm::ivec2(found.groups, found.spheres);
    };
    // An icosahedron's faces lie at 0.7947 of its radius.
    CHECK(loose({0, 0.25F}) == glm::ivec2(3, 3));
    CHECK(loose({0, 0.27F}) == glm::ivec2(2, 3));
    for (const float fuse : {0.01F, 0.02F, 0.05F, 0.1F})
        CHECK(loose({std::nullopt, fuse}) == glm::ivec2(2, 3));
    CHECK(MeshOptions().detailUsed() == 1);
    CHECK(MeshOptions{std::nullopt, 0.1F}.detailUsed() == 1);
}

TEST_CASE("meshes past their limits are refused", "[files][exports]") {
    const Sample many({.spheres = std::vector<Sphere>(50000, sphereAtSeed(1, 2, {}))});
    CHECK_THROWS_WITH(many.exported(writeStl, 5), ContainsSubstring("past the limit of 32 GiB"));
    CHECK_THROWS_WITH(many.exported(writeObj, 6), ContainsSubstring("detail: 6"));
}

TEST_CASE("colours are reduced closely, and a few exactly", "[files][exports]") {
    std::mt19937 random(1);
    const auto worstError = [&](std::size_t count) {
        std::vector<Srgb8> colours(count);
        std::generate(colours.begin(), colours.end(), [&] { return Srgb8(random() % 256, random() % 256, 9); });
        const IndexedColours reduced = reduceColours(colours, 255);
        float worst = 0;
        for (std::size_t index = 0; index < count; ++index)
            worst = std::max(
                worst, glm::distance(glm::vec3(colours[index]), glm::vec3(reduced.palette.at(reduced.indices[index]))));
        return worst;
    };
    CHECK(worstError(255) == 0);
    CHECK(worstError(20000) < 20);
}

using VoxelColours = std::map<std::array<int, 3>, Srgb8>;

/// By place in the scene, in the file's axes.
VoxelColours readVox(const std::string& bytes, std::size_t& models) {
    REQUIRE(bytes.starts_with("VOX "));
    REQUIRE(valueAt<std::uint32_t>(bytes, 16) == bytes.size() - 20);
    std::map<std::string, std::vector<std::string>> chunks;
    for (std::size_t at = 20; at < bytes.size(); at += 12 + valueAt<std::uint32_t>(bytes, at + 4))
        chunks[bytes.substr(at, 4)].push_back(bytes.substr(at + 12, valueAt<std::uint32_t>(bytes, at + 4)));
    models = chunks["SIZE"].size();
    VoxelColours voxels;
    for (std::size_t model = 0; model < models; ++model) {
        const auto size = valueAt<glm::ivec3>(chunks["SIZE"][model], 0);
        REQUIRE(glm::min(size, 256) == size);
        auto translation = wordsOf(chunks["nTRN"].at(model + 1).substr(38));
        const glm::ivec3 corner = next<glm::ivec3>(translation) - size / 2;
        const std::string& list = chunks["XYZI"].at(model);
        for (std::size_t at = 4; at < list.size(); at += 4) {
            const glm::ivec3 place = corner + glm::ivec3(valueAt<glm::u8vec3>(list, at));
            const std::size_t colour = valueAt<std::uint8_t>(list, at + 3);
            voxels[{place.x, place.y, place.z}] = valueAt<Srgb8>(chunks["RGBA"].at(0), 4 * (colour - 1));
        }
    }
    return voxels;
}

TEST_CASE("a .vox holds the voxels inside the spheres, split into models", "[files][exports]") {
    const auto extent = GENERATE(glm::ivec3(301, 20, 23), glm::ivec3(21, 300, 18), glm::ivec3(18, 21, 303));
    const Sample sample(test::packByLoop(extent, 150, 5));
    std::size_t models = 0;
    const VoxelColours found = readVox(sample.vox(), models);
    CHECK(models == 2);

    VoxelColours expected;
    for (std::size_t index = 0; index < sample.size(); ++index) {
        const Sphere sphere = sample.packing.spheres[index];
        const glm::dvec3 centre = seedCentre(sphere.seed, extent);
        for (int step = 0; step < 11 * 11 * 11; ++step) {
            const glm::ivec3 voxel = glm::ivec3(centre) - 5 + glm::ivec3(step % 11, step / 11 % 11, step / 121);
            if (glm::distance(glm::dvec3(voxel) + 0.5, centre) < sphere.radius)
                expected[{voxel.x - extent.x / 2, extent.z - 1 - voxel.z - extent.z / 2, voxel.y - 5}] =
                    sample.colours[index];
        }
    }
    CHECK(found.size() == expected.size());
    CHECK((found == expected));
}

TEST_CASE("a .vox stays within MagicaVoxel's world, or is refused", "[files][exports]") {
    const int axis = GENERATE(0, 1, 2);
    const auto exported = [&](int length) {
        glm::ivec3 extent(18);
        extent[axis] = length + 2 * Grid::border;
        Packing packing = test::packByLoop(extent, 3000, 2);
        std::erase_if(packing.spheres, [&](const Sphere& sphere) {
            return std::abs(seedCentre(sphere.seed, extent)[axis] - extent[axis] / 2.0) + sphere.radius > length / 2.0;
        });
        return Sample(packing).vox();
    };
    std::size_t models = 0;
    int farthest = 0;
    for (const auto& [place, colour] : readVox(exported(2000), models))
        for (const int coordinate : place)
            farthest = std::max(farthest, std::abs(coordinate));
    CHECK(farthest > 980);
    CHECK(farthest <= 1000);
    CHECK_THROWS_WITH(exported(2001), ContainsSubstring("2000 a side"));
}

} // namespace
} // namespace orbfill
