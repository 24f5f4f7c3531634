#include "renderer/parts/empty_map.hpp"

namespace orbfill {

int EmptyMap::largestBox() {
    // The cost of the map grows with this. In software, longer leaps save less than they cost.
    return gpu::device().software ? 7 : 127;
}

void EmptyMap::build(const SphereCells& cells, std::uint32_t shown) {
    const glm::ivec3 count = cells.layout().count;
    for (gpu::Texture* texture : {&map_, &spare_})
        if (texture->size() != count)
            *texture = gpu::Texture("the map of empty space", gpu::Format::R8ui, count);

    cells.bind(program_.load({"render/empty_map.comp.glsl"}));
    program_.set("largestBox", largestBox()).set("shownCount", shown);
    for (const glm::ivec3 axis : {glm::ivec3(0), glm::ivec3(1, 0, 0), glm::ivec3(0, 1, 0), glm::ivec3(0, 0, 1)}) {
        program_.bind("narrower", map_).bind("wider", spare_).set("axis", axis).run(count);
        std::swap(map_, spare_);
    }
    program_.checkLoops("the spheres that overlap in one place take more steps", "use fewer of them");
}

} // namespace orbfill
