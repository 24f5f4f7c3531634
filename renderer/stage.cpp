#include "renderer/stage.hpp"

#include "renderer/parts/stage_parts.hpp"

#include <algorithm>
#include <utility>

namespace orbfill {
namespace {

/// A piece is dear to test, so its cells are smaller than it, as far as that takes only a few for each.
float edgeAmongPieces(const Packing& packing) {
    constexpr double mostCellsEach = 32;
    const double least = packing.spheres.empty() ? 1e9 : std::ranges::min(packing.spheres, {}, &Sphere::radius).radius;
    const double cells = std::max(mostCellsEach * static_cast<double>(packing.spheres.size()), 1e5);
    return static_cast<float>(
        std::max(std::min(0.5 * least, 16.0), std::cbrt(static_cast<double>(packing.grid.voxelCount()) / cells)));
}

void listSpheres(Stage::Parts& parts, const SphereSet& spheres) {
    const glm::ivec3 extent = spheres.grid().extent;
    const auto longest = static_cast<float>(std::max({extent.x, extent.y, extent.z}));
    const float leastEdge = std::ceil(2 * longest / static_cast<float>(gpu::device().max3dTextureSize)) / 2;
    parts.mappedSpheres.reset();
    if (spheres.hasPieces()) {
        parts.pieces.update(spheres.download().pieces, parts.assets.progress());
        parts.cells.update(
            spheres, std::max(edgeAmongPieces(spheres.download()), leastEdge),
            {"render/list_pieces.comp.glsl", [&](gpu::Program& program) { parts.pieces.bind(program); }});
    } else {
        parts.cells.update(spheres, std::max(4.0F, std::ceil(leastEdge)));
    }
    parts.bounds.update(spheres);
}

} // namespace

Stage::Stage(Assets& assets) : parts_(std::make_unique<Parts>(assets)) {}

Stage::~Stage() = default;

void Stage::update(const Scene& scene, const SphereSet& spheres) {
    Parts& parts = *parts_;
    parts.spheres = &spheres;
    const bool sameSpheres = parts.generation == spheres.generation() && parts.count == spheres.count();
    if (parts.generation == spheres.generation() && parts.scene == scene) {
        // More spheres are no reason to load again a picture that has failed or was cancelled.
        if (parts.failure)
            std::rethrow_exception(parts.failure);
        if (sameSpheres)
            return;
    }
    const bool sound = !std::exchange(parts.failure, nullptr);
    const bool samePaint = paintsAlike(parts.scene, scene);
    parts.scene = scene;
    parts.generation = spheres.generation();
    parts.count = spheres.count();
    ++parts.revision;
    try {
        if (!sound || !sameSpheres)
            listSpheres(parts, spheres);
        if (!sound || !sameSpheres || !samePaint)
            parts.paints.paint(scene, spheres, parts.bounds, parts.assets);
        parts.lights.update(scene.look.light, parts.assets.progress());
        parts.vessel.update(scene, spheres.grid(), parts.assets);
    } catch (...) {
        parts.failure = std::current_exception();
        throw;
    }
}

void Stage::invalidate() {
    parts_->generation = 0;
}

const Scene& Stage::scene() const {
    return parts_->scene;
}

const SphereSet& Stage::spheres() const {
    return *parts_->spheres;
}

std::uint64_t Stage::revision() const {
    return parts_->revision;
}

Box Stage::bounds() const {
    const Box box = parts_->count > 0 ? parts_->bounds.worldBox(spheres().grid()) : Box::centred(scene().rules.size);
    if (parts_->vessel.form() == VesselForm::None)
        return box;
    return {glm::min(box.low, parts_->vessel.bounds().low), glm::max(box.high, parts_->vessel.bounds().high)};
}

} // namespace orbfill
