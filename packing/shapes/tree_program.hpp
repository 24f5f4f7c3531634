#pragma once

#include "packing/gpu/program.hpp"
#include "packing/scene/scene.hpp"
#include "packing/shapes/assets.hpp"
#include "packing/spheres/grid.hpp"

namespace orbfill {

/// A tree to turn into GLSL functions. Positions and lengths are in world units.
///
/// A field gives
///     float NAME(vec3 p)                     0..1, or negative where the result is not finite; 1 with no tree
///     vec2  NAMERange(vec3 p, float reach)   bounds that hold for every point within `reach` of p
/// and a shape gives
///     float NAME(vec3 p)                     signed distance, negative inside; -1e30 with no tree
///     float NAMEDepth(vec3 p, float wanted)  a radius at p that stays inside; it need not be sought past `wanted`
///     float NAMEDepthBound(vec3 p, float reach)   no NAMEDepth within `reach` of p exceeds this
///     float NAMEDistance(vec3 p)             signed, and true even if the shape is distorted
///     vec2  NAMERange(vec3 p, float reach)   bounds on NAME
/// NAMEDepth is the smaller of `wanted` and a depth that does not depend on it. It holds for the part of a sphere that
/// is within the grid, and may be 0 where it is under `leastDepth`. An absent root counts as no tree. In a grid that
/// wraps, fields tile.
struct NamedTree {
    std::string name;
    NodeKind kind;
    const Node* root;
    bool withDepth =
        true; ///< false leaves out NAMEDepth, NAMEDepthBound and NAMEDistance, which may need a distance field built
    float leastDepth = 0.99F * Grid::leastRadius; ///< in voxels
    Part part = Part::Whole;
};

/// Shader text from the structure of some trees, and a buffer of their numbers, so that changing a number never
/// changes the text. One shader can include only one of these.
class TreeProgram {
public:
    /// Loads what the trees need. Throws an Error that names a missing or damaged file.
    TreeProgram(std::span<const NamedTree> trees, const Grid& grid, Assets& assets);

    const std::string& glsl() const { return glsl_; }
    void bind(gpu::Program& program) const { buffers_.bind(program); }

private:
    std::string glsl_;
    TreeBuffers buffers_;
};

} // namespace orbfill
