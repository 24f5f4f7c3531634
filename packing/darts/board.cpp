#include "packing/darts/board.hpp"

#include "shaders/darts/records.hpp"

#include <glm/common.hpp>

namespace orbfill {
namespace {

std::uint64_t openPartsBytes(const CellLayout& layout) {
    return layout.cells() * glsl::partWordsPerCell * sizeof(glsl::uint);
}

/// The parts along each axis of the block, in the fixed point of throw.comp.glsl.
glm::uvec3 partScale(const DartRules& rules, const CellLayout& layout) {
    constexpr double oneCell = glsl::partsPerEdge << glsl::partFractionBits;
    glm::dvec3 cells = glm::dvec3(rules.grid.extent - 2 * Grid::border) / double{layout.edge};
    cells.z = rules.place == Place::Flat ? 0 : cells.z;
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

void Board::lay(const DartRules& rules, const CellLayout& layout) {
    rules_ = rules;
    openParts_.reserve("the open parts", openPartsBytes(layout));
    openParts_.fill(~0U, 0, openPartsBytes(layout));
    lists_.reset(layout);
    relist();
}

void Board::relist() {
    lists_.add(spheres_, 0);
    const std::uint64_t bytes = sizeof(glm::vec4) * spheres_.count();
    balls_.reserve("the spheres", bytes);
    balls_.copyFrom(spheres_.balls(), bytes, 0, 0);
}

void Board::makeRoom(std::uint32_t more) {
    const std::uint64_t kept = sizeof(glm::vec4) * spheres_.count();
    balls_.reserve("the spheres", kept + sizeof(glm::vec4) * more, kept);
    spheres_.reserve(more);
}

void Board::bind(gpu::Program& program) const {
    rules_.bind(program);
    lists_.bind(program);
    program.bind("Balls", balls_).bind("ballTexels", balls_, gpu::Format::Rgba32f);
    program.bind("OpenParts", openParts_).set("partScale", partScale(rules_, layout()));
}

} // namespace orbfill
