#include "packing/exports/point_exports.hpp"

#include "packing/files/bytes.hpp"
#include "packing/files/records.hpp"

#include <fmt/core.h>

namespace orbfill {

void writeCsv(AtomicFile& file, const ColouredSpheres& spheres, const Progress& progress) {
    constexpr std::size_t lineBytes = 64;
    const bool hasPieces = spheres.packing.hasPieces();
    file.write(fmt::format("x,y,z,radius,seed,red,green,blue{}{}\n", spheres.layered ? ",layer" : "",
                           hasPieces ? ",piece,qx,qy,qz,qw" : ""));
    writeRecords(file, spheres.size(), lineBytes, progress, [&](std::string& text, std::size_t index) {
        const auto [centre, radius] = spheres[index];
        const glm::uvec3 colour = spheres.colours[index];
        const std::uint32_t seed = spheres.packing.spheres[index].seed;
        appendNumbers(text, ',', centre.x, centre.y, centre.z, radius, seed, colour.r, colour.g, colour.b);
        if (spheres.layered)
            appendNumbers(text += ',', ',', spheres.packing.spheres[index].layer);
        if (const glm::vec4 turn = spheres.poseAt(index).turn; hasPieces)
            appendNumbers(text += ',', ',', spheres.entryAt(index), turn.x, turn.y, turn.z, turn.w);
        text += '\n';
    });
}

void writePly(AtomicFile& file, const ColouredSpheres& spheres, const Progress& progress) {
    const bool hasPieces = spheres.packing.hasPieces();
    // No seed: Blender reads every property as a float, which would damage it.
    file.write(fmt::format(
        "ply\nformat binary_little_endian 1.0\ncomment Orbfill spheres, Y up\nelement vertex {}\n"
        "property float x\nproperty float y\nproperty float z\nproperty float radius\n"
        "property uchar red\nproperty uchar green\nproperty uchar blue\n{}{}end_header\n",
        spheres.size(), spheres.layered ? "property uchar layer\n" : "",
        hasPieces ? "property int piece\nproperty float qx\nproperty float qy\nproperty float qz\nproperty float qw\n"
                  : ""));
    writeRecords(file, spheres.size(), sizeof(WorldSphere) + sizeof(Srgb8), progress,
                 [&](std::string& bytes, std::size_t index) {
                     appendBytes(bytes, spheres[index], spheres.colours[index]);
                     if (spheres.layered)
                         bytes += static_cast<char>(spheres.packing.spheres[index].layer);
                     if (hasPieces)
                         appendBytes(bytes, spheres.entryAt(index), spheres.poseAt(index).turn);
                 });
}

} // namespace orbfill
