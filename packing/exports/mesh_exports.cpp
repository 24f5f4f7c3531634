#include "packing/exports/mesh_exports.hpp"

#include "packing/base/error.hpp"
#include "packing/exports/icosphere.hpp"
#include "packing/exports/prototypes.hpp"
#include "packing/files/bytes.hpp"
#include "packing/files/records.hpp"
#include "packing/spheres/audit.hpp"

#include <glm/common.hpp>

namespace orbfill {
namespace {

constexpr std::size_t stlTitleBytes = 80;
constexpr std::size_t stlTriangleBytes = 4 * sizeof(glm::vec3) + sizeof(std::uint16_t);

std::uint64_t trianglesAt(int detail) {
    if (detail < 0 || detail > maxMeshDetail)
        throw Error("detail: {} is not between 0 and {}", detail, maxMeshDetail);
    return std::uint64_t{20} << (2 * detail);
}

void checkSize(std::uint64_t bytes, MeshLoad load, int detail) {
    if (bytes > maxMeshBytes && load.pieceTriangles > load.spheres * trianglesAt(detail))
        throw Error("the pieces' triangles would take {} GiB, past the limit of {} GiB; export GLB or USD, which hold "
                    "each mesh once",
                    (bytes >> 30) + 1, maxMeshBytes >> 30);
    if (bytes > maxMeshBytes)
        throw Error(
            "detail: at {} the mesh would take {} GiB, past the limit of {} GiB; lower it or pack fewer spheres",
            detail, (bytes >> 30) + 1, maxMeshBytes >> 30);
}

/// The mean number of digits among 1..last.
double meanDigits(std::uint64_t last) {
    std::uint64_t digits = 0;
    for (std::uint64_t power = 1; power <= last; power *= 10)
        digits += last - power + 1;
    return static_cast<double>(digits) / static_cast<double>(std::max<std::uint64_t>(last, 1));
}

/// Takes a prototype to where one sphere or piece stands.
struct Placement {
    Placement(const ColouredSpheres& spheres, std::size_t index, const MeshOptions& options)
        : sphere(spheres[index]), isTurned(spheres.poseAt(index).isPiece()), turn(spheres.poseAt(index).matrix()) {
        sphere.radius *= 1 + options.fuse;
    }
    glm::vec3 turned(glm::vec3 direction) const { return isTurned ? turn * direction : direction; }
    glm::vec3 operator()(glm::vec3 point) const { return sphere.centre + sphere.radius * turned(point); }

    WorldSphere sphere;
    bool isTurned;
    glm::mat3 turn;
};

void appendObjNormal(std::string& text, glm::vec3 normal) {
    appendNumbers(text += "vn ", ' ', normal.x, normal.y, normal.z);
    text += '\n';
}

/// `before` counts the file's earlier points, and the normals before this mesh's own.
void appendObjMesh(std::string& text, const Prototype& mesh, const Placement& place, Srgb8 srgb, glm::u64vec2 before) {
    const glm::vec3 rgb = glm::round(glm::vec3(srgb) * (1000.0F / 255)) / 1000.0F;
    std::string colour = " ";
    appendNumbers(colour, ' ', rgb.r, rgb.g, rgb.b);
    colour += '\n';
    for (const glm::vec3 point : mesh.points) {
        const glm::vec3 vertex = place(point);
        appendNumbers(text += "v ", ' ', vertex.x, vertex.y, vertex.z);
        text += colour;
    }
    for (std::size_t normal = 0; normal < mesh.normals.size() && place.isTurned; ++normal)
        appendObjNormal(text, glm::round(place.turned(mesh.normals[normal]) * 1e4F) / 1e4F);

    // Each normal belongs to one point, and is a corner of about six faces, so its text is made once.
    std::string corners;
    std::vector<std::pair<std::size_t, std::size_t>> spans(mesh.normals.size());
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        const auto points = std::bit_cast<std::array<std::uint32_t, 3>>(mesh.triangles[triangle]);
        const auto normals = std::bit_cast<std::array<std::uint32_t, 3>>(mesh.cornerNormals[triangle]);
        text += 'f';
        for (std::size_t corner = 0; corner < 3; ++corner) {
            auto& [start, end] = spans[normals[corner]];
            if (end == 0) {
                start = corners.size();
                appendNumbers(corners += ' ', ' ', before.x + points[corner] + 1);
                appendNumbers(corners += "//", ' ', before.y + normals[corner] + 1);
                end = corners.size();
            }
            text.append(&corners[start], end - start);
        }
        text += '\n';
    }
}

} // namespace

int MeshOptions::detailUsed() const {
    int least = 1;
    while (fuse > 0 && least < 3 && (1 + fuse) * Icosphere(least).innerRadius() < 1 + Audit::contactGap / 2)
        ++least;
    return detail.value_or(least);
}

MeshLoad MeshLoad::of(const Packing& packing) {
    MeshLoad load{packing.spheres.size()};
    for (const Pose& pose : packing.poses)
        if (pose.isPiece()) {
            --load.spheres;
            load.pieceTriangles += packing.pieces[pose.piece].mesh->triangles.size();
        }
    return load;
}

std::uint64_t stlBytes(MeshLoad load, int detail) {
    return stlTitleBytes + sizeof(std::uint32_t) +
           (load.spheres * trianglesAt(detail) + load.pieceTriangles) * stlTriangleBytes;
}

void writeStl(AtomicFile& file, const ColouredSpheres& spheres, const MeshOptions& options, const Progress& progress) {
    const int detail = options.detailUsed();
    const MeshLoad load = MeshLoad::of(spheres.packing);
    checkSize(stlBytes(load, detail), load, detail);
    const Prototypes prototypes(spheres.packing, detail);
    std::vector<std::vector<glm::vec3>> normals(prototypes.all.size());
    for (std::size_t number = 0; const Prototype& mesh : prototypes.all) {
        for (const glm::uvec3 face : mesh.triangles) {
            const glm::vec3 area =
                glm::cross(mesh.points[face.y] - mesh.points[face.x], mesh.points[face.z] - mesh.points[face.x]);
            normals[number].push_back(glm::dot(area, area) > 0 ? glm::normalize(area) : area);
        }
        ++number;
    }

    std::string header = "Orbfill spheres, Y up";
    header.resize(stlTitleBytes);
    appendBytes(header, static_cast<std::uint32_t>(load.spheres * trianglesAt(detail) + load.pieceTriangles));
    file.write(header);
    writeRecords(file, spheres.size(), stlBytes(load, detail) / std::max<std::size_t>(spheres.size(), 1), progress,
                 [&](std::string& bytes, std::size_t index) {
                     const Placement place(spheres, index, options);
                     const Prototype& mesh = prototypes.at(index);
                     for (const glm::vec3* normal = normals[prototypes.numberAt(index)].data();
                          const glm::uvec3 face : mesh.triangles)
                         appendBytes(bytes, place.turned(*normal++), place(mesh.points[face.x]),
                                     place(mesh.points[face.y]), place(mesh.points[face.z]), std::uint16_t{0});
                 });
}

std::uint64_t estimateObjBytes(MeshLoad load, int detail) {
    constexpr double vertexLine = 49;
    constexpr double normalLine = 34;
    const std::uint64_t triangles = trianglesAt(detail);
    const std::uint64_t vertices = triangles / 2 + 2;
    const double faceLine = 2 + 3 * (3 + meanDigits(load.spheres * vertices) + meanDigits(vertices));
    const double pieceLines = (vertexLine + normalLine) / 2 + 2 + 3 * (3 + 2 * meanDigits(load.pieceTriangles / 2));
    return static_cast<std::uint64_t>(static_cast<double>(vertices) * normalLine +
                                      static_cast<double>(load.spheres * vertices) * vertexLine +
                                      static_cast<double>(load.spheres * triangles) * faceLine +
                                      static_cast<double>(load.pieceTriangles) * pieceLines);
}

void writeObj(AtomicFile& file, const ColouredSpheres& spheres, const MeshOptions& options, const Progress& progress) {
    const int detail = options.detailUsed();
    const MeshLoad load = MeshLoad::of(spheres.packing);
    checkSize(estimateObjBytes(load, detail), load, detail);
    const Prototypes prototypes(spheres.packing, detail);

    // All spheres share their normals, which come first.
    std::string header =
        fmt::format("# Orbfill spheres, Y up\no {}\n", spheres.packing.hasPieces() ? "Pieces" : "Spheres");
    glm::u64vec2 soFar(0);
    if (prototypes.all.size() > spheres.packing.pieces.size())
        for (const glm::vec3 normal : prototypes.all.back().normals) {
            appendObjNormal(header, normal);
            ++soFar.y;
        }
    file.write(header + "s 1\n");
    std::vector<glm::u64vec2> before(spheres.size());
    for (std::size_t index = 0; index < spheres.size(); ++index) {
        const std::uint64_t ownsNormals = spheres.poseAt(index).isPiece() ? 1 : 0;
        before[index] = {soFar.x, ownsNormals * soFar.y};
        soFar += glm::u64vec2(prototypes.at(index).points.size(), ownsNormals * prototypes.at(index).normals.size());
    }
    writeRecords(file, spheres.size(), estimateObjBytes(load, detail) / std::max<std::size_t>(spheres.size(), 1),
                 progress, [&](std::string& text, std::size_t index) {
                     appendObjMesh(text, prototypes.at(index), Placement(spheres, index, options),
                                   spheres.colours[index], before[index]);
                 });
}

} // namespace orbfill
