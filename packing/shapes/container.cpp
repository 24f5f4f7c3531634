#include "packing/shapes/container.hpp"
#include "packing/shapes/container_surface.hpp"

namespace orbfill {

void ContainerMap::update(const LayerRules& layer, Assets& assets) {
    const Node* shape = layer.container.active();
    const Part part = layer.place == Place::Flat ? Part::Section : Part::Whole;
    const bool isSkin = layer.place == Place::Surface;
    auto field = shape != nullptr && !isSkin ? assets.containerField(*shape, layer.grid, part) : nullptr;
    if (field == field_ && layer.size == block_ && layer.place == place_ && !isSkin)
        return;
    if (isSkin) {
        const ContainerSurface::Area area = ContainerSurface(layer, assets).area(layer, assets, measureArea_);
        measure_ = area.exposed;
        hasBuriedParts_ = area.hasBuriedParts;
    } else if (shape != nullptr) {
        measure_ = assets.containerMeasure(*shape, layer.grid, layer.size, part);
    } else {
        measure_ = double{layer.size.x} * layer.size.y * (part == Part::Section ? 1 : layer.size.z);
    }
    field_ = std::move(field);
    block_ = layer.size;
    place_ = layer.place;
    ++generation_;
}

void ContainerMap::bind(gpu::Program& program) const {
    (field_ ? field_->layout : FieldLayout{}).bind(program);
    program.set("hasContainerMap", field_ != nullptr).bind("ContainerWords", field_ ? field_->words : noWords_);
}

} // namespace orbfill
