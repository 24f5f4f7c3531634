#include "packing/shapes/outline_field.hpp"

#include "packing/shapes/distance_field.hpp"

#include <glm/gtc/bitfield.hpp>

#include <algorithm>

namespace orbfill {

EdgeTree::EdgeTree(Outline outline) : low(INFINITY), high(-INFINITY) {
    for (const Outline::Edge& edge : outline.edges) {
        low = glm::min(low, edge.from);
        high = glm::max(high, edge.from);
    }
    // Along a Z curve, neighbours in the list are neighbours in the plane.
    const float stepsPerUnit = 65535 / std::max(high.x - low.x, high.y - low.y);
    std::ranges::stable_sort(outline.edges, {}, [&](const Outline::Edge& edge) {
        return glm::bitfieldInterleave(glm::u16vec2((edge.from - low) * stepsPerUnit));
    });

    std::vector<glm::vec4> all; // an edge and a box are both two points
    all.reserve(outline.edges.size() * 9 / 8 + 3);
    for (const Outline::Edge& edge : outline.edges)
        all.emplace_back(edge.from, edge.to);
    for (int level = 1; level < 4; ++level) {
        starts[level] = static_cast<int>(all.size());
        for (int item = starts[level - 1]; item < starts[level]; ++item) {
            if ((item - starts[level - 1]) % glsl::edgesPerBox == 0)
                all.emplace_back(INFINITY, INFINITY, -INFINITY, -INFINITY);
            const glm::vec4 held = all[item];
            glm::vec4& box = all.back();
            box = {std::min({box.x, held.x, held.z}), std::min({box.y, held.y, held.w}),
                   std::max({box.z, held.x, held.z}), std::max({box.w, held.y, held.w})};
        }
    }
    end = static_cast<int>(all.size());
    items = gpu::Buffer("an outline", all);
}

OutlineField::OutlineField(const EdgeTree& edges, float wantedCell, gpu::Program& baker, const Progress& progress) {
    constexpr float mostCells = 1 << 24;
    const glm::vec2 ink = edges.high - edges.low;
    const glm::vec2 span = ink + 0.6F * std::min(ink.x, ink.y); // room for a skin around it
    cell = std::max(wantedCell, std::sqrt(span.x * span.y / mostCells));
    size = glm::ceil(span / cell) + 8.0F;
    origin = 0.5F * (edges.low + edges.high - cell * glm::vec2(size - 1U));
    const std::uint64_t count = std::uint64_t{size.x} * size.y;
    words = gpu::Buffer("an outline's distance field", count * sizeof(float));

    baker.load({"shapes/bake/outline.comp.glsl"}).bind("Distances", words);
    baker.bind("edgeItems", edges.items, gpu::Format::Rgba32f)
        .set("boxStarts", glm::ivec3(edges.starts.y, edges.starts.z, edges.starts.w))
        .set("boxEnd", edges.end);
    runOverItems(baker.set("lattice", glm::vec3(origin, cell)).set("rowLength", size.x), count, progress);
}

} // namespace orbfill
