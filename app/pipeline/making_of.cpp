#include "app/pipeline/making_of.hpp"

#include "packing/spheres/ball_index.hpp"

#include <glm/common.hpp>

#include <unordered_map>

namespace orbfill {
namespace {

constexpr double leastShownRadius = 0.02;

using IndexBySeed = std::unordered_map<std::uint32_t, std::size_t>;

IndexBySeed indexBySeed(const Packing& packing) {
    IndexBySeed indices(packing.spheres.size());
    for (const Sphere& sphere : packing.spheres)
        indices.emplace(sphere.seed, indices.size());
    return indices;
}

glsl::Birthplace birthplaceOf(const Sphere& sphere, std::size_t index) {
    const glm::vec4 ball(sphere.centre, sphere.radius);
    return {ball.x, ball.y, ball.z, ball.w, static_cast<float>(index)};
}

/// Spheres that pass each other in straight lines would cut corners.
void trimOverlaps(Packing& packing) {
    std::vector<double> scales(packing.spheres.size(), 1);
    const BallIndex index(packing.spheres, packing.grid.period());
    for (const BallIndex::Item& item : index.items())
        index.forSmallerNear(item, 0, [&](const BallIndex::Item& other, double distance) {
            for (const std::uint32_t each : {item.index, other.index})
                scales[each] = std::min(scales[each], distance / (item.radius + other.radius));
        });
    for (std::size_t each = 0; each < scales.size(); ++each)
        packing.spheres[each].radius = std::max(scales[each] * packing.spheres[each].radius, leastShownRadius);
}

/// Those that the second lacks shrink away.
Packing between(Packing from, const Packing& to, double share) {
    const IndexBySeed indices = indexBySeed(to);
    const glm::dvec3 middle = 0.5 * glm::dvec3(from.grid.extent);
    for (std::size_t index = 0; index < from.spheres.size(); ++index) {
        Sphere& sphere = from.spheres[index];
        const auto found = indices.find(sphere.seed);
        const Sphere next =
            found != indices.end() ? to.spheres[found->second] : Sphere{sphere.centre, leastShownRadius};
        const glm::dvec3 way = next.centre - sphere.centre;
        sphere.centre += share * (way - from.grid.lapsIn(way));
        sphere.centre -= from.grid.lapsIn(sphere.centre - middle);
        sphere.radius = std::lerp(sphere.radius, next.radius, share);
        if (found != indices.end() && from.hasPieces()) {
            glm::vec4& turn = from.poses[index].turn;
            const glm::vec4 nextTurn = to.poses[found->second].turn;
            turn = glm::normalize(glm::mix(turn, glm::dot(turn, nextTurn) < 0 ? -nextTurn : nextTurn, share));
        }
    }
    if (!from.hasPieces())
        trimOverlaps(from);
    return from;
}

/// Time passes with the way that the spheres go, or most frames would show the last tremors.
std::vector<double> timesOf(std::span<const SphereSet> moments) {
    std::vector<double> times{0};
    for (std::size_t moment = 1; moment < moments.size(); ++moment) {
        const Packing& from = moments[moment - 1].download();
        const Packing& to = moments[moment].download();
        const IndexBySeed indices = indexBySeed(to);
        double way = 1e-9;
        for (const Sphere& sphere : from.spheres)
            if (const auto found = indices.find(sphere.seed); found != indices.end()) {
                const glm::dvec3 offset = to.spheres[found->second].centre - sphere.centre;
                way += glm::length(offset - from.grid.lapsIn(offset));
            }
        times.push_back(times.back() + std::pow(way, 0.8));
    }
    for (double& time : times)
        time /= std::max(times.back(), 1e-30);
    return times;
}

} // namespace

const SphereSet& MakingOf::shown(Packing packing, const SphereSet& whole,
                                 std::span<const glsl::Birthplace> birthplaces) {
    if (!whole.paintModel() && std::exchange(modelled_, whole.generation()) != whole.generation())
        paintModel_ = std::make_shared<const SphereSet>(whole.copy());
    shown_.assign(std::make_shared<const Packing>(std::move(packing)));
    shown_.paintAs(whole.paintModel() ? whole.paintModel() : paintModel_, birthplaces);
    return shown_;
}

const SphereSet& MakingOf::grown(const SphereSet& whole, std::size_t first, double frame, double frames) {
    Packing packing = whole.download();
    const std::span<Sphere> growing = std::span(packing.spheres).subspan(first);
    // By volume alone, the many small spheres would all come in the last few frames.
    const auto weightOf = [](const Sphere& sphere) {
        return glm::dvec2(sphere.radius, 1) * std::pow(sphere.radius, 2);
    };
    glm::dvec2 total(0);
    for (const Sphere& sphere : growing)
        total += weightOf(sphere);
    const double swelling = std::clamp(frames / 5, 1.0, 8.0); // in frames

    std::vector<glsl::Birthplace> birthplaces;
    glm::dvec2 before(0);
    for (Sphere& sphere : packing.spheres) {
        const double start = glm::dot(before / total, glm::dvec2(0.7, 0.3)) * (frames - swelling);
        const bool grows = birthplaces.size() >= first;
        if (grows && frame <= start)
            break;
        birthplaces.push_back(birthplaceOf(sphere, birthplaces.size()));
        if (grows) {
            before += weightOf(sphere);
            const double rest = 1 - std::min((frame - start) / swelling, 1.0);
            sphere.radius = std::max(sphere.radius * (1 - rest * rest), leastShownRadius);
        }
    }
    packing.spheres.resize(birthplaces.size());
    packing.poses.resize(packing.hasPieces() ? birthplaces.size() : 0);
    if (whole.paintModel())
        birthplaces = whole.birthplaces().read<glsl::Birthplace>(birthplaces.size());
    return shown(std::move(packing), whole, birthplaces);
}

const SphereSet& MakingOf::growth(const SphereSet& whole, std::uint32_t frame, std::uint32_t frames) {
    return frame == frames ? whole : grown(whole, 0, frame, frames);
}

const SphereSet& MakingOf::settling(const SphereSet& whole, std::span<const SphereSet> moments, std::uint32_t frame,
                                    std::uint32_t frames) {
    if (frame == frames || moments.empty())
        return whole;
    const std::uint32_t settled = moments.back().count();
    const double settlingFrames = whole.count() > settled ? std::ceil(0.4 * frames) : frames;
    if (frame > settlingFrames)
        return grown(whole, settled, frame - settlingFrames, frames - settlingFrames);

    if (momentTimes_.empty())
        momentTimes_ = timesOf(moments);
    const double time = (frame - 1) / std::max(settlingFrames - 1, 1.0);
    const auto moment =
        static_cast<std::size_t>(std::ranges::upper_bound(momentTimes_, time) - momentTimes_.begin() - 1);
    const std::size_t next = std::min(moment + 1, moments.size() - 1);
    const double span = std::max(momentTimes_[next] - momentTimes_[moment], 1e-30);
    Packing packing = between(moments[moment].download(), moments[next].download(),
                              std::min((time - momentTimes_[moment]) / span, 1.0));
    const Packing& finished = whole.download();
    const IndexBySeed indices = indexBySeed(finished);
    const double scale = double{packing.grid.voxel} / finished.grid.voxel;
    std::vector<glsl::Birthplace> birthplaces;
    for (const Sphere& sphere : moments[moment].download().spheres) {
        const auto found = indices.find(sphere.seed);
        birthplaces.push_back(
            found != indices.end()
                ? birthplaceOf(finished.spheres[found->second], found->second)
                : birthplaceOf({finished.grid.toVoxels(packing.grid.toWorld(sphere.centre)), scale * sphere.radius},
                               birthplaces.size()));
    }
    return shown(std::move(packing), whole, birthplaces);
}

} // namespace orbfill
