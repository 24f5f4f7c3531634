#include "packing/spheres/cell_lists.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace orbfill {
namespace {

constexpr std::uint64_t bytesPerCell = glsl::wordsPerCell * sizeof(glsl::uint);
constexpr std::uint64_t bytesPerLink = sizeof(glsl::uvec2);
constexpr float mostCoarsening = 3;

} // namespace

CellLayout CellLayout::covering(float origin, glm::ivec3 size, float edge, float margin, const gpu::Device& device) {
    CellLayout layout{.origin = glm::vec3(origin), .edge = edge, .margin = margin};
    while (true) {
        layout.count = glm::max(glm::ivec3(glm::ceil(glm::vec3(size) / layout.edge)), 1);
        if (layout.bytes() <= device.maxBufferBytes)
            return layout;
        layout.edge = std::floor(layout.edge) + 1;
        if (layout.edge > mostCoarsening * edge)
            throw Error(
                "{0}: {1} x {2} x {3} voxels are past what fits the {4} MiB limit on a buffer of {5}; shrink {0} or "
                "raise {6} or {7}",
                KeyPath("size"), size.x, size.y, size.z, device.maxBufferBytes >> 20, device.name,
                KeyPath("radius.min"), KeyPath("voxel"));
    }
}

std::uint64_t CellLayout::cells() const {
    return static_cast<std::uint64_t>(count.x) * count.y * count.z;
}

std::uint64_t CellLayout::bytes() const {
    return cells() * bytesPerCell;
}

void CellLists::reserve(const CellLayout& layout) {
    if (cells_.size() > 2 * layout.bytes())
        links_ = {};
    cells_.resize("the cell lists", layout.bytes());
    links_.reserve("the cell lists' links", (layout.cells() + 1024) * bytesPerLink);
}

void CellLists::reset(const CellLayout& layout) {
    if (cells_.size() < layout.bytes())
        reserve(layout);
    layout_ = layout;
    clear();
}

void CellLists::clear() {
    cells_.fill(0, 0, layout_.bytes());
    links_.fill(0, 0, bytesPerLink);
}

void CellLists::add(const SphereSet& spheres, std::uint32_t first, const Lister& lister) {
    const std::uint64_t perRun = std::clamp<std::uint64_t>(cells_.size() / bytesPerCell / 8, 1 << 12, 1 << 20);
    while (first < spheres.count()) {
        queueSpheres_.load(wrappedIf(layout_.wraps, {"spheres/queue_spheres.comp.glsl"}));
        lister.bind(listSpheres_.load(wrappedIf(layout_.wraps, {lister.file})));
        for (gpu::Program* program : {&queueSpheres_, &listSpheres_}) {
            bind(*program);
            spheres.bind(*program);
        }
        const auto count = static_cast<std::uint32_t>(std::min<std::uint64_t>(spheres.count() - first, perRun));
        queue_.reset(static_cast<std::uint32_t>(perRun));
        queue_.bind(queueSpheres_);
        queueSpheres_.set("firstSphere", first).set("endSphere", first + count).run(count);
        queue_.run(listSpheres_);
        first = recoverFromOverflow() ? 0 : first + count;
    }
}

bool CellLists::recoverFromOverflow() {
    const std::uint64_t asked = links_.readOne<std::uint32_t>();
    if (asked < linkCapacity())
        return false;
    const std::uint64_t needed = (asked + 1) * bytesPerLink;
    links_.reserve("the cell lists' links", std::max(needed, std::min(2 * needed, gpu::device().maxBufferBytes)));
    clear();
    return true;
}

std::uint32_t CellLists::linkCapacity() const {
    return static_cast<std::uint32_t>(links_.size() / bytesPerLink);
}

void CellLists::bind(gpu::Program& program) const {
    program.bind("Cells", cells_).bind("CellLinks", links_).set("linkCapacity", linkCapacity());
    program.bind("cellTexels", cells_, gpu::Format::R32ui).bind("linkTexels", links_, gpu::Format::Rg32ui);
    program.bind("CellQuads", cells_).bind("quadTexels", cells_, gpu::Format::Rgba32ui);
    program.set("cellCount", layout_.count).set("cellOrigin", layout_.origin);
    program.set("cellEdge", layout_.edge).set("cellsPerVoxel", 1 / layout_.edge).set("cellMargin", layout_.margin);
    const auto longest = static_cast<float>(std::max({layout_.count.x, layout_.count.y, layout_.count.z}));
    program.set("cellTolerance", layout_.edge * (1e-3F + 1e-6F * longest));
}

} // namespace orbfill
