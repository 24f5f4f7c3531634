#include "packing/spheres/seed.hpp"

namespace orbfill {
namespace {

using uint = std::uint32_t;
using glm::uvec3;

#include "shaders/spheres/hash.glsl"

#include "shaders/packer/dart_order.glsl"

} // namespace

glm::uvec3 seedHashes(std::uint32_t seed) {
    return centreHashes(seed);
}

glm::dvec3 seedCentre(std::uint32_t seed, glm::ivec3 gridExtent) {
    return double{Grid::border} + glm::dvec3(centreHashes(seed)) * 0x1p-32 * glm::dvec3(gridExtent - 2 * Grid::border);
}

std::uint32_t seedOfDart(std::uint32_t index, std::uint32_t sceneSeed) {
    return wangUnhash(firstHashOfDart(dartOrder(sceneSeed), index));
}

std::uint32_t dartOfSeed(std::uint32_t seed, std::uint32_t sceneSeed) {
    return dartOfFirstHash(dartOrder(sceneSeed), wangHash(seed));
}

glm::uvec3 dartOrderWords(std::uint32_t sceneSeed) {
    const DartOrder order = dartOrder(sceneSeed);
    return {order.key, order.sliceShift, order.placeShift};
}

} // namespace orbfill
