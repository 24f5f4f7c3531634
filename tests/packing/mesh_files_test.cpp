#include "tests/support/catch.hpp"

#include "packing/files/bytes.hpp"
#include "packing/meshes/mesh_file.hpp"
#include "packing/meshes/readers.hpp"
#include "tests/support/mesh_files.hpp"
#include "tests/support/paths.hpp"

#include <glm/geometric.hpp>

#include <numbers>
#include <random>

using namespace orbfill;
using namespace orbfill::test;

namespace {

using Json = nlohmann::json;
using Point = glm::dvec3;

/// In the file's coordinates. The area tells faces that fold over, which the volume does not.
struct Solid {
    Point low;
    Point high;
    double volume;
    double area;

    bool operator==(const Solid& other) const {
        return glm::distance(low, other.low) + glm::distance(high, other.high) < 1e-4 &&
               std::abs(volume / other.volume - 1) + std::abs(area / other.area - 1) < 1e-5;
    }
};

std::ostream& operator<<(std::ostream& stream, const Solid& s) {
    return stream << fmt::format("({}, {}, {}) to ({}, {}, {}), volume {}, area {}", s.low.x, s.low.y, s.low.z,
                                 s.high.x, s.high.y, s.high.z, s.volume, s.area);
}

Solid ellSolid(Point shift = Point(0)) {
    return {shift, shift + Point(9, 8, 7), 336, 334};
}

Solid solidAt(const std::filesystem::path& path) {
    const Mesh mesh = readMesh(path, ignoreProgress);
    Solid solid{mesh.centre + Point(mesh.bounds.low), mesh.centre + Point(mesh.bounds.high), 0, 0};
    const double size = longestSide(mesh.bounds);
    for (const glm::uvec3 triangle : mesh.triangles) {
        const Point area = Point(mesh.areaVector(triangle)) * (size * size / 2);
        solid.volume += glm::dot(Point(mesh.points[triangle.x]) * size, area) / 3;
        solid.area += glm::length(area);
    }
    return solid;
}

Solid solidOf(const std::string& name, std::string_view bytes) {
    static const ScratchFolder folder;
    std::filesystem::remove(folder / name); // to overwrite it would wait for the disk
    return solidAt(folder.write(name, bytes));
}

Solid solidOf(const GltfWriter& gltf) {
    return solidOf("part.glb", gltf.asGlb());
}

/// The Error's message, from the file's name on.
std::string refusalOf(const std::string& name, std::string_view bytes) {
    try {
        solidOf(name, bytes);
    } catch (const Error& error) {
        const std::string message = error.what();
        return message.substr(message.find(name));
    }
    return "accepted";
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

std::string inCapitals(std::string text) {
    for (char& letter : text)
        letter = static_cast<char>(std::toupper(letter));
    return text;
}

GltfWriter gltfOf(const Triangles& triangles) {
    GltfWriter gltf;
    gltf.addMesh(triangles);
    return gltf;
}

Json& primitiveOf(GltfWriter& gltf) {
    return gltf.json["meshes"][0]["primitives"][0];
}

const Triangles cube = boxTriangles(Point(0), Point(2));

/// `count` times over.
template <class Number>
std::vector<Number> repeated(std::initializer_list<Number> element, std::size_t count) {
    std::vector<Number> numbers;
    while (count-- > 0)
        numbers.insert(numbers.end(), element);
    return numbers;
}

} // namespace

TEST_CASE("every format gives the same solid, however its text was saved", "[mesh files]") {
    for (const auto& [name, bytes] : ellFiles()) {
        INFO(name);
        CHECK(solidOf(name, bytes) == ellSolid());
        CHECK(solidOf("é " + inCapitals(name), bytes) == ellSolid());
        CHECK(solidOf(name, bytes + std::string(7, '\0')) == ellSolid());
        if (!name.starts_with("text"))
            continue;
        CHECK(solidOf(name, "\xef\xbb\xbf" + bytes) == ellSolid());
        CHECK(solidOf(name, bytes.substr(0, bytes.find_last_not_of('\n') + 1)) == ellSolid());
        for (const char* ending : {"\r\n", "\r", "\n\n", " \t\n \t"})
            CHECK(solidOf(name, replaced("\n" + bytes, "\n", ending)) == ellSolid());
        if (!name.ends_with("gltf") && !name.ends_with("fbx"))
            CHECK(solidOf(name, inCapitals(bytes)) == ellSolid());
    }
}

TEST_CASE("a cut mesh file is refused by name, unless all of the mesh is there", "[mesh files]") {
    for (const auto& [name, bytes] : ellFiles()) {
        if (name.ends_with("obj"))
            continue;
        // What holds nothing: the name after "endsolid", an FBX's closing zeros, and the last line's ending.
        const std::map<std::string, std::size_t> spares{
            {"text.stl", 6}, {"binary.fbx", 14}, {"text.fbx", 1}, {"text.ply", 1}};
        const std::size_t spare = spares.contains(name) ? spares.at(name) : 0;
        for (std::size_t lost = spare + 1; lost <= bytes.size(); lost += lost < 20 ? 1 : 1 + bytes.size() / 150) {
            INFO(name << " less " << lost << " bytes");
            REQUIRE(refusalOf(name, bytes.substr(0, bytes.size() - lost)).starts_with(name));
        }
        CHECK_THAT(refusalOf(name, bytes.substr(0, bytes.size() * 3 / 4)), ContainsSubstring("truncated"));
        CHECK(refusalOf(name, "") == name + " is empty");
    }
}

TEST_CASE("an OBJ is refused if it is cut where that can be told", "[mesh files]") {
    const std::string whole = asObj(ell());
    for (std::size_t length = 0; length < whole.find('f'); ++length)
        REQUIRE(refusalOf("cut.obj", whole.substr(0, length)).starts_with("cut.obj"));
    for (const char* rest : {"v", "v 1 2", "v 1 2 3", "vn 0 0.5", "f", "f 1 2", "f 1 2 -", "f 1/1 2/2 3",
                             "f 1//1 2//2 3//", "f 1 2 3 \\\n"}) {
        INFO(rest);
        CHECK_THAT(refusalOf("cut.obj", whole + rest), ContainsSubstring("cut.obj is truncated"));
    }
}

TEST_CASE("an OBJ may be written in any of its ways", "[mesh files]") {
    const std::string plain = asObj(ell());
    const std::size_t faces = plain.find('f');
    const std::string variants[] = {
        replaced(plain, "\n", " # f 1 2 3 in C:\\models\\\n"),
        replaced(plain, " ", " \\\r\n"),
        "mtllib gone.mtl\no a\nvt 0 0\nvn 0 0 1\nusemtl none\ns off\nl 1 2\nf 1 2\n" +
            replaced(plain, "f 1 2 8 7", "f 1/1/1 2//1 8/1 +7"),
        replaced(plain, "f 1 2 8 7", "g other\nf -12 -11 -5 -6") + "v 500 nan 0\n",
        plain.substr(faces) + plain.substr(0, faces),
        replaced(plain, "v 9 4 0", "v +9,0 .4E+1 -0. 0.5 0.5 0.5"),
        "#" + std::string(700'000, 'x') + "\n" + replaced(plain, "\n", "\r" + std::string(300'000, '\n')),
    };
    for (const std::string& text : variants) {
        INFO(text.substr(0, 400));
        CHECK(solidOf("ell.obj", text) == ellSolid());
    }
}

TEST_CASE("concave polygons are cut into triangles that cover them once", "[mesh files]") {
    const auto checkPrism = [](std::vector<Point> outline, double slitLength = 0) {
        double area = 0, rim = -2 * slitLength;
        for (std::size_t at = 0; at < outline.size(); ++at) {
            area += glm::cross(outline[at], outline[(at + 1) % outline.size()]).z / 2;
            rim += glm::distance(outline[at], outline[(at + 1) % outline.size()]);
        }
        for (std::size_t start = 0; start < std::min<std::size_t>(outline.size(), 12); ++start) {
            std::rotate(outline.begin(), outline.begin() + 1, outline.end());
            Polyhedron shape = prism(outline, 3);
            std::erase_if(shape.faces, [&](const auto& face) { // the slit has no walls
                return face.size() == 4 && slitLength > 0 &&
                       glm::distance(shape.points[face[0]], shape.points[face[1]]) == slitLength;
            });
            for (Point& point : shape.points)
                std::rotate(&point.x, &point.x + start % 3, &point.x + 3);
            const Solid solid = solidOf("prism.obj", asObj(shape));
            CHECK(solid.volume == Approx(3 * area).epsilon(1e-4));
            CHECK(solid.area == Approx(2 * area + 3 * rim).epsilon(1e-4));
        }
    };
    checkPrism({{0, 0, 0}, {4, 1, 0}, {8, 0, 0}, {4, 6, 0}});
    checkPrism({{0, 0, 0}, {3, 0, 0}, {6, 0, 0}, {6, 6, 0}, {3, 3, 0}, {3, 3, 0}, {2, 4, 0}, {0, 6, 0}, {0, 3, 0}});
    checkPrism(
        {{0, 0, 0}, {9, 0, 0}, {9, 9, 0}, {0, 9, 0}, {0, 0, 0}, {3, 4, 0}, {3, 6, 0}, {6, 6, 0}, {6, 4, 0}, {3, 4, 0}},
        5);
    std::mt19937 random(1);
    std::vector<Point> star, spiral(400);
    for (std::size_t step = 0; step < 200; ++step) {
        const double angle = static_cast<double>(step) * std::numbers::pi / 100;
        const Point along(std::cos(4 * angle), std::sin(4 * angle), 0);
        star.push_back(Point(std::cos(angle), std::sin(angle), 0) * static_cast<double>(1 + random() % 9));
        spiral[step] = along * (3 + 2 * angle);
        spiral[399 - step] = along * (2 + 2 * angle);
    }
    checkPrism(star);
    checkPrism(spiral);
}

TEST_CASE("an STL may be padded, and hold several solids and odd names", "[mesh files]") {
    const Triangles triangles = ellTriangles();
    const std::string text = asTextStl(triangles);
    const std::string variants[] = {
        asBinaryStl(triangles) + "\r\n",
        asBinaryStl(triangles) + std::string(100, '\0'),
        asTextStl({triangles.begin(), triangles.begin() + 5}) + asTextStl({triangles.begin() + 5, triangles.end()}),
        replaced(text, "part", "solid vertex 7"),
        replaced(text, "normal 0 0 0", "normal -1.#IND nan -nan(ind)"),
        replaced(text, "end", "end "),
        replaced(text, "\n", " "),
    };
    for (const std::string& bytes : variants)
        CHECK(solidOf("ell.stl", bytes) == ellSolid());
}

TEST_CASE("a PLY may hold strips, in any order with its vertices", "[mesh files]") {
    const std::string ply = "ply\nformat ascii 1.0\nelement tristrips 1\nproperty list int int vertex_indices\n"
                            "element vertex 4\nproperty float z\nproperty float y\nproperty float x\nend_header\n"
                            "9 0 2 1 3 -1 1 3 0 2\n0 0 0\n0 0 2\n0 2 0\n3 0 0\n";
    CHECK(solidOf("strips.ply", ply) == Solid{Point(0), {2, 2, 3}, 2, 8 + std::sqrt(22)});
}

TEST_CASE("a mesh far from the origin keeps its shape", "[mesh files]") {
    const Point far(512'000.123, 100.456, 5'403'000.789);
    GltfWriter gltf = gltfOf(ellTriangles());
    gltf.json["nodes"][0]["translation"] = {far.x, far.y, far.z};
    CHECK(solidOf(gltf) == ellSolid(far));
    CHECK(solidOf("far.obj", asObj(ell(far))) == ellSolid(far));
    CHECK(solidOf("far.stl", asTextStl(ellTriangles(far))) == ellSolid(far));
    for (const char* format : {"ascii", "binary_little_endian"})
        CHECK(solidOf("far.ply", asPly(ell(far), format)) == ellSolid(far));
}

TEST_CASE("a glTF shows its default scene, placed by its nodes", "[mesh files]") {
    GltfWriter gltf = gltfOf(ellTriangles());
    gltf.json.update(R"({"scene": 1, "scenes": [{"nodes": [0]}, {"nodes": [1, 3, 4]}], "nodes": [
        {"mesh": 0}, {"children": [2], "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 100,0,0,1]},
        {"mesh": 0, "translation": [0, 10, 0], "rotation": [0, 0, 0.70710678, 0.70710678], "scale": [2, 2, 2]},
        {"camera": 0, "name": "Camera"}, {"camera": 0, "name": "Camera"}],
        "images": [{"uri": "gone.png"}], "extensionsRequired": ["KHR_texture_basisu", "KHR_materials_unlit"]})"_json);
    CHECK(solidOf(gltf) == Solid{{84, 10, 0}, {100, 28, 14}, 8 * 336, 4 * 334});
    CHECK(solidOf("latin1.gltf", replaced(gltf.asGltf(), "Camera", "Cam\xe9ra")) == solidOf(gltf));
    gltf.json.erase("scene");
    CHECK(solidOf(gltf) == ellSolid());
    gltf.json.erase("scenes");
    CHECK(solidOf(gltf) == Solid{Point(0), {100, 28, 14}, 9 * 336, 5 * 334});
}

TEST_CASE("a mirrored part within another is solid, and no cavity", "[mesh files]") {
    GltfWriter gltf = gltfOf(boxTriangles(Point(-5), Point(5)));
    gltf.addMesh(cube);
    gltf.json["nodes"] = R"([{"mesh": 0, "children": [1]}, {"mesh": 1, "scale": [-1, 1, 1]}])"_json;
    CHECK(solidOf(gltf) == Solid{Point(-5), Point(5), 1008, 624});
}

TEST_CASE("a glTF finds its buffer under any name", "[mesh files]") {
    const GltfWriter gltf = gltfOf(ellTriangles());
    const ScratchFolder folder;
    folder.write("é 100%+.bin", gltf.buffer);
    for (const char* uri : {"%C3%a9%20100%25%2B.bin", "./é 100%+.bin"})
        CHECK(solidAt(folder.write("ell.gltf", gltf.asGltf(uri))) == ellSolid());
    folder.write("cut.bin", gltf.buffer.substr(1));
    CHECK_THROWS_WITH(solidAt(folder.write("a.gltf", gltf.asGltf("cut.bin"))),
                      ContainsSubstring("a.gltf needs") && ContainsSubstring("cut.bin, which is truncated"));
    CHECK_THROWS_WITH(solidAt(folder.write("a.gltf", gltf.asGltf("gone.bin"))),
                      ContainsSubstring("a.gltf needs") && ContainsSubstring("gone.bin: No such file"));
}

TEST_CASE("a glTF's vertices may be quantized, interleaved or sparse", "[mesh files]") {
    GltfWriter gltf = gltfOf(cube);
    const auto addCorners = [&](auto low, auto high, bool normalized) {
        std::vector<decltype(low)> numbers;
        for (const Triangle& triangle : cube)
            for (const Point p : triangle)
                numbers.insert(numbers.end(), {p.x > 0 ? high : low, p.y > 0 ? high : low, p.z > 0 ? high : low, 77});
        primitiveOf(gltf)["attributes"]["POSITION"] = gltf.addAccessor(numbers, 4);
        gltf.json["accessors"].back().update({{"type", "VEC3"}, {"normalized", normalized}});
        gltf.json["bufferViews"].back()["byteStride"] = 4 * sizeof low;
        return solidOf(gltf);
    };
    CHECK(addCorners(std::int8_t{-128}, std::int8_t{127}, true) == Solid{Point(-1), Point(1), 8, 24});
    CHECK(addCorners(std::uint8_t{0}, std::uint8_t{255}, true) == Solid{Point(0), Point(1), 1, 6});
    CHECK(addCorners(std::int16_t{-5}, std::int16_t{5}, false) == Solid{Point(-5), Point(5), 1000, 600});
    CHECK(addCorners(std::uint16_t{0}, std::uint16_t{65535}, true) == Solid{Point(0), Point(1), 1, 6});

    GltfWriter sparse = gltfOf(cube);
    primitiveOf(sparse)["indices"] =
        sparse.addAccessor(std::vector<std::uint8_t>{0, 20, 10, 0, 10, 30, 0, 30, 20, 10, 20, 30}, 1);
    const std::size_t places = sparse.addAccessor(std::vector<std::uint16_t>{10, 20, 30}, 1);
    const std::size_t values = sparse.addAccessor(std::vector<float>{2, 0, 0, 0, 2, 0, 0, 0, 3}, 3);
    Json& positions = sparse.json["accessors"][0];
    positions.erase("bufferView");
    positions["sparse"] = {{"count", 3},
                           {"indices", {{"bufferView", places}, {"componentType", 5123}}},
                           {"values", {{"bufferView", values}}}};
    CHECK(solidOf(sparse) == Solid{Point(0), {2, 2, 3}, 2, 8 + std::sqrt(22)});
}

TEST_CASE("a glTF's strips and fans are faces, and its lines are not", "[mesh files]") {
    GltfWriter gltf;
    gltf.addAccessor(std::vector<float>{0, 0, 0, 0, 2, 0, 2, 0, 0, 2, 2, 0}, 3);
    gltf.addAccessor(std::vector<float>{0, 0, 0, 2, 0, 0, 2, 2, 0, 0, 2, 0, 0, 0, 3, 50, 50, 50}, 3);
    gltf.addAccessor(std::vector<std::uint8_t>{4, 0, 1, 2, 3, 0}, 1);
    gltf.json["meshes"] = R"([{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5},
        {"attributes": {"POSITION": 1}, "indices": 2, "mode": 6}, {"attributes": {"POSITION": 1}, "mode": 1}]}])"_json;
    CHECK(solidOf(gltf) == Solid{Point(0), {2, 2, 3}, 4, 10 + 2 * std::sqrt(13)});
}

TEST_CASE("a glTF's instances each count", "[mesh files]") {
    GltfWriter gltf = gltfOf(cube);
    const Json attributes = {{"TRANSLATION", gltf.addAccessor(std::vector<float>{-10, 0, 0, 10, 0, 0}, 3)},
                             {"SCALE", gltf.addAccessor(std::vector<float>{1, 1, 1, 1, 2, 3}, 3)},
                             {"ROTATION", gltf.addAccessor(std::vector<std::int8_t>{0, 0, 0, 127, 0, 0, 90, 90}, 4)}};
    gltf.json["accessors"].back()["normalized"] = true;
    gltf.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = attributes;
    gltf.json["nodes"][0]["scale"] = {2, 2, 2};
    CHECK(solidOf(gltf) == Solid{{-20, 0, 0}, {20, 4, 12}, 8 * (8 + 48), 4 * (24 + 88)});
}

TEST_CASE("a glTF is posed by its morph weights and its skin", "[mesh files]") {
    GltfWriter gltf = gltfOf(cube);
    const auto cubeAt = [](Point low) { return Solid{low, low + 2.0, 8, 24}; };
    primitiveOf(gltf)["targets"][0]["POSITION"] = gltf.addAccessor(repeated({8.F, 0.F, 0.F}, 36), 3);
    CHECK(solidOf(gltf) == cubeAt({0, 0, 0}));
    gltf.json["meshes"][0]["weights"] = {0.25};
    CHECK(solidOf(gltf) == cubeAt({2, 0, 0}));
    gltf.json["nodes"][0]["weights"] = {0.5};
    CHECK(solidOf(gltf) == cubeAt({4, 0, 0}));

    // A quarter of the weight stays, and the rest is turned about Y and raised. The mesh's own node has no say.
    gltf.json["nodes"] = R"([{"mesh": 0, "skin": 0, "translation": [99, 0, 0]},
        {"translation": [0, 40, 0], "children": [2]}, {"rotation": [0, 1, 0, 0]}, {}])"_json;
    const std::vector<float> inverseBinds{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0,  0, 1,
                                          1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -8, 4, 1};
    gltf.json["skins"][0] = {{"joints", {3, 2}}, {"inverseBindMatrices", gltf.addAccessor(inverseBinds, 16)}};
    const Json influences = {{"JOINTS_0", gltf.addAccessor(repeated<std::uint8_t>({0, 1, 9, 9}, 36), 4)},
                             {"WEIGHTS_0", gltf.addAccessor(repeated({0.25F, 0.25F, 0.F, 0.F}, 36), 4)},
                             {"JOINTS_1", gltf.addAccessor(repeated<std::uint8_t>({0, 0, 0, 1}, 36), 4)},
                             {"WEIGHTS_1", gltf.addAccessor(repeated({0.F, 0.F, 0.F, 0.5F}, 36), 4)}};
    primitiveOf(gltf)["attributes"].update(influences);
    CHECK(solidOf(gltf) == Solid{{-2, 24, -4}, {-1, 26, -3}, 2, 10});
}

TEST_CASE("an FBX stands on its up axis, in its own units", "[mesh files]") {
    const std::string zUp = R"(P: "UpAxis", "int", "Integer", "",2
        P: "FrontAxis", "int", "Integer", "",1
        P: "FrontAxisSign", "int", "Integer", "",-1)";
    const std::string metres = R"(P: "UnitScaleFactor", "double", "Number", "",100)";
    const std::string raised = R"(P: "Lcl Translation", "Lcl Translation", "", "A",1,2,30)";
    CHECK(solidOf("y.fbx", asTextFbx(ell(), metres, raised)) == ellSolid({1, 2, 30}));
    CHECK(solidOf("z.fbx", asTextFbx(ell(), zUp + "\n" + metres, raised)) ==
          Solid{{1, 30, -10}, {10, 37, -2}, 336, 334});
}

TEST_CASE("a mesh that cannot be filled is refused with the cause", "[mesh files]") {
    const std::string points = "v 0 0 0\nv 1 0 1\nv 1 1 2\nv 0 1 1\n";
    const auto changedGltf = [](const char* where, const Json& value) {
        GltfWriter gltf = gltfOf(cube);
        gltf.json[Json::json_pointer(where)] = value;
        return gltf.asGltf();
    };
    std::string miscounted = asBinaryStl(cube);
    miscounted[80] = 5;
    const std::array<std::string, 3> cases[] = {
        {"a.blend", "BLENDER", "is not an .obj"},
        {"a.obj", points, "has no volume: it has no faces"},
        {"a.obj", points + "v nan 0 1\nf 1 2 5\n", "is damaged: it has a point that is not finite"},
        {"a.obj", points + "v 1 x 1\n", "is damaged: line 5 lacks a number"},
        {"a.obj", points + "f 1 2 5\n", "is damaged: a face names a point that is not in the file"},
        {"a.obj", points + "f 0 1 2\n", "is damaged: line 5 names a point"},
        {"a.obj", points + "f 1 2 -5\n", "is damaged: line 5 names a point"},
        {"a.obj", points + "f 1 2 4294967299\n", "is damaged: line 5 names a point"},
        {"a.obj", points + "surf 0 1 0 1 1 2 3 4\n", "has free-form surfaces"},
        {"a.obj", "\xff\xfev", "is UTF-16"},
        {"a.stl", "<html>", "is no STL file"},
        {"a.stl", miscounted, "is damaged: it has 12 triangles, and its header says 5"},
        {"a.stl", replaced(asTextStl(cube), "endloop\n", ""), "is damaged: line 7"},
        {"a.ply", "<html>", "is no PLY file"},
        {"a.ply", asPly({ell().points, {}}, "ascii"), "has no volume: it has no faces"},
        {"a.ply", asPly({ell().points, {{0, 1, 12}}}, "ascii"), "is damaged: a face names a point"},
        {"a.gltf", changedGltf("/extensionsRequired/0", "EXT_unheard_of"), "needs the glTF extension EXT_unheard_of"},
        {"a.gltf", changedGltf("/asset/version", "1.0"), "is not glTF 2"},
        {"a.gltf", changedGltf("/nodes/0/children/0", 0), "is damaged: its nodes form a loop"},
        {"a.gltf", changedGltf("/nodes/0/mesh", 1), R"(is damaged: it refers to one of its "meshes")"},
        {"a.gltf", changedGltf("/nodes/0/scale", "big"), "is damaged: in its JSON"},
        {"a.gltf", changedGltf("/accessors/0/count", 35), "is damaged: a face names a point"},
        {"a.gltf", changedGltf("/accessors/0/count", 37), "is damaged: an accessor reaches past"},
        {"a.fbx", asObj(ell()), "is damaged"},
    };
    for (const auto& [name, bytes, cause] : cases)
        CHECK_THAT(refusalOf(name, bytes), ContainsSubstring(fmt::format("{} {}", name, cause)));
    CHECK_THROWS_WITH(solidAt("gone.obj"), ContainsSubstring("gone.obj: No such file"));
}

TEST_CASE("a mesh past the limit is refused for its header alone", "[mesh files]") {
    const std::string stl = std::string(80, ' ') + bytesOf(std::uint32_t{10'000'001});
    const std::string ply = asPly(ell(), "ascii");
    GltfWriter large = gltfOf(cube), many = gltfOf(cube);
    large.json["accessors"][1]["count"] = 30'000'003;
    many.json["accessors"][2]["count"] = 833'334;
    many.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["SCALE"] = 2;
    for (const MeshFile& file : {MeshFile{"a.stl", stl},
                                 {"a.ply", replaced(ply, "face 8", "face 10000001")},
                                 {"large.gltf", large.asGltf("gone.bin")},
                                 {"many.gltf", many.asGltf("gone.bin")}})
        CHECK(refusalOf(file.name, file.bytes) == file.name + " is past the limit of 10 million triangles");
    CHECK(refusalOf("a.ply", replaced(ply, "vertex 12", "vertex 30000001")) ==
          "a.ply is past the limit of 30 million points");
}

TEST_CASE("reading and repairing a mesh report steady progress, and stop when cancelled", "[mesh files]") {
    const auto checkSteady = [](const auto& work) {
        std::vector<double> seen{0};
        work([&](double fraction) { seen.push_back(fraction); });
        seen.push_back(1);
        const auto stumbles = [](double before, double after) { return after < before || after > before + 0.25; };
        CHECK(std::adjacent_find(seen.begin(), seen.end(), stumbles) == seen.end());
        CHECK_THROWS_AS(work([](double fraction) {
                            if (fraction > 0.5)
                                throw Cancelled();
                        }),
                        Cancelled);
    };
    const Triangles ring = ringTriangles(20, 5, 160);
    Polyhedron loose;
    for (const Triangle& triangle : ring) {
        const auto first = static_cast<std::uint32_t>(loose.points.size());
        loose.points.insert(loose.points.end(), triangle.begin(), triangle.end());
        loose.faces.push_back({first, first + 1, first + 2});
    }
    const ScratchFolder folder;
    for (const auto& [reader, path] :
         {std::pair{&mesh_files::readObj, folder.write("ring.obj", asObj(ring))},
          {&mesh_files::readStl, folder.write("ring.stl", asBinaryStl(ring))},
          {&mesh_files::readPly, folder.write("ring.ply", asPly(loose, "binary_little_endian"))},
          {&mesh_files::readGltf, folder.write("ring.glb", gltfOf(ring).asGlb())}}) {
        INFO(path);
        checkSteady(std::bind_front(reader, path));
    }
    const Mesh mesh = readMesh(folder / "ring.stl", ignoreProgress);
    checkSteady([&](const Progress& progress) {
        Mesh copy = mesh;
        repairMesh(copy, progress);
    });
    CHECK_THROWS_AS(readMesh(folder / "ring.obj", [](double) { throw Cancelled(); }), Cancelled);
}

TEST_CASE("mesh files from other programs give the right solids", "[mesh files][.outside]") {
    const auto inputs = sharedFolder() / "inputs";
    for (const auto& entry : std::filesystem::directory_iterator(inputs))
        if (entry.path().filename().string().starts_with("ell")) {
            INFO(entry.path());
            CHECK(solidAt(entry) == Solid{{-30, -25, -12}, {30, 30, 20}, 76'800, 12'160});
        }
    CHECK(solidAt(inputs / "two-cubes-one-indented.obj") == Solid{{-30, -14, -14}, {30, 14, 14}, 43'904, 9408});
    CHECK(solidAt(inputs / "three-instances.gltf") == Solid{{-44, -42, -12}, {44, 44, 12}, 41'472, 10'368});
    CHECK(solidAt(inputs / "posed-cube.gltf") == Solid{{-12, 18, -12}, {12, 42, 12}, 13'824, 3456});
    for (const char* ball : {"ball-quantized.glb", "ball-meshopt.glb"})
        CHECK(std::cbrt(solidAt(inputs / ball).volume * 0.75 / std::numbers::pi) == Approx(40).margin(0.6));
    CHECK_THROWS_WITH(solidAt(inputs / "cut-short.stl"), ContainsSubstring("cut-short.stl is truncated"));
}
