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

void writeElements(AtomicFile& file, const UsdArray& array, std::size_t count, const Progress& progress) {
    constexpr std::size_t elementBytes = 32;
    file.write("[");
    writeRecords(file, count, elementBytes, progress,
                 [&](std::string& text, std::size_t index) { array.append(text += index == 0 ? "\n" : ",\n", index); });
    file.write("]");
}

std::string metadataOf(const UsdArray& array) {
    return array.interpolation.empty() ? ""
                                       : fmt::format(" (\n        interpolation = \"{}\"\n    )", array.interpolation);
}

void writeArray(AtomicFile& file, const UsdArray& array, std::size_t count, const Progress& progress) {
    file.write(fmt::format("    {} = ", array.declaration));
    writeElements(file, array, count, progress);
    file.write(metadataOf(array) + "\n");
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

/// The first is the extent, which has two elements; the others have one for each sphere.
std::vector<UsdArray> arraysOf(const ColouredSpheres& spheres, const Prototypes& prototypes) {
    std::vector<UsdArray> arrays =
        spheres.packing.hasPieces() ? arraysOfInstances(spheres, prototypes) : arraysOfPoints(spheres);
    arrays.insert(arrays.begin(), {"float3[] extent", {}, [&](std::string& text, std::size_t corner) {
                                       appendTuple(text, corner == 0 ? spheres.bounds().low : spheres.bounds().high);
                                   }});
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
    return arrays;
}

std::size_t lengthOfArray(std::size_t array, const ColouredSpheres& spheres) {
    return array == 0 ? 2 : spheres.size();
}

using ArrayWriter = std::function<void(std::size_t index, const UsdArray&, const Progress&)>;

void writeStage(AtomicFile& file, const ColouredSpheres& spheres, std::string_view timing, const ArrayWriter& write,
                const Progress& progress) {
    const bool hasPieces = spheres.packing.hasPieces();
    file.write(fmt::format(R"(#usda 1.0
(
    defaultPrim = "{1}"
    metersPerUnit = 1
    upAxis = "Y"
{2})

def {0} "{1}"
{{
)",
                           hasPieces ? "PointInstancer" : "Points", hasPieces ? "Pieces" : "Spheres", timing));
    const Prototypes prototypes(spheres.packing, instancedDetail);
    const std::vector<UsdArray> arrays = arraysOf(spheres, prototypes);
    for (std::size_t index = 0; index < arrays.size(); ++index)
        write(index, arrays[index], stepOf(progress, index, arrays.size()));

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

} // namespace

void writeUsd(AtomicFile& file, const ColouredSpheres& spheres, const Progress& progress) {
    const auto write = [&](std::size_t index, const UsdArray& array, const Progress& part) {
        writeArray(file, array, lengthOfArray(index, spheres), part);
    };
    writeStage(file, spheres, "", write, progress);
}

void writeUsdFrames(AtomicFile& file, const FrameSpool& frames, UsdTime time, const Progress& progress) {
    const auto writeSamples = [&](std::size_t index, const UsdArray& array, const Progress& part) {
        file.write(fmt::format("    {0}{1}\n    {0}.timeSamples = {{\n", array.declaration, metadataOf(array)));
        for (std::size_t frame = 0; frame < frames.size(); ++frame)
            frames.read(frame, [&](const ColouredSpheres& spheres) {
                const Prototypes prototypes(spheres.packing, 0);
                file.write(fmt::format("      {}: ", time.firstFrame + frame));
                writeElements(file, arraysOf(spheres, prototypes)[index], lengthOfArray(index, spheres),
                              stepOf(part, frame, frames.size()));
                file.write(",\n");
            });
        file.write("    }\n");
    };
    const std::string timing = fmt::format(
        "    startTimeCode = {0}\n    endTimeCode = {1}\n    framesPerSecond = {2}\n    timeCodesPerSecond = {2}\n",
        time.firstFrame, time.firstFrame + frames.size() - 1, time.framesPerSecond);
    frames.read(0, [&](const ColouredSpheres& first) {
        frames.changes() ? writeStage(file, first, timing, writeSamples, progress) : writeUsd(file, first, progress);
    });
}

} // namespace orbfill
