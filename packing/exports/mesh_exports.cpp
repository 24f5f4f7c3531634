#include "packing/exports/mesh_exports.hpp"

#include "packing/base/error.hpp"
#include "packing/exports/icosphere.hpp"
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

void checkSize(std::uint64_t bytes, int detail) {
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

WorldSphere fused(const WorldSphere& sphere, const MeshOptions& options) {
    return {sphere.centre, sphere.radius * (1 + options.fuse)};
}

void appendObjSphere(std::string& text, const Icosphere& mesh, const WorldSphere& sphere, Srgb8 srgb,
                     std::size_t index) {
    const glm::vec3 rgb = glm::round(glm::vec3(srgb) * (1000.0F / 255)) / 1000.0F;
    std::string colour = " ";
    appendNumbers(colour, ' ', rgb.r, rgb.g, rgb.b);
    colour += '\n';
    for (const glm::vec3 direction : mesh.vertices) {
        const glm::vec3 vertex = sphere.centre + sphere.radius * direction;
        text += "v ";
        appendNumbers(text, ' ', vertex.x, vertex.y, vertex.z);
        text += colour;
    }
    // Each vertex is a corner of about six faces, so its text is made once. All spheres share their normals.
    std::string corners;
    std::vector<std::size_t> starts{0};
    starts.reserve(mesh.vertices.size() + 1);
    for (std::size_t vertex = 1; vertex <= mesh.vertices.size(); ++vertex) {
        appendNumbers(corners += ' ', ' ', index * mesh.vertices.size() + vertex);
        appendNumbers(corners += "//", ' ', vertex);
        starts.push_back(corners.size());
    }
    for (const glm::uvec3 triangle : mesh.triangles) {
        text += 'f';
        for (const unsigned vertex : {triangle.x, triangle.y, triangle.z})
            text.append(&corners[starts[vertex]], starts[vertex + 1] - starts[vertex]);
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

std::uint64_t stlBytes(std::uint64_t spheres, int detail) {
    return stlTitleBytes + sizeof(std::uint32_t) + spheres * trianglesAt(detail) * stlTriangleBytes;
}

void writeStl(AtomicFile& file, const ColouredSpheres& spheres, const MeshOptions& options, const Progress& progress) {
    const int detail = options.detailUsed();
    checkSize(stlBytes(spheres.size(), detail), detail);
    const Icosphere mesh(detail);
    const std::vector<glm::vec3>& normals = mesh.normals;

    std::string header = "Orbfill spheres, Y up";
    header.resize(stlTitleBytes);
    appendBytes(header, static_cast<std::uint32_t>(spheres.size() * normals.size()));
    file.write(header);
    writeRecords(
        file, spheres.size(), normals.size() * stlTriangleBytes, progress, [&](std::string& bytes, std::size_t index) {
            const WorldSphere sphere = fused(spheres[index], options);
            const auto at = [&](unsigned vertex) { return sphere.centre + sphere.radius * mesh.vertices[vertex]; };
            for (std::size_t face = 0; face < normals.size(); ++face) {
                const glm::uvec3 corners = mesh.triangles[face];
                appendBytes(bytes, normals[face], at(corners.x), at(corners.y), at(corners.z), std::uint16_t{0});
            }
        });
}

std::uint64_t estimateObjBytes(std::uint64_t spheres, int detail) {
    constexpr double vertexLine = 49;
    constexpr double normalLine = 34;
    const std::uint64_t triangles = trianglesAt(detail);
    const std::uint64_t vertices = triangles / 2 + 2;
    const double faceLine = 2 + 3 * (3 + meanDigits(spheres * vertices) + meanDigits(vertices));
    return static_cast<std::uint64_t>(static_cast<double>(vertices) * normalLine +
                                      static_cast<double>(spheres * vertices) * vertexLine +
                                      static_cast<double>(spheres * triangles) * faceLine);
}

void writeObj(AtomicFile& file, const ColouredSpheres& spheres, const MeshOptions& options, const Progress& progress) {
    const int detail = options.detailUsed();
    checkSize(estimateObjBytes(spheres.size(), detail), detail);
    const Icosphere mesh(detail);
    std::string header = "# Orbfill spheres, Y up\no Spheres\n";
    for (const glm::vec3 normal : mesh.vertices) {
        appendNumbers(header += "vn ", ' ', normal.x, normal.y, normal.z);
        header += '\n';
    }
    file.write(header + "s 1\n");
    writeRecords(file, spheres.size(), estimateObjBytes(1, detail), progress,
                 [&](std::string& text, std::size_t index) {
                     appendObjSphere(text, mesh, fused(spheres[index], options), spheres.colours[index], index);
                 });
}

} // namespace orbfill
