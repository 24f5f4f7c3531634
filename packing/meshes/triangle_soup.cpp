#include "packing/meshes/triangle_soup.hpp"

#include "packing/meshes/fault.hpp"
#include "packing/meshes/polygon.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <utility>

namespace orbfill::mesh_files {

void failAtIndex() {
    throw Fault("is damaged: a face names a point that is not in the file");
}

void checkTriangleCount(std::uint64_t count) {
    if (count > maxTriangles)
        throw Fault("is past the limit of {} million triangles", maxTriangles / 1'000'000);
}

void checkPointCount(std::uint64_t count) {
    if (count > maxPoints)
        throw Fault("is past the limit of {} million points", maxPoints / 1'000'000);
}

std::uint32_t toIndex(double number) {
    if (!(number >= 0 && number < maxPoints) || static_cast<std::uint32_t>(number) != number)
        failAtIndex();
    return static_cast<std::uint32_t>(number);
}

std::uint32_t TriangleSoup::addPoint(glm::dvec3 point) {
    checkPointCount(points.size() + 1);
    points.push_back(point);
    return static_cast<std::uint32_t>(points.size() - 1);
}

void TriangleSoup::addTriangle(glm::uvec3 triangle) {
    checkTriangleCount(triangles.size() + 1);
    triangles.push_back(triangle);
}

void TriangleSoup::addPolygon(std::span<const std::uint32_t> corners) {
    if (corners.size() > 3)
        fans_.push_back({static_cast<std::uint32_t>(triangles.size()), static_cast<std::uint32_t>(corners.size() - 2)});
    for (std::size_t last = 2; last < corners.size(); ++last)
        addTriangle({corners[0], corners[last - 1], corners[last]});
}

void TriangleSoup::finish(const Progress& progress) {
    for (const glm::uvec3 triangle : triangles)
        if (std::max({triangle.x, triangle.y, triangle.z}) >= points.size())
            failAtIndex();
    Fan fan{};
    const Progress withinFan = [&](double fraction) {
        progress((fan.first + fraction * fan.count) / static_cast<double>(triangles.size()));
    };
    for (const Fan next : std::exchange(fans_, {})) {
        fan = next;
        mendFan(points, std::span(triangles).subspan(fan.first, fan.count), withinFan);
    }
}

void TriangleSoup::addPlaced(const TriangleSoup& part, const glm::dmat4& placement) {
    const auto first = static_cast<std::uint32_t>(points.size());
    if (points.empty())
        points.reserve(part.points.size());
    for (const glm::dvec3 point : part.points)
        addPoint(placement * glm::dvec4(point, 1));
    const bool mirrored = glm::determinant(glm::dmat3(placement)) < 0;
    for (const glm::uvec3 triangle : part.triangles)
        addTriangle(first + (mirrored ? glm::uvec3(triangle.x, triangle.z, triangle.y) : triangle));
}

} // namespace orbfill::mesh_files
