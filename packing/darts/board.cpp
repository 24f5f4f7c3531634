#include "packing/darts/board.hpp"

#include "shaders/darts/records.hpp"

#include <glm/common.hpp>

namespace orbfill {
namespace {

std::uint64_t openPartsBytes(const CellLayout& layout) {
    return layout.cells() * glsl::partWordsPerCell * sizeof(glsl::uint);
}

/// The parts along each axis of the block, in the fixed point of throw.comp.glsl.
glm::uvec3 partScale(const Grid& grid, const CellLayout& layout) {
    constexpr double oneCell = glsl::partsPerEdge << glsl::partFractionBits;
    const glm::dvec3 cells = glm::dvec3(grid.extent - 2 * Grid::border) / double{layout.edge};
    return glm::round(glm::min(cells, glm::dvec3(layout.count)) * oneCell);
}

} // namespace

std::uint64_t Board::bytesFor(const CellLayout& layout) {
    return layout.bytes() + openPartsBytes(layout);
}

void Board::reserve(const CellLayout& finest) {
    lists_.reserve(finest);
    openParts_.resize("the open parts", openPartsBytes(finest));
}

void Board::lay(const DartRules& rules, const CellLayout& layout) {
    rules_ = rules;
    openParts_.reserve("the open parts", openPartsBytes(layout));
    openParts_.fill(~0U, 0, openPartsBytes(layout));
    lists_.reset(layout);
    lists_.add(spheres_, 0);
}

void Board::bind(gpu::Program& program) const {
    rules_.bind(program);
    lists_.bind(program);
    spheres_.bind(program);
    program.bind("OpenParts", openParts_).set("partScale", partScale(rules_.grid, layout()));
}

} // namespace orbfill
