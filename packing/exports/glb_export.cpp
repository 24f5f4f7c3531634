#include "packing/exports/point_exports.hpp"

#include "packing/base/error.hpp"
#include "packing/exports/prototypes.hpp"
#include "packing/files/bytes.hpp"
#include "packing/files/records.hpp"

#include <nlohmann/json.hpp>

namespace orbfill {
namespace {

using Json = nlohmann::ordered_json;

/// Lays arrays out one after another in a glTF buffer, and writes them once the whole is described.
class GltfArrays {
public:
    enum class Use { Instances = 0, Vertices = 34962, Corners = 34963 };

    /// Returns the accessor's number. A triangle's corners count as one value.
    template <class ValueOf>
    std::size_t add(std::size_t count, Use use, ValueOf valueOf) {
        using Value = decltype(valueOf(0));
        constexpr int unsignedInt = 5125;
        constexpr int floating = 5126;
        const bool areCorners = use == Use::Corners;
        accessors.push_back({{"bufferView", views.size()},
                             {"componentType", areCorners ? unsignedInt : floating},
                             {"type", areCorners ? "SCALAR" : fmt::format("VEC{}", Value::length())},
                             {"count", areCorners ? 3 * count : count}});
        views.push_back({{"buffer", 0}, {"byteOffset", bytes}, {"byteLength", count * sizeof(Value)}});
        if (use != Use::Instances)
            views.back()["target"] = static_cast<int>(use);
        bytes += count * sizeof(Value);
        writers_.emplace_back([=](AtomicFile& file, const Progress& progress) {
            writeRecords(file, count, sizeof(Value), progress,
                         [&](std::string& out, std::size_t index) { appendBytes(out, valueOf(index)); });
        });
        return accessors.size() - 1;
    }

    void write(AtomicFile& file, const Progress& progress) const {
        for (std::size_t written = 0; const auto& writer : writers_)
            writer(file, stepOf(progress, written++, writers_.size()));
    }

    Json accessors = Json::array();
    Json views = Json::array();
    std::uint64_t bytes = 0;

private:
    std::vector<std::function<void(AtomicFile&, const Progress&)>> writers_;
};

/// A vertex has one normal, so there is one for each.
Json describeMesh(const Prototype& mesh, GltfArrays& arrays) {
    using Use = GltfArrays::Use;
    std::vector<glm::vec3> vertices(mesh.normals.size());
    Box box = emptyBox;
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle)
        for (int corner = 0; corner < 3; ++corner)
            include(box,
                    vertices[mesh.cornerNormals[triangle][corner]] = mesh.points[mesh.triangles[triangle][corner]]);
    const std::size_t positions =
        arrays.add(vertices.size(), Use::Vertices, [vertices](std::size_t at) { return vertices[at]; });
    arrays.accessors.back().update(
        {{"min", {box.low.x, box.low.y, box.low.z}}, {"max", {box.high.x, box.high.y, box.high.z}}});
    const std::size_t normals =
        arrays.add(vertices.size(), Use::Vertices, [&](std::size_t at) { return mesh.normals[at]; });
    const std::size_t corners =
        arrays.add(mesh.triangles.size(), Use::Corners, [&](std::size_t at) { return mesh.cornerNormals[at]; });
    const Json primitive{
        {"attributes", {{"POSITION", positions}, {"NORMAL", normals}}}, {"indices", corners}, {"material", 0}};
    return {{"name", mesh.name}, {"primitives", Json::array({primitive})}};
}

Json describeInstances(const ColouredSpheres& spheres, std::span<const std::uint32_t> chosen, GltfArrays& arrays) {
    const auto add = [&](auto valueOf) {
        return arrays.add(chosen.size(), GltfArrays::Use::Instances,
                          [=](std::size_t at) { return valueOf(chosen[at]); });
    };
    Json attributes{{"TRANSLATION", add([&](std::size_t index) { return spheres[index].centre; })},
                    {"SCALE", add([&](std::size_t index) { return glm::vec3(spheres[index].radius); })},
                    {"_COLOR_0", add([&](std::size_t index) { return toLinear(spheres.colours[index]); })}};
    if (spheres.poseAt(chosen.front()).isPiece())
        attributes["ROTATION"] = add([&](std::size_t index) { return spheres.poseAt(index).turn; });
    return {{"EXT_mesh_gpu_instancing", {{"attributes", attributes}}}};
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
    const Prototypes prototypes(spheres.packing, instancedDetail);
    std::vector<std::vector<std::uint32_t>> instances(prototypes.all.size());
    for (std::uint32_t index = 0; index < spheres.size(); ++index)
        instances[prototypes.numberAt(index)].push_back(index);

    Json gltf{{"asset", {{"version", "2.0"}, {"generator", "Orbfill"}}},
              {"scene", 0},
              {"scenes", Json::array({Json::object()})}};
    GltfArrays arrays;
    for (std::size_t number = 0; number < instances.size(); ++number) {
        if (instances[number].empty())
            continue;
        const Prototype& mesh = prototypes.all[number];
        const std::size_t node = gltf["meshes"].size();
        gltf["meshes"].push_back(describeMesh(mesh, arrays));
        gltf["nodes"].push_back({{"name", number < spheres.packing.pieces.size() ? mesh.name : "Spheres"},
                                 {"mesh", node},
                                 {"extensions", describeInstances(spheres, instances[number], arrays)}});
        gltf["scenes"][0]["nodes"].push_back(node);
    }
    if (arrays.bytes > 0) {
        gltf["extensionsUsed"] = Json::array({"EXT_mesh_gpu_instancing"});
        gltf["extensionsRequired"] = Json::array({"EXT_mesh_gpu_instancing"});
        gltf["materials"] = Json::parse(
            R"([{"name": "Spheres", "pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.4}}])");
        gltf["accessors"] = arrays.accessors;
        gltf["bufferViews"] = arrays.views;
        gltf["buffers"][0]["byteLength"] = arrays.bytes;
    }
    file.write(container(gltf.dump(), arrays.bytes));
    arrays.write(file, progress);
}

} // namespace orbfill
