#pragma once

#include "packing/base/progress.hpp"

#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

#include <span>
#include <vector>

namespace orbfill::mesh_files {

constexpr std::size_t maxTriangles = 10'000'000;
constexpr std::size_t maxPoints = 3 * maxTriangles;

/// Each throws a Fault if the count is past its limit.
void checkTriangleCount(std::uint64_t count);
void checkPointCount(std::uint64_t count);

/// Throws the Fault for a corner that names no point.
[[noreturn]] void failAtIndex();

/// Throws a Fault unless the number, counted from 0, could be that of a point.
std::uint32_t toIndex(double number);

/// Triangles as a file gives them: in its own coordinates, in double precision, and not yet joined or turned.
class TriangleSoup {
public:
    std::vector<glm::dvec3> points;
    std::vector<glm::uvec3> triangles;

    /// Returns its index.
    std::uint32_t addPoint(glm::dvec3 point);

    void addTriangle(glm::uvec3 triangle);

    /// Its points may follow later. With fewer than three corners it is left out.
    void addPolygon(std::span<const std::uint32_t> corners);

    /// For when all points are in. Throws a Fault if a corner names none of them, and mends concave polygons.
    void finish(const Progress& progress);

    /// Adds a copy of a finished soup. A mirrored one still faces outwards.
    void addPlaced(const TriangleSoup& part, const glm::dmat4& placement);

private:
    struct Fan {
        std::uint32_t first;
        std::uint32_t count;
    };

    std::vector<Fan> fans_; ///< the triangles of each polygon that has several
};

/// The triangle that a strip's corner `last` completes, facing as the strip's first does.
inline glm::uvec3 stripTriangle(std::span<const std::uint32_t> strip, std::size_t last) {
    return {strip[last - 2], strip[last - 1 + last % 2], strip[last - last % 2]};
}

} // namespace orbfill::mesh_files
