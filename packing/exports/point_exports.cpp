#include "packing/exports/point_exports.hpp"

#include "packing/files/bytes.hpp"
#include "packing/files/records.hpp"

#include <fmt/core.h>

namespace orbfill {
namespace {

void appendTuple(std::string& text, glm::vec3 values) {
    text += '(';
    appendNumbers(text, ',', values.x, values.y, values.z);
    text += ')';
}

} // namespace

void writeCsv(AtomicFile& file, const ColouredSpheres& spheres, const Progress& progress) {
    constexpr std::size_t lineBytes = 64;
    file.write(fmt::format("x,y,z,radius,seed,red,green,blue{}\n", spheres.layered ? ",layer" : ""));
    writeRecords(file, spheres.size(), lineBytes, progress, [&](std::string& text, std::size_t index) {
        const auto [centre, radius] = spheres[index];
        const glm::uvec3 colour = spheres.colours[index];
        const std::uint32_t seed = spheres.packing.spheres[index].seed;
        appendNumbers(text, ',', centre.x, centre.y, centre.z, radius, seed, colour.r, colour.g, colour.b);
        if (spheres.layered)
            appendNumbers(text += ',', ',', spheres.packing.spheres[index].layer);
        text += '\n';
    });
}

void writePly(AtomicFile& file, const ColouredSpheres& spheres, const Progress& progress) {
    // No seed: Blender reads every property as a float, which would damage it.
    file.write(fmt::format("ply\nformat binary_little_endian 1.0\ncomment Orbfill spheres, Y up\nelement vertex {}\n"
                           "property float x\nproperty float y\nproperty float z\nproperty float radius\n"
                           "property uchar red\nproperty uchar green\nproperty uchar blue\n{}end_header\n",
                           spheres.size(), spheres.layered ? "property uchar layer\n" : ""));
    writeRecords(file, spheres.size(), sizeof(WorldSphere) + sizeof(Srgb8), progress,
                 [&](std::string& bytes, std::size_t index) {
                     appendBytes(bytes, spheres[index], spheres.colours[index]);
                     if (spheres.layered)
                         bytes += static_cast<char>(spheres.packing.spheres[index].layer);
                 });
}

void writeUsd(AtomicFile& file, const ColouredSpheres& spheres, const Progress& progress) {
    std::string header = R"(#usda 1.0
(
    defaultPrim = "Spheres"
    metersPerUnit = 1
    upAxis = "Y"
)

def Points "Spheres"
{
    float3[] extent = [)";
    const Box bounds = spheres.bounds();
    appendTuple(header, bounds.low);
    header += ", ";
    appendTuple(header, bounds.high);
    file.write(header + "]\n");

    const int arrays = spheres.layered ? 5 : 4;
    constexpr std::size_t elementBytes = 32;
    std::size_t written = 0;
    const auto writeArray = [&](std::string_view declaration, bool interpolated, const auto& appendElement) {
        file.write(fmt::format("    {} = [", declaration));
        writeRecords(file, spheres.size(), elementBytes, stepOf(progress, written++, arrays),
                     [&](std::string& text, std::size_t index) {
                         text += index == 0 ? "\n" : ",\n";
                         appendElement(text, index);
                     });
        file.write(interpolated ? "] (\n        interpolation = \"vertex\"\n    )\n" : "]\n");
    };
    writeArray("point3f[] points", false,
               [&](std::string& text, std::size_t index) { appendTuple(text, spheres[index].centre); });
    writeArray("float[] widths", true,
               [&](std::string& text, std::size_t index) { appendNumbers(text, ',', 2 * spheres[index].radius); });
    writeArray("color3f[] primvars:displayColor", true,
               [&](std::string& text, std::size_t index) { appendTuple(text, toLinear(spheres.colours[index])); });
    writeArray("int64[] ids", false, [&](std::string& text, std::size_t index) {
        appendNumbers(text, ',', spheres.packing.spheres[index].seed);
    });
    if (spheres.layered)
        writeArray("int[] primvars:layer", true, [&](std::string& text, std::size_t index) {
            appendNumbers(text, ',', spheres.packing.spheres[index].layer);
        });
    file.write("}\n");
}

} // namespace orbfill
