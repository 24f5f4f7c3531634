#include "packing/meshes/mesh.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/vector_relational.hpp>

#include <bit>
#include <numeric>
#include <span>
#include <tuple>

namespace orbfill {
namespace {

using Index = std::uint32_t;
constexpr Index none = ~0U;

/// Indexing this is much faster than indexing the vector, which GLM does with a switch.
auto cornersOf(auto& triangle) {
    return std::span(glm::value_ptr(triangle), 3);
}

/// By open addressing, which is several times faster than std::unordered_map on millions of points.
void weldPoints(Mesh& mesh, const Progress& progress) {
    const auto keyOf = [](glm::vec3 point) {
        const glm::uvec3 steps((point + 0.5F) * float{1 << 20} + 0.75F);
        return std::uint64_t{steps.x} << 42 | std::uint64_t{steps.y} << 21 | steps.z;
    };
    const auto bits = static_cast<int>(std::bit_width(2 * mesh.points.size()));
    std::vector<Index> table(std::size_t{1} << bits, none);
    std::vector<glm::vec3> distinct;
    const auto slotOf = [&](std::uint64_t key) { return (key ^ key >> 31) * 0x9e3779b97f4a7c15 >> (64 - bits); };
    const auto weld = [&](glm::vec3 point) {
        const std::uint64_t key = keyOf(point);
        std::size_t slot = slotOf(key);
        while (table[slot] != none && keyOf(distinct[table[slot]]) != key)
            slot = (slot + 1) % table.size();
        if (table[slot] == none) {
            table[slot] = static_cast<Index>(distinct.size());
            distinct.push_back(point);
        }
        return table[slot];
    };
    std::vector<Index> welded(mesh.points.size(), none);
    constexpr std::size_t lookAhead = 8; // the table is far larger than the processor's cache
    for (std::size_t index = 0; index < mesh.triangles.size(); ++index) {
        reportSparsely(progress, index, mesh.triangles.size());
        for (const Index soon : cornersOf(mesh.triangles[std::min(index + lookAhead, mesh.triangles.size() - 1)]))
            if (welded[soon] == none)
                __builtin_prefetch(&table[slotOf(keyOf(mesh.points[soon]))]);
        for (Index& corner : cornersOf(mesh.triangles[index])) {
            if (welded[corner] == none)
                welded[corner] = weld(mesh.points[corner]);
            corner = welded[corner];
        }
    }
    mesh.points = std::move(distinct);
    std::erase_if(mesh.triangles, [](glm::uvec3 t) { return t.x == t.y || t.y == t.z || t.z == t.x; });
}

/// Side 3t + i runs from corner i of triangle t to the next.
std::pair<Index, Index> endsOf(const Mesh& mesh, Index side) {
    const auto corners = cornersOf(mesh.triangles[side / 3]);
    return {corners[side % 3], corners[(side + 1) % 3]};
}

/// For each side, the only other one along the same edge, if there is just one.
std::vector<Index> pairSides(const Mesh& mesh, const Progress& progress) {
    const auto count = static_cast<Index>(3 * mesh.triangles.size());
    const auto lowerEnd = [&](Index side) { return std::min(endsOf(mesh, side).first, endsOf(mesh, side).second); };
    const auto upperEnd = [&](Index side) { return std::max(endsOf(mesh, side).first, endsOf(mesh, side).second); };
    std::vector<Index> starts(mesh.points.size() + 1);
    for (Index side = 0; side < count; ++side)
        ++starts[lowerEnd(side)];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<std::pair<Index, Index>> byLowerEnd(count);
    for (Index side = 0; side < count; ++side)
        byLowerEnd[--starts[lowerEnd(side)]] = {upperEnd(side), side};

    std::vector<Index> partners(count, none);
    for (std::size_t point = 0; point < mesh.points.size(); ++point) {
        reportSparsely(progress, point, mesh.points.size());
        const auto end = byLowerEnd.begin() + starts[point + 1];
        std::sort(byLowerEnd.begin() + starts[point], end);
        for (auto run = byLowerEnd.begin() + starts[point]; run != end;) {
            const auto next = std::find_if(run, end, [&](const auto& side) { return side.first != run->first; });
            if (next - run == 2) {
                partners[run[0].second] = run[1].second;
                partners[run[1].second] = run[0].second;
            }
            run = next;
        }
    }
    return partners;
}

/// A two-sided model holds each face twice, and the pairs' windings would cancel.
void dropRepeatedFaces(Mesh& mesh) {
    const auto corners = [](glm::uvec3 t) {
        const Index low = std::min({t.x, t.y, t.z});
        const Index high = std::max({t.x, t.y, t.z});
        return std::tuple(low, t.x ^ t.y ^ t.z ^ low ^ high, high);
    };
    auto faces = mesh.triangles;
    std::stable_sort(faces.begin(), faces.end(), [&](auto a, auto b) { return corners(a) < corners(b); });
    faces.erase(std::unique(faces.begin(), faces.end(), [&](auto a, auto b) { return corners(a) == corners(b); }),
                faces.end());
    if (2 * faces.size() <= mesh.triangles.size())
        mesh.triangles = std::move(faces);
}

/// Triangles that are joined through their edges.
struct Part {
    std::span<const Index> triangles;
    Box box = emptyBox;
    double area = 0;
    double volume = 0; ///< about its own middle; negative if it faces inwards
    bool roughlyClosed = false;
    bool turned = false;

    void turn() {
        turned = !turned;
        volume = -volume;
    }
};

/// Makes neighbours agree, and gives the parts, each turned as most of its area was.
class Orienter {
public:
    Orienter(Mesh& mesh, std::vector<Index> partners)
        : mesh_(mesh), partners_(std::move(partners)), facing_(mesh.triangles.size()) {
        order_.reserve(mesh.triangles.size());
    }

    std::vector<Part> findParts(const Progress& progress) {
        std::vector<Part> parts;
        for (Index seed = 0; seed < facing_.size(); ++seed)
            if (facing_[seed] == 0)
                parts.push_back(measure(flood(seed, progress)));
        return parts;
    }

    void apply(const Part& part) {
        for (const Index triangle : part.triangles)
            if ((facing_[triangle] < 0) != part.turned)
                std::swap(mesh_.triangles[triangle].y, mesh_.triangles[triangle].z);
    }

private:
    void markRim(Index side) {
        for (const Index end : {endsOf(mesh_, side).first, endsOf(mesh_, side).second}) {
            include(mesh_.rims, mesh_.points[end]);
            mesh_.isOnRim[end] = true;
        }
    }

    std::span<const Index> flood(Index seed, const Progress& progress) {
        const std::size_t first = order_.size();
        facing_[seed] = 1;
        order_.push_back(seed);
        for (std::size_t next = first; next < order_.size(); ++next) {
            reportSparsely(progress, next, facing_.size());
            for (Index side = 3 * order_[next]; side < 3 * order_[next] + 3; ++side) {
                const Index partner = partners_[side];
                if (partner == none) {
                    markRim(side);
                    continue;
                }
                const int agreeing =
                    endsOf(mesh_, side) == endsOf(mesh_, partner) ? -facing_[side / 3] : facing_[side / 3];
                if (facing_[partner / 3] == 0) {
                    facing_[partner / 3] = agreeing;
                    order_.push_back(partner / 3);
                }
                if (facing_[partner / 3] != agreeing)
                    markRim(side);
            }
        }
        return std::span(order_).subspan(first);
    }

    Part measure(std::span<const Index> triangles) const {
        Part part{triangles};
        glm::dvec3 areaSum(0);
        glm::dvec3 moment(0);
        double vote = 0;
        for (const Index index : triangles) {
            const glm::uvec3 triangle = mesh_.triangles[index];
            const glm::dvec3 area = glm::dvec3(mesh_.areaVector(triangle)) * (0.5 * facing_[index]);
            const glm::dvec3 corner = mesh_.points[triangle.x];
            part.area += glm::length(area);
            vote += glm::length(area) * facing_[index];
            areaSum += area;
            moment += corner * glm::length(area);
            part.volume += glm::dot(corner, area) / 3;
            for (int at = 0; at < 3; ++at)
                include(part.box, mesh_.points[triangle[at]]);
        }
        if (part.area > 0)
            part.volume -= glm::dot(moment / part.area, areaSum) / 3;
        part.roughlyClosed = glm::length(areaSum) < 0.25 * part.area;
        if (vote < 0)
            part.turn();
        return part;
    }

    Mesh& mesh_;
    std::vector<Index> partners_;
    std::vector<int> facing_; ///< 1 or -1 against the part's first triangle; 0 until it is reached
    std::vector<Index> order_;
};

bool holds(const Box& outer, const Box& inner) {
    return glm::all(glm::lessThanEqual(outer.low, inner.low)) && glm::all(glm::lessThanEqual(inner.high, outer.high));
}

/// Only large parts are tried as the hosts of cavities, which keeps this linear.
void turnOutwards(std::vector<Part>& parts) {
    constexpr std::size_t mostHosts = 256;
    std::ranges::stable_sort(parts, std::greater(), [](const Part& part) { return std::abs(part.volume); });
    std::vector<std::pair<Box, bool>> hosts; // and whether each has been turned
    for (Part& part : parts) {
        if (!part.roughlyClosed)
            continue;
        const auto host = std::ranges::find_if(hosts, [&](const auto& outer) { return holds(outer.first, part.box); });
        const bool outermost = host == hosts.end();
        const bool turning = outermost ? part.volume < 0 : host->second;
        if (turning)
            part.turn();
        if (outermost && hosts.size() < mostHosts)
            hosts.emplace_back(part.box, turning);
    }
}

/// Loose faces have no volume of their own, so this asks whether all of them together are flat.
bool isFlat(const Mesh& mesh) {
    glm::vec3 widest(0);
    glm::vec3 anchor(0);
    for (const glm::uvec3 triangle : mesh.triangles)
        if (const glm::vec3 area = mesh.areaVector(triangle); glm::dot(area, area) > glm::dot(widest, widest)) {
            widest = area;
            anchor = mesh.points[triangle.x];
        }
    const float tolerance = 2e-5F * glm::length(widest);
    return std::all_of(mesh.points.begin(), mesh.points.end(),
                       [&](glm::vec3 point) { return std::abs(glm::dot(point - anchor, widest)) <= tolerance; });
}

} // namespace

glm::vec3 Mesh::areaVector(glm::uvec3 triangle) const {
    return glm::cross(points[triangle.y] - points[triangle.x], points[triangle.z] - points[triangle.x]);
}

void repairMesh(Mesh& mesh, const Progress& progress) {
    weldPoints(mesh, partOf(progress, 0, 0.4));
    auto partners = pairSides(mesh, partOf(progress, 0.4, 0.65));
    if (std::count(partners.begin(), partners.end(), none) > std::ssize(partners) / 2) {
        dropRepeatedFaces(mesh);
        partners = pairSides(mesh, partOf(progress, 0.65, 0.7));
    }
    mesh.isOnRim.resize(mesh.points.size());
    Orienter orienter(mesh, std::move(partners));
    std::vector<Part> parts = orienter.findParts(partOf(progress, 0.7, 1));
    turnOutwards(parts);
    for (const Part& part : parts)
        orienter.apply(part);
    mesh.isFlat = isFlat(mesh);
}

} // namespace orbfill
