#include "tests/support/mesh_files.hpp"

#include "packing/files/bytes.hpp"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <fmt/ranges.h>
#include <meshoptimizer.h>

#include <numeric>
#include <span>

namespace orbfill::test {
namespace {

using Json = nlohmann::json;

std::vector<float> coordinatesOf(const Triangles& triangles) {
    std::vector<float> coordinates;
    for (const Triangle& triangle : triangles)
        for (const glm::vec3 point : triangle)
            coordinates.insert(coordinates.end(), {point.x, point.y, point.z});
    return coordinates;
}

std::vector<std::uint32_t> countTo(std::size_t count) {
    std::vector<std::uint32_t> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

std::string asBase64(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t start = 0; start < 8 * bytes.size(); start += 6) {
        std::size_t digit = 0;
        for (std::size_t bit = start; bit < start + 6; ++bit)
            digit = 2 * digit + (bit / 8 < bytes.size() ? bytes[bit / 8] >> (7 - bit % 8) & 1 : 0);
        text += digits[digit];
    }
    return text + std::string(-text.size() % 4, '=');
}

/// A shape as FBX lists it. The last corner of each face has its bits flipped.
struct FbxArrays {
    std::vector<double> coordinates;
    std::vector<std::int32_t> corners;

    explicit FbxArrays(const Polyhedron& shape) {
        for (const glm::dvec3 point : shape.points)
            coordinates.insert(coordinates.end(), {point.x, point.y, point.z});
        for (const auto& face : shape.faces) {
            corners.insert(corners.end(), face.begin(), face.end());
            corners.back() = ~corners.back();
        }
    }
};

struct FbxNode {
    std::string name;
    std::vector<std::string> properties;
    std::vector<FbxNode> children;
};

/// Ends the list with an empty record.
void appendFbxNodes(std::string& bytes, const std::vector<FbxNode>& nodes) {
    for (const FbxNode& node : nodes) {
        const std::size_t start = bytes.size();
        const std::string properties = fmt::format("{}", fmt::join(node.properties, ""));
        appendBytes(bytes, 0U, static_cast<std::uint32_t>(node.properties.size()),
                    static_cast<std::uint32_t>(properties.size()), static_cast<std::uint8_t>(node.name.size()));
        bytes += node.name + properties;
        if (!node.children.empty())
            appendFbxNodes(bytes, node.children);
        const auto end = static_cast<std::uint32_t>(bytes.size());
        std::memcpy(&bytes[start], &end, sizeof end);
    }
    bytes.append(13, '\0');
}

std::string asBinaryFbx(const Polyhedron& shape) {
    using namespace std::string_literals;
    const auto id = [&](std::int64_t number) { return bytesOf('L', number); };
    const auto text = [&](const std::string& s) { return bytesOf('S', static_cast<std::uint32_t>(s.size())) + s; };
    const auto array = [&](char type, const auto& numbers) {
        const auto length = static_cast<std::uint32_t>(std::span(numbers).size_bytes());
        return bytesOf(type, static_cast<std::uint32_t>(numbers.size()), 0U, length)
            .append(reinterpret_cast<const char*>(numbers.data()), length);
    };
    const FbxArrays arrays(shape);
    const FbxNode geometry{
        "Geometry",
        {id(1), text("part\0\1Geometry"s), text("Mesh")},
        {{"Vertices", {array('d', arrays.coordinates)}}, {"PolygonVertexIndex", {array('i', arrays.corners)}}}};
    const FbxNode model{"Model", {id(2), text("part\0\1Model"s), text("Mesh")}, {{"Version", {bytesOf('I', 232)}}}};
    std::string bytes = "Kaydara FBX Binary  \0\x1a\0"s + bytesOf(7400);
    appendFbxNodes(bytes,
                   {{"FBXHeaderExtension", {}, {{"FBXVersion", {bytesOf('I', 7400)}}}},
                    {"Objects", {}, {geometry, model}},
                    {"Connections", {}, {{"C", {text("OO"), id(2), id(0)}}, {"C", {text("OO"), id(1), id(2)}}}}});
    return bytes;
}

} // namespace

Polyhedron prism(const std::vector<glm::dvec3>& outline, double depth) {
    const auto count = static_cast<std::uint32_t>(outline.size());
    Polyhedron shape{{}, {{}, {}}};
    for (const double z : {0.0, depth})
        for (const glm::dvec3 corner : outline)
            shape.points.emplace_back(corner.x, corner.y, z);
    for (std::uint32_t at = 0; at < count; ++at) {
        const std::uint32_t next = (at + 1) % count;
        shape.faces[0].push_back((count - at) % count);
        shape.faces[1].push_back(count + at);
        shape.faces.push_back({at, next, count + next, count + at});
    }
    return shape;
}

Polyhedron ell(glm::dvec3 shift) {
    Polyhedron shape = prism({{9, 0, 0}, {9, 4, 0}, {3, 4, 0}, {3, 8, 0}, {0, 8, 0}, {0, 0, 0}}, 7);
    for (glm::dvec3& point : shape.points)
        point += shift;
    return shape;
}

Triangles ellTriangles(glm::dvec3 shift) {
    const Polyhedron shape = ell(shift);
    Triangles triangles;
    for (std::vector<std::uint32_t> face : shape.faces) {
        // The inner corner sees all of the L.
        const auto hub = std::find_if(face.begin(), face.end(), [](std::uint32_t point) { return point % 6 == 2; });
        std::rotate(face.begin(), hub, face.end());
        for (std::size_t last = 2; last < face.size(); ++last)
            triangles.push_back({shape.points[face[0]], shape.points[face[last - 1]], shape.points[face[last]]});
    }
    return triangles;
}

std::string asObj(const Polyhedron& shape) {
    std::string text;
    for (const glm::dvec3 point : shape.points)
        text += fmt::format("v {} {} {}\n", point.x, point.y, point.z);
    for (const auto& face : shape.faces) {
        text += "f";
        for (const std::uint32_t corner : face)
            text += fmt::format(" {}", corner + 1);
        text += "\n";
    }
    return text;
}

std::string asTextStl(const Triangles& triangles) {
    std::string text = "solid part\n";
    for (const Triangle& triangle : triangles) {
        text += "facet normal 0 0 0\nouter loop\n";
        for (const glm::dvec3 point : triangle)
            text += fmt::format("vertex {:.15e} {:.15e} {:.15e}\n", point.x, point.y, point.z);
        text += "endloop\nendfacet\n";
    }
    return text + "endsolid part\n";
}

std::string asBinaryStl(const Triangles& triangles) {
    std::string bytes = fmt::format("{:80}", "solid, although it is binary");
    appendBytes(bytes, static_cast<std::uint32_t>(triangles.size()));
    for (const Triangle& t : triangles)
        appendBytes(bytes, glm::vec3(0), glm::vec3(t[0]), glm::vec3(t[1]), glm::vec3(t[2]), std::uint16_t{0});
    return bytes;
}

std::string asPly(const Polyhedron& shape, std::string_view format) {
    std::string bytes = fmt::format("ply\nformat {} 1.0\ncomment ends at end_header\nelement vertex {}\n"
                                    "property uchar red\nproperty double x\nproperty double y\nproperty float64 z\n"
                                    "element face {}\nproperty list ushort int vertex_indices\n"
                                    "property list uchar float texcoord\nelement edge 1\nproperty short crease\n"
                                    "end_header\n",
                                    format, shape.points.size(), shape.faces.size());
    const auto put = [&](auto number) {
        if (format == "ascii")
            bytes += fmt::format("{} ", +number);
        else
            appendBytes(bytes, number);
        if (format == "binary_big_endian")
            std::reverse(bytes.end() - sizeof number, bytes.end());
    };
    const auto endRecord = [&](auto... numbers) {
        (put(numbers), ...);
        if (format == "ascii")
            bytes.back() = '\n';
    };
    for (const glm::dvec3 point : shape.points)
        endRecord(std::uint8_t{'\n'}, point.x, point.y, point.z);
    for (const auto& face : shape.faces) {
        put(static_cast<std::uint16_t>(face.size()));
        std::for_each(face.begin(), face.end(), put);
        endRecord(std::uint8_t{2}, 0.25F, 0.5F);
    }
    endRecord(std::int16_t{1});
    return bytes;
}

std::string asTextFbx(const Polyhedron& shape, std::string_view settings, std::string_view transform) {
    const auto [coordinates, corners] = FbxArrays(shape);
    return fmt::format(R"(; FBX 7.4.0 project file
FBXHeaderExtension: {{
FBXVersion: 7400
}}
GlobalSettings: {{
Properties70: {{
{}
}}
}}
Objects: {{
Geometry: 1, "Geometry::part", "Mesh" {{
Vertices: *{} {{
a: {}
}}
PolygonVertexIndex: *{} {{
a: {}
}}
}}
Model: 2, "Model::part", "Mesh" {{
Version: 232
Properties70: {{
{}
}}
}}
}}
Connections: {{
C: "OO",2,0
C: "OO",1,2
}}
)",
                       settings, coordinates.size(), fmt::join(coordinates, ","), corners.size(),
                       fmt::join(corners, ","), transform);
}

std::size_t GltfWriter::addView(std::string_view bytes) {
    json["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}});
    buffer.append(bytes).append(-bytes.size() % 4, '\0');
    return json["bufferViews"].size() - 1;
}

std::size_t GltfWriter::addAccessor(std::string_view bytes, int componentType, std::size_t count, std::size_t width) {
    const std::size_t view = addView(bytes);
    const std::string type = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : fmt::format("VEC{}", width);
    json["accessors"].push_back(
        {{"bufferView", view}, {"componentType", componentType}, {"count", count}, {"type", type}});
    return json["accessors"].size() - 1;
}

Json& GltfWriter::addMesh(const Triangles& triangles) {
    Json primitive;
    primitive["attributes"]["POSITION"] = addAccessor(coordinatesOf(triangles), 3);
    primitive["indices"] = addAccessor(countTo(3 * triangles.size()), 1);
    Json& meshes = json["meshes"];
    return meshes[meshes.size()]["primitives"][0] = primitive;
}

Json& GltfWriter::addDracoMesh(const Triangles& triangles) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(static_cast<int>(triangles.size()));
    const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    const std::vector<float> coordinates = coordinatesOf(triangles);
    for (std::size_t at = 0; at < coordinates.size(); at += 9)
        builder.SetAttributeValuesForFace(positions, draco::FaceIndex(at / 9), &coordinates[at], &coordinates[at + 3],
                                          &coordinates[at + 6]);
    draco::EncoderBuffer encoded;
    if (const draco::Status status = draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &encoded); !status.ok())
        throw std::logic_error(status.error_msg());

    const std::size_t view = addView({encoded.data(), encoded.size()});
    Json& primitive = addMesh(triangles);
    for (const std::size_t accessor : {primitive["indices"], primitive["attributes"]["POSITION"]})
        json["accessors"][accessor].erase("bufferView");
    primitive["extensions"]["KHR_draco_mesh_compression"] = {{"bufferView", view},
                                                             {"attributes", {{"POSITION", positions}}}};
    json["extensionsRequired"].push_back("KHR_draco_mesh_compression");
    return primitive;
}

Json& GltfWriter::addMeshoptMesh(const Triangles& triangles) {
    const std::size_t count = 3 * triangles.size();
    std::vector<unsigned char> packed(meshopt_encodeVertexBufferBound(count, 12) +
                                      meshopt_encodeIndexBufferBound(count, count));
    const auto compress = [&](std::size_t accessor, std::size_t length, Json how) {
        const std::size_t source = addView({reinterpret_cast<const char*>(packed.data()), length});
        how.update(json["bufferViews"][source]);
        how["count"] = count;
        Json& view = json["bufferViews"][json["accessors"][accessor]["bufferView"].get<std::size_t>()];
        view["buffer"] = 1;
        view["extensions"]["EXT_meshopt_compression"] = how;
    };
    Json& primitive = addMesh(triangles);
    std::vector<std::uint32_t> filtered(3 * count);
    const std::vector<float> coordinates = coordinatesOf(triangles);
    for (std::size_t at = 0; at < filtered.size(); ++at) // an exponent of -8 over a mantissa of 24 bits
        filtered[at] = 0xf8000000 | (static_cast<std::int32_t>(coordinates[at] * 256) & 0xffffff);
    compress(primitive["attributes"]["POSITION"],
             meshopt_encodeVertexBuffer(packed.data(), packed.size(), filtered.data(), count, 12),
             {{"mode", "ATTRIBUTES"}, {"filter", "EXPONENTIAL"}, {"byteStride", 12}});
    compress(primitive["indices"],
             meshopt_encodeIndexBuffer(packed.data(), packed.size(), countTo(count).data(), count),
             {{"mode", "TRIANGLES"}, {"byteStride", 4}});
    json["buffers"][1] = R"({"byteLength": 99999, "extensions": {"EXT_meshopt_compression": {"fallback": true}}})"_json;
    json["extensionsRequired"].push_back("EXT_meshopt_compression");
    return primitive;
}

Json GltfWriter::withBuffer() const {
    Json whole = json;
    whole["buffers"][0]["byteLength"] = buffer.size();
    return whole;
}

std::string GltfWriter::asGlb() const {
    std::string text = withBuffer().dump();
    text.append(-text.size() % 4, ' ');
    const auto chunk = [](std::string_view type, const std::string& content) {
        return bytesOf(static_cast<std::uint32_t>(content.size())).append(type).append(4 - type.size(), '\0') + content;
    };
    const std::string chunks = chunk("JSON", text) + chunk("BIN", buffer);
    return "glTF" + bytesOf(std::uint32_t{2}, static_cast<std::uint32_t>(12 + chunks.size())) + chunks;
}

std::string GltfWriter::asGltf(const std::string& uri) const {
    Json whole = withBuffer();
    whole["buffers"][0]["uri"] = uri.empty() ? "data:application/octet-stream;base64," + asBase64(buffer) : uri;
    return whole.dump(1);
}

std::vector<MeshFile> ellFiles() {
    GltfWriter plain, draco, meshopt;
    plain.addMesh(ellTriangles());
    draco.addDracoMesh(ellTriangles());
    meshopt.addMeshoptMesh(ellTriangles());
    return {{"text.obj", asObj(ell())},
            {"text.stl", asTextStl(ellTriangles())},
            {"binary.stl", asBinaryStl(ellTriangles())},
            {"text.ply", asPly(ell(), "ascii")},
            {"little.ply", asPly(ell(), "binary_little_endian")},
            {"big.ply", asPly(ell(), "binary_big_endian")},
            {"text.gltf", plain.asGltf()},
            {"binary.glb", plain.asGlb()},
            {"draco.glb", draco.asGlb()},
            {"meshopt.glb", meshopt.asGlb()},
            {"text.fbx", asTextFbx(ell())},
            {"binary.fbx", asBinaryFbx(ell())}};
}

} // namespace orbfill::test
