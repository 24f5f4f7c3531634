#include "packing/exports/point_exports.hpp"
#include "packing/exports/prototypes.hpp"
#include "packing/files/bytes.hpp"
#include "packing/files/records.hpp"

#include <fmt/core.h>

namespace orbfill {
namespace {

using AppendElement = std::function<void(std::string&, std::size_t)>;

template <class... Numbers>
void appendTuple(std::string& text, Numbers... numbers) {
    appendNumbers(text += '(', ',', numbers...);
    text += ')';
}

void appendTuple(std::string& text, glm::vec3 values) {
    appendTuple(text, values.x, values.y, values.z);
}

struct UsdArray {
    std::string_view declaration;
    std::string_view interpolation;
    AppendElement append;
};

void writeArray(AtomicFile& file, const UsdArray& array, std::size_t count, const Progress& progress) {
    constexpr std::size_t elementBytes = 32;
    file.write(fmt::format("    {} = [", array.declaration));
    writeRecords(file, count, elementBytes, progress,
                 [&](std::string& text, std::size_t index) { array.append(text += index == 0 ? "\n" : ",\n", index); });
    file.write(array.interpolation.empty()
                   ? "]\n"
                   : fmt::format("] (\n        interpolation = \"{}\"\n    )\n", array.interpolation));
}

void writePrototype(AtomicFile& file, const Prototype& mesh, const Progress& progress) {
    const auto corners = [](const std::vector<glm::uvec3>& of) {
        return [&of](std::string& text, std::size_t index) {
            appendNumbers(text, ',', of[index].x, of[index].y, of[index].z);
        };
    };
    const auto vectors = [](const std::vector<glm::vec3>& of) {
        return [&of](std::string& text, std::size_t index) { appendTuple(text, of[index]); };
    };
    file.write(fmt::format("  def Mesh \"{}\"\n  {{\n    uniform token subdivisionScheme = \"none\"\n"
                           "    float3[] extent = [(-1,-1,-1), (1,1,1)]\n",
                           mesh.name));
    const std::size_t faces = mesh.triangles.size();
    writeArray(file, {"point3f[] points", {}, vectors(mesh.points)}, mesh.points.size(), progress);
    writeArray(file, {"int[] faceVertexCounts", {}, [](std::string& text, std::size_t) { text += '3'; }}, faces,
               progress);
    writeArray(file, {"int[] faceVertexIndices", {}, corners(mesh.triangles)}, faces, progress);
    writeArray(file,
               {"normal3f[] normals", "faceVarying",
                [&](std::string& text, std::size_t corner) {
                    appendTuple(text, mesh.normals[mesh.cornerNormals[corner / 3][static_cast<int>(corner % 3)]]);
                }},
               3 * faces, progress);
    file.write("  }\n");
}

/// `orientations` has half precision, so readers that know `orientationsf` get that too.
std::vector<UsdArray> arraysOfInstances(const ColouredSpheres& spheres, const Prototypes& prototypes) {
    const auto turn = [&](std::string& text, std::size_t index) {
        const glm::vec4 q = spheres.poseAt(index).turn;
        appendTuple(text, q.w, q.x, q.y, q.z);
    };
    return {{"point3f[] positions",
             {},
             [&](std::string& text, std::size_t index) { appendTuple(text, spheres[index].centre); }},
            {"float3[] scales",
             {},
             [&](std::string& text, std::size_t index) { appendTuple(text, glm::vec3(spheres[index].radius)); }},
            {"quath[] orientations", {}, turn},
            {"quatf[] orientationsf", {}, turn},
            {"int[] protoIndices", {}, [&](std::string& text, std::size_t index) {
                 appendNumbers(text, ',', prototypes.numberAt(index));
             }}};
}

std::vector<UsdArray> arraysOfPoints(const ColouredSpheres& spheres) {
    return {{"point3f[] points",
             {},
             [&](std::string& text, std::size_t index) { appendTuple(text, spheres[index].centre); }},
            {"float[] widths", "vertex",
             [&](std::string& text, std::size_t index) { appendNumbers(text, ',', 2 * spheres[index].radius); }}};
}

} // namespace

void writeUsd(AtomicFile& file, const ColouredSpheres& spheres, const Progress& progress) {
    const bool hasPieces = spheres.packing.hasPieces();
    std::string header = fmt::format(R"(#usda 1.0
(
    defaultPrim = "{1}"
    metersPerUnit = 1
    upAxis = "Y"
)

def {0} "{1}"
{{
    float3[] extent = [)",
                                     hasPieces ? "PointInstancer" : "Points", hasPieces ? "Pieces" : "Spheres");
    const Box bounds = spheres.bounds();
    appendTuple(header, bounds.low);
    appendTuple(header += ", ", bounds.high);
    file.write(header + "]\n");

    const Prototypes prototypes(spheres.packing, instancedDetail);
    std::vector<UsdArray> arrays = hasPieces ? arraysOfInstances(spheres, prototypes) : arraysOfPoints(spheres);
    arrays.push_back({"color3f[] primvars:displayColor", "vertex", [&](std::string& text, std::size_t index) {
                          appendTuple(text, toLinear(spheres.colours[index]));
                      }});
    arrays.push_back({"int64[] ids", {}, [&](std::string& text, std::size_t index) {
                          appendNumbers(text, ',', spheres.packing.spheres[index].seed);
                      }});
    if (spheres.layered)
        arrays.push_back({"int[] primvars:layer", "vertex", [&](std::string& text, std::size_t index) {
                              appendNumbers(text, ',', spheres.packing.spheres[index].layer);
                          }});
    for (std::size_t written = 0; const UsdArray& array : arrays)
        writeArray(file, array, spheres.size(), stepOf(progress, written++, arrays.size()));

    if (hasPieces) {
        const auto pathOf = [&](std::string& text, std::size_t index) {
            text += fmt::format("</Pieces/Prototypes/{}>", prototypes.all[index].name);
        };
        writeArray(file, {"rel prototypes", {}, pathOf}, prototypes.all.size(), partOf(progress, 1, 1));
        file.write("\n def Scope \"Prototypes\"\n {\n");
        for (const Prototype& prototype : prototypes.all)
            writePrototype(file, prototype, partOf(progress, 1, 1));
        file.write(" }\n");
    }
    file.write("}\n");
}

} // namespace orbfill
