#include "packing/meshes/polygon.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace orbfill::mesh_files {
namespace {

glm::dvec3 areaVector(std::span<const glm::dvec3> points, std::span<const glm::uvec3> triangles) {
    glm::dvec3 sum(0);
    for (const glm::uvec3 t : triangles)
        sum += glm::cross(points[t.y] - points[t.x], points[t.z] - points[t.x]);
    return sum;
}

/// Positive to the left.
double turn(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// A polygon's corners as a ring, seen along the axis nearest to its normal, from the side where they run
/// anticlockwise.
class Outline {
public:
    struct Corner {
        std::uint32_t point;
        glm::dvec2 at;
        Corner* before;
        Corner* after;
        bool clipped;
    };

    std::vector<Corner> corners;

    Outline(std::span<const glm::dvec3> points, std::span<const glm::uvec3> fan) : corners(fan.size() + 2) {
        const glm::dvec3 normal = areaVector(points, fan);
        const glm::dvec3 size = glm::abs(normal);
        const int axis = size.x > std::max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
        const std::size_t count = corners.size();
        for (std::size_t index = 0; index < count; ++index) {
            const std::uint32_t point = index < 2 ? fan[0][static_cast<int>(index)] : fan[index - 2].z;
            const glm::dvec2 at(points[point][(axis + 1) % 3], points[point][(axis + 2) % 3]);
            corners[index] = {point, normal[axis] < 0 ? glm::dvec2(at.y, at.x) : at,
                              &corners[(index + count - 1) % count], &corners[(index + 1) % count], false};
        }
        for (const Corner& corner : corners)
            if (turn(corner.before->at, corner.at, corner.after->at) <= 0)
                dents_.push_back(&corner);
        std::ranges::sort(dents_, {}, xOf);
    }

    bool isEar(const Corner& corner) const {
        const glm::dvec2 a = corner.before->at, b = corner.at, c = corner.after->at;
        if (const double area = turn(a, b, c); area <= 0)
            return area == 0 && glm::dot(b - a, c - b) <= 0; // a repeated point, or a spike with no width
        const auto first = std::ranges::lower_bound(dents_, std::min({a.x, b.x, c.x}), {}, xOf);
        const auto last = std::ranges::upper_bound(dents_, std::max({a.x, b.x, c.x}), {}, xOf);
        return std::none_of(first, last, [&](const Corner* dent) {
            const glm::dvec2 p = dent->at;
            return !dent->clipped && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0 && p != a &&
                   p != b && p != c;
        });
    }

    static glm::uvec3 clip(Corner& corner) {
        corner.clipped = true;
        corner.before->after = corner.after;
        corner.after->before = corner.before;
        return {corner.before->point, corner.point, corner.after->point};
    }

private:
    static double xOf(const Corner* corner) { return corner->at.x; }

    std::vector<const Corner*>
        dents_; ///< the corners that are not convex: if any lies in a triangle, one of these does
};

/// Whether a triangle faces against the rest.
bool foldsOver(std::span<const glm::dvec3> points, std::span<const glm::uvec3> fan) {
    const glm::dvec3 normal = areaVector(points, fan);
    return std::isfinite(glm::dot(normal, normal)) && std::ranges::any_of(fan, [&](const glm::uvec3& triangle) {
               return glm::dot(areaVector(points, {&triangle, 1}), normal) < 0;
           });
}

void clipEars(std::span<const glm::dvec3> points, std::span<glm::uvec3> fan, const Progress& progress) {
    Outline outline(points, fan);
    std::vector<Outline::Corner*> queue;
    queue.reserve(3 * outline.corners.size());
    for (Outline::Corner& corner : outline.corners)
        queue.push_back(&corner);
    std::size_t done = 0;
    for (std::size_t next = 0; next < queue.size() && done < fan.size(); ++next) {
        reportSparsely(progress, next, queue.capacity());
        if (Outline::Corner& corner = *queue[next]; !corner.clipped && outline.isEar(corner)) {
            fan[done++] = Outline::clip(corner);
            queue.insert(queue.end(), {corner.before, corner.after}); // no others can have become ears
        }
    }
    const auto hub = std::ranges::find(outline.corners, false, &Outline::Corner::clipped);
    while (done < fan.size())
        fan[done++] = Outline::clip(*hub->after);
}

/// A corner is a dent if its bisector points away from the opposite corner. That needs no plane, which few quads have.
void mendQuad(std::span<const glm::dvec3> points, std::span<glm::uvec3> fan) {
    const std::uint32_t a = fan[0].x, b = fan[0].y, c = fan[1].y, d = fan[1].z;
    const auto isDent = [&](glm::dvec3 corner, glm::dvec3 opposite) {
        return glm::dot(glm::normalize(points[a] - corner) + glm::normalize(points[c] - corner), opposite - corner) < 0;
    };
    if (isDent(points[b], points[d]) || isDent(points[d], points[b])) {
        fan[0] = {b, c, d};
        fan[1] = {b, d, a};
    }
}

} // namespace

void mendFan(std::span<const glm::dvec3> points, std::span<glm::uvec3> fan, const Progress& progress) {
    if (fan.size() == 2)
        mendQuad(points, fan);
    else if (foldsOver(points, fan))
        clipEars(points, fan, progress);
}

} // namespace orbfill::mesh_files
