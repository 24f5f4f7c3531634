#include "packing/exports/point_exports.hpp"

#include "packing/base/error.hpp"
#include "packing/exports/icosphere.hpp"
#include "packing/files/bytes.hpp"
#include "packing/files/records.hpp"

namespace orbfill {
namespace {

constexpr int meshDetail = 2;
constexpr int instanceArrays = 3;

constexpr std::string_view emptyScene =
    R"({"asset": {"version": "2.0", "generator": "Orbfill"}, "scene": 0, "scenes": [{}]})";

/// The buffer holds the unit sphere's vertices, which are also its normals, its triangles, and then the arrays of the
/// instances one after the other.
std::string describe(const Icosphere& mesh, std::size_t spheres) {
    const std::size_t vertexBytes = mesh.vertices.size() * sizeof(glm::vec3);
    const std::size_t indexBytes = mesh.triangles.size() * sizeof(glm::uvec3);
    const std::size_t arrayBytes = spheres * sizeof(glm::vec3);
    const std::size_t firstArray = vertexBytes + indexBytes;
    Box box = emptyBox;
    for (const glm::vec3 vertex : mesh.vertices)
        include(box, vertex);
    return fmt::format(R"({{
"asset": {{"version": "2.0", "generator": "Orbfill"}},
"extensionsUsed": ["EXT_mesh_gpu_instancing"],
"extensionsRequired": ["EXT_mesh_gpu_instancing"],
"scene": 0,
"scenes": [{{"nodes": [0]}}],
"nodes": [{{"name": "Spheres", "mesh": 0, "extensions": {{"EXT_mesh_gpu_instancing":
  {{"attributes": {{"TRANSLATION": 3, "SCALE": 4, "_COLOR_0": 5}}}}}}}}],
"meshes": [{{"name": "Sphere", "primitives": [{{"attributes": {{"POSITION": 0, "NORMAL": 1}}, "indices": 2, "material": 0}}]}}],
"materials": [{{"name": "Spheres", "pbrMetallicRoughness": {{"metallicFactor": 0, "roughnessFactor": 0.4}}}}],
"accessors": [
  {{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": {0},
   "min": [{10}, {11}, {12}], "max": [{13}, {14}, {15}]}},
  {{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": {0}}},
  {{"bufferView": 1, "componentType": 5125, "type": "SCALAR", "count": {1}}},
  {{"bufferView": 2, "componentType": 5126, "type": "VEC3", "count": {2}}},
  {{"bufferView": 3, "componentType": 5126, "type": "VEC3", "count": {2}}},
  {{"bufferView": 4, "componentType": 5126, "type": "VEC3", "count": {2}}}],
"bufferViews": [
  {{"buffer": 0, "byteLength": {3}, "byteStride": 12, "target": 34962}},
  {{"buffer": 0, "byteOffset": {3}, "byteLength": {4}, "target": 34963}},
  {{"buffer": 0, "byteOffset": {6}, "byteLength": {5}}},
  {{"buffer": 0, "byteOffset": {7}, "byteLength": {5}}},
  {{"buffer": 0, "byteOffset": {8}, "byteLength": {5}}}],
"buffers": [{{"byteLength": {9}}}]}})",
                       mesh.vertices.size(), 3 * mesh.triangles.size(), spheres, vertexBytes, indexBytes, arrayBytes,
                       firstArray, firstArray + arrayBytes, firstArray + 2 * arrayBytes, firstArray + 3 * arrayBytes,
                       box.low.x, box.low.y, box.low.z, box.high.x, box.high.y, box.high.z);
}

/// All of the file before its binary data, if it has any.
std::string container(std::string json, std::uint64_t dataBytes) {
    constexpr std::uint32_t version = 2;
    constexpr std::uint64_t headerBytes = 12;
    json.resize((json.size() + 3) / 4 * 4, ' ');
    std::string chunks = bytesOf(static_cast<std::uint32_t>(json.size())) + "JSON" + json;
    if (dataBytes > 0)
        appendBytes(chunks, static_cast<std::uint32_t>(dataBytes), "BIN");
    const std::uint64_t fileBytes = headerBytes + chunks.size() + dataBytes;
    if (fileBytes > UINT32_MAX)
        throw Error("a GLB file holds at most 4 GiB, and these spheres would take {} MiB; export PLY", fileBytes >> 20);
    return "glTF" + bytesOf(version, static_cast<std::uint32_t>(fileBytes)) + chunks;
}

} // namespace

void writeGlb(AtomicFile& file, const ColouredSpheres& spheres, const Progress& progress) {
    if (spheres.size() == 0) {
        file.write(container(std::string(emptyScene), 0));
        return;
    }
    const Icosphere mesh(meshDetail);
    std::string meshBytes;
    for (const glm::vec3 vertex : mesh.vertices)
        appendBytes(meshBytes, vertex);
    for (const glm::uvec3 triangle : mesh.triangles)
        appendBytes(meshBytes, triangle);
    const std::uint64_t dataBytes = meshBytes.size() + spheres.size() * instanceArrays * sizeof(glm::vec3);
    file.write(container(describe(mesh, spheres.size()), dataBytes) + meshBytes);

    std::size_t written = 0;
    const auto writeArray = [&](const auto& valueOf) {
        writeRecords(file, spheres.size(), sizeof(glm::vec3), stepOf(progress, written++, instanceArrays),
                     [&](std::string& bytes, std::size_t index) { appendBytes(bytes, valueOf(index)); });
    };
    writeArray([&](std::size_t index) { return spheres[index].centre; });
    writeArray([&](std::size_t index) { return glm::vec3(spheres[index].radius); });
    writeArray([&](std::size_t index) { return toLinear(spheres.colours[index]); });
}

} // namespace orbfill
