#include "packing/shapes/container.hpp"

namespace orbfill {

void ContainerMap::update(const Rules& rules, Assets& assets) {
    const Node* shape = rules.container.active();
    const Grid grid = gridOf(rules);
    auto field = shape != nullptr ? assets.containerField(*shape, grid) : nullptr;
    if (field == field_ && rules.size == block_)
        return;
    volume_ = shape != nullptr ? assets.containerVolume(*shape, grid, rules.size)
                               : double{rules.size.x} * rules.size.y * rules.size.z;
    field_ = std::move(field);
    block_ = rules.size;
    ++generation_;
}

void ContainerMap::bind(gpu::Program& program) const {
    (field_ ? field_->layout : FieldLayout{}).bind(program);
    program.set("hasContainerMap", field_ != nullptr).bind("ContainerWords", field_ ? field_->words : noWords_);
}

} // namespace orbfill
