#pragma once

#include "packing/shapes/tree_program.hpp"
#include "renderer/camera.hpp"

namespace orbfill {

/// Finds which of several shapes a click means. Shapes of one structure share a shader, which it keeps.
class ShapePicker {
public:
    /// The index of the shape whose surface is nearest to `point`; with no point, of the one that the ray meets first.
    std::optional<std::size_t> pick(const Nodes& shapes, const Ray& ray, std::optional<glm::vec3> point,
                                    const Rules& rules, Assets& assets);

private:
    std::map<std::string, gpu::Program> programs_;
};

} // namespace orbfill
