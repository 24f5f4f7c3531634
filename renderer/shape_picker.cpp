#include "renderer/shape_picker.hpp"

#include <glm/geometric.hpp>

#include <array>

namespace orbfill {

std::optional<std::size_t> ShapePicker::pick(const Nodes& shapes, const Ray& ray, std::optional<glm::vec3> point,
                                             const Rules& rules, Assets& assets) {
    const gpu::Buffer probed("picking a shape", sizeof(float));
    std::optional<std::size_t> nearest;
    float least = 0;
    for (std::size_t index = 0; index < shapes.size(); ++index) {
        const TreeProgram tree(std::array{NamedTree{"probedShape", NodeKind::Shape, &shapes[index], false}},
                               gridOf(rules), assets);
        gpu::Program& program = programs_[tree.glsl()];
        program.load({"render/shape_probe.comp.glsl", {}, {{"shape_tree", tree.glsl()}}});
        tree.bind(program);
        program.set("probeOrigin", point.value_or(ray.origin))
            .set("probeDirection", point ? glm::vec3(0) : ray.direction)
            .set("probeLength", glm::length(ray.origin) + glm::length(rules.size))
            .bind("Probed", probed)
            .run(1);
        program.checkLoops("picking a shape takes more steps", "select it in the outliner");
        if (const auto distance = probed.readOne<float>(); distance >= 0 && (!nearest || distance < least)) {
            nearest = index;
            least = distance;
        }
    }
    return nearest;
}

} // namespace orbfill
