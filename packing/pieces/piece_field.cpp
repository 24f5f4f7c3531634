#include "packing/pieces/piece_field.hpp"

#include "packing/shapes/distance_field.hpp"
#include "packing/shapes/triangle_tree.hpp"

#include <algorithm>

namespace orbfill {
namespace {

constexpr float unknown = 1e9;
constexpr int marginNodes = 3;

float squaredLength(glm::vec3 way) {
    return glm::dot(way, way);
}

} // namespace

/// All but the outermost, so that each has neighbours.
template <class Visit>
void PieceField::forEachNode(const Visit& visit, bool backwards) const {
    for (int z = 1; z < nodes.z - 1; ++z)
        for (int y = 1; y < nodes.y - 1; ++y)
            for (int x = 1; x < nodes.x - 1; ++x)
                visit(backwards ? nodes - 1 - glm::ivec3(x, y, z) : glm::ivec3(x, y, z));
}

PieceField::PieceField(const PieceMesh& mesh, gpu::Program& baker, const Progress& progress) {
    const glm::vec3 half = glm::max(mesh.boxes.front().high, -mesh.boxes.front().low);
    spacing = std::max(std::cbrt(8 * half.x * half.y * half.z / 140'000), std::max({half.x, half.y, half.z}) / 55.3F);
    nodes = 2 * (glm::ivec3(half / spacing) + marginNodes + 2) + 1;

    std::vector<Node> all = bake(mesh, baker, progress);
    mendSurface(all);
    std::vector<glm::vec3> surface;
    for (const Node& node : all)
        if (node.nearest.x < unknown / 2)
            surface.push_back(node.nearest);
    spread(all);

    // The outermost nodes have only been neighbours.
    std::vector<float> inner;
    inner.reserve(all.size());
    forEachNode([&](glm::ivec3 at) {
        const Node& node = all[indexOf(at)];
        inner.push_back(std::min(glm::distance(node.nearest, pointOf(at)), 2.F) * (node.isInside ? -1.F : 1.F));
    });
    distances = std::move(inner);
    nodes -= 2;
    measure();
    findCore(surface);
}

std::vector<PieceField::Node> PieceField::bake(const PieceMesh& mesh, gpu::Program& baker,
                                               const Progress& progress) const {
    const TriangleTree tree(
        Mesh{.points = mesh.points, .triangles = mesh.triangles, .isOnRim = std::vector<bool>(mesh.points.size())},
        partOf(progress, 0, 0.2));
    const std::size_t count = indexOf(nodes - 1) + 1;
    const gpu::Buffer baked("a piece's distance field", count * sizeof(glm::vec4));
    tree.bind(baker.load({"pieces/bake.comp.glsl"}));
    baker.bind("FieldNodes", baked)
        .set("nodeCount", nodes)
        .set("nodeSpacing", spacing)
        .set("nearReach", 1.5F * spacing);
    runOverItems(baker, count, partOf(progress, 0.2, 1));
    const std::vector<glm::vec4> ways = baked.read<glm::vec4>(count);
    std::vector<Node> all(count, {glm::vec3(unknown), false});
    forEachNode([&](glm::ivec3 at) {
        all[indexOf(at)] = {pointOf(at) + glm::vec3(ways[indexOf(at)]), ways[indexOf(at)].w > 0};
    });
    return all;
}

/// Forgets the triangles that are buried, and adds the lids over holes.
void PieceField::mendSurface(std::vector<Node>& all) const {
    forEachNode([&](glm::ivec3 at) {
        Node& node = all[indexOf(at)];
        if (!node.isInside || node.nearest.x > unknown / 2)
            return;
        const glm::ivec3 beside = glm::ivec3(glm::round(node.nearest / spacing)) + nodes / 2;
        bool isExposed = false;
        for (int near = 0; near < 27 && !isExposed; ++near)
            isExposed = !all[indexOf(beside + glm::ivec3(near, near / 3, near / 9) % 3 - 1)].isInside;
        node.nearest = isExposed ? node.nearest : glm::vec3(unknown);
    });
    forEachNode([&](glm::ivec3 at) {
        Node& node = all[indexOf(at)];
        for (int side = 0; side < 6; ++side) {
            glm::ivec3 next = at;
            next[side / 2] += 2 * (side % 2) - 1;
            if (all[indexOf(next)].isInside != node.isInside &&
                glm::distance(node.nearest, pointOf(at)) > 1.01F * spacing)
                node.nearest = (pointOf(at) + pointOf(next)) / 2.F;
        }
    });
}

/// Hands each node's nearest point on to its neighbours (Danielsson, "Euclidean distance mapping", 1980).
void PieceField::spread(std::vector<Node>& all) const {
    for (const int heading : {1, -1, 1}) {
        std::array<std::ptrdiff_t, 13> behind{};
        for (int near = 0; near < 13; ++near)
            behind[near] = heading * ((near / 9 - 1) * nodes.y + near / 3 % 3 - 1) * nodes.x + heading * (near % 3 - 1);
        forEachNode(
            [&](glm::ivec3 at) {
                Node* node = &all[indexOf(at)];
                const glm::vec3 point = pointOf(at);
                float nearest = squaredLength(node->nearest - point);
                for (const std::ptrdiff_t offset : behind)
                    if (const float squared = squaredLength(node[offset].nearest - point); squared < nearest) {
                        nearest = squared;
                        node->nearest = node[offset].nearest;
                    }
            },
            heading < 0);
    }
}

void PieceField::measure() {
    glm::dvec4 sum(0);
    const int longest = std::max({nodes.x, nodes.y, nodes.z});
    std::vector<glm::vec3> darkest(static_cast<std::size_t>(longest) * longest);
    forEachNode([&](glm::ivec3 at) {
        const float share = std::clamp(0.5F - distances[indexOf(at)] / spacing, 0.F, 1.F);
        sum += glm::dvec4(pointOf(at), 1) * double{share};
        for (int axis = 0; axis < 3; ++axis) {
            float& shade = darkest[at[(axis + 1) % 3] * longest + at[(axis + 2) % 3]][axis];
            shade = std::max(shade, std::min(2 * share, 1.F) * (share > 0.25F ? 1.F : 0.F));
        }
    });
    volume = static_cast<float>(sum.w) * spacing * spacing * spacing;
    centroid = glm::dvec3(sum) / std::max(sum.w, 1e-9);
    for (const glm::vec3 shade : darkest)
        shadows += shade * (spacing * spacing);
}

/// From the deepest node, climbs away from the nearest point of the surface in shrinking steps.
void PieceField::findCore(std::span<const glm::vec3> surface) {
    const auto deepest = static_cast<int>(std::ranges::min_element(distances) - distances.begin());
    glm::vec3 centre = pointOf(glm::ivec3(deepest, deepest / nodes.x, deepest / (nodes.x * nodes.y)) % nodes);
    core = {centre, 1e-3};
    const float depth = -distances[deepest];
    std::vector<glm::vec3> near;
    std::ranges::copy_if(surface, std::back_inserter(near),
                         [&](glm::vec3 point) { return glm::distance(point, centre) < depth + 8 * spacing; });
    for (int step = 0; step < 40 && depth > 0 && !near.empty(); ++step) {
        const glm::vec3 away =
            centre - std::ranges::min(near, {}, [&](glm::vec3 point) { return squaredLength(point - centre); });
        // The surface may come nearer between the points that are known of it.
        const float radius = step == 0 && depth < spacing
                                 ? depth
                                 : std::sqrt(std::max(squaredLength(away) - 0.75F * spacing * spacing, 0.F));
        core = radius > core.w ? glm::vec4(centre, radius) : core;
        if (depth < spacing)
            break;
        centre += glm::normalize(away) * (0.4F * spacing * std::pow(0.88F, static_cast<float>(step)));
    }
}

void PieceField::enclose(std::span<const glm::vec3> surface) {
    std::vector<float> excess(distances.size());
    for (const glm::vec3 point : surface) {
        const glm::vec3 inNodes = point / spacing + glm::vec3(nodes / 2);
        const auto cornerOf = [&](int corner) {
            return glm::ivec3(inNodes) + (glm::ivec3(corner, corner >> 1, corner >> 2) & 1);
        };
        float blended = 0;
        for (int corner = 0; corner < 8; ++corner) {
            const glm::vec3 weights = 1.F - glm::abs(inNodes - glm::vec3(cornerOf(corner)));
            blended += weights.x * weights.y * weights.z * distances[indexOf(cornerOf(corner))];
        }
        for (int corner = 0; corner < 8; ++corner)
            excess[indexOf(cornerOf(corner))] = std::max(excess[indexOf(cornerOf(corner))], blended);
    }
    std::ranges::transform(distances, excess, distances.begin(), std::minus());
}

} // namespace orbfill
