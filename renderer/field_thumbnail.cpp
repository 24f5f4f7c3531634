#include "renderer/field_thumbnail.hpp"

#include "renderer/parts/fit_texture.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace orbfill {

const gpu::Texture& FieldThumbnail::draw(const Node& field, const Rules& rules, Assets& assets, int side) {
    if (!field_.empty() && field_.front() == field && blockSize_ == rules.size && side_ == side)
        return texture_;
    const NamedTree trees[] = {{"thumbnailField", NodeKind::Field, &field}};
    const TreeProgram tree(trees, gridOf(rules), assets);
    tree.bind(program_.load({"render/field_thumbnail.comp.glsl", {}, {{"thumbnail_field.glsl", tree.glsl()}}}));

    const glm::vec3 block = rules.size;
    const bool facesZ = block.z <= std::min(block.x, block.y);
    const bool facesY = !facesZ && block.y <= block.x;
    const glm::vec3 across = facesZ || facesY ? glm::vec3(block.x, 0, 0) : glm::vec3(0, 0, -block.z);
    const glm::vec3 down = facesY ? glm::vec3(0, 0, block.z) : glm::vec3(0, -block.y, 0);
    const glm::vec2 lengths(glm::length(across), glm::length(down));
    const glm::ivec2 size = glm::round(lengths * static_cast<float>(side) / std::max(lengths.x, lengths.y));
    fitTexture(texture_, "a field's thumbnail", gpu::Format::Rgba8, glm::max(size, 1), gpu::Filter::Linear);
    program_.bind("thumbnail", texture_).set("across", across).set("down", down).run(texture_.size());

    field_ = {field};
    blockSize_ = block;
    side_ = side;
    return texture_;
}

} // namespace orbfill
