#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <cstdint>

/// GLSL's names, for the headers of shaders/. Both the host and shaders include those, so that a record, a constant or
/// a hash is declared once; gpu::assemble says how they become GLSL.
namespace orbfill::glsl {

using uint = std::uint32_t;
using glm::ivec3, glm::ivec4, glm::uvec2, glm::uvec3, glm::uvec4, glm::vec2, glm::vec3, glm::vec4;

} // namespace orbfill::glsl

#define PRECISE
