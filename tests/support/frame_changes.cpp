#include "tests/support/frame_changes.hpp"

#include <unordered_map>

namespace orbfill::test {

FrameChange changeBetween(const Packing& before, const Packing& after, double leastRadius) {
    std::unordered_map<std::uint32_t, WorldSphere> left;
    for (const Sphere& sphere : before.spheres)
        left.emplace(sphere.seed, toWorld(sphere, before.grid));
    FrameChange change;
    for (const Sphere& sphere : after.spheres) {
        const WorldSphere now = toWorld(sphere, after.grid);
        const auto old = left.extract(sphere.seed);
        if (!old) {
            change.abrupt += now.radius > 0.4 * leastRadius ? 1 : 0;
            continue;
        }
        const double size = std::max<double>(std::max(now.radius, old.mapped().radius), leastRadius);
        const double move = glm::distance(now.centre, old.mapped().centre);
        change.abrupt += move > 0.5 * size || std::abs(now.radius - old.mapped().radius) > 0.3 * size ? 1 : 0;
        change.meanMove += move;
        ++change.kept;
    }
    for (const auto& [seed, gone] : left)
        change.abrupt += gone.radius > 0.4 * leastRadius ? 1 : 0;
    const double count = std::max(static_cast<double>(after.spheres.size()), 1.0);
    return {change.abrupt / count, change.kept / count, change.meanMove / std::max(change.kept, 1.0)};
}

} // namespace orbfill::test
