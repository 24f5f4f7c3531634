#include "packing/packer/board.hpp"

#include <glm/common.hpp>

namespace orbfill {
namespace {

std::uint64_t openPartsBytes(const CellLayout& layout) {
    return layout.cells() * sizeof(std::uint64_t);
}

/// The parts along each axis of the block, in the fixed point of throw.comp.glsl.
glm::uvec3 partScale(const Grid& grid, const CellLayout& layout) {
    constexpr double oneCell = 4 << 12;
    const glm::dvec3 cells = glm::dvec3(grid.extent - 2 * Grid::border) / double{layout.edge};
    return glm::round(glm::min(cells, glm::dvec3(layout.count)) * oneCell);
}

} // namespace

std::uint64_t Board::bytesFor(const CellLayout& layout) {
    return layout.bytes() + openPartsBytes(layout);
}

void Board::reserve(const CellLayout& finest) {
    if (openParts_.size() > 2 * openPartsBytes(finest))
        balls_ = {};
    lists_.reserve(finest);
    openParts_.resize("the open parts", openPartsBytes(finest));
}

void Board::lay(const DartRules& rules, const CellLayout& layout, const SphereSet& spheres) {
    rules_ = rules;
    openParts_.reserve("the open parts", openPartsBytes(layout));
    openParts_.fill(~0U, 0, openPartsBytes(layout));
    lists_.reset(layout);
    lists_.add(spheres, 0);
    reserveBalls(0, spheres.count());
    if (spheres.count() > 0) {
        spheres.bind(hashSpheres_.load({"packer/hash_spheres.comp.glsl"}));
        hashSpheres_.bind("Balls", balls_).run(spheres.count());
    }
}

void Board::reserveBalls(std::uint32_t kept, std::uint32_t added) {
    balls_.reserve("the spheres' centres", sizeof(glm::vec4) * (std::uint64_t{kept} + added), sizeof(glm::vec4) * kept);
}

void Board::bind(gpu::Program& program) const {
    rules_.bind(program);
    lists_.bind(program);
    program.bind("ballTexels", balls_, gpu::Format::Rgba32f);
    program.bind("Balls", balls_).bind("OpenParts", openParts_).set("partScale", partScale(rules_.grid, layout()));
}

} // namespace orbfill
