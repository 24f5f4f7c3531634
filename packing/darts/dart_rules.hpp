#pragma once

#include "packing/darts/schedule.hpp"
#include "packing/shapes/container_surface.hpp"
#include "packing/spheres/cell_lists.hpp"
#include "shaders/darts/dart_order.hpp"

#include <limits>

namespace orbfill {

/// The numbers of a scene's rules as the packer's shaders want them: in voxels, as thrown, for one stage.
struct DartRules {
    DartRules() = default;
    DartRules(const DartPlan& plan, const DartStage& stage);

    /// Cells in proportion to the least room, so that lists are about as long at any scale; but no larger than suits
    /// a crowd of pins of `pinRadius`, which keep to no such room.
    CellLayout cells(const gpu::Device& device, float pinRadius = std::numeric_limits<float>::infinity()) const;

    void bind(gpu::Program& program) const;

    Grid grid;
    glsl::DartOrder dartOrder{};
    Shrink shrink;
    DartKind kind = DartKind::Plain;
    Place place = Place::Volume;
    bool mayBeBuried = true;
    float inset = 0;
    float shell = 0; ///< how near a surface a dart must come
    /// Covers the rounding of centres to floats, which grows with the grid, so that spheres never truly overlap.
    float slack = 0;
    glm::vec3 halfBlock{0};
    float mostRoom = 0;
    float gap = 0;
    float fraction = 1;
    float minRadius = 0;
    float maxRadius = 0;
    float leastRadius = 0;   ///< with which a dart stays in the running
    float landingRadius = 0; ///< with which it lands; more than that for one that moves first
    float variation = 0;
    float maskAbove = 0;
};

/// Sets ON_SURFACE and WRAPS.
gpu::ShaderSource placedAs(Place place, bool wraps, gpu::ShaderSource source);

/// The container, the mask and the radius field, under the names that shaders/darts/rules.glsl calls.
class RuleTrees {
public:
    /// With `atAnyDepth`, the container also tells how deep the points lie at which no sphere fits.
    RuleTrees(const LayerRules& rules, Assets& assets, bool atAnyDepth);

    gpu::ShaderSource source(std::string file) const;
    void bind(gpu::Program& program) const;

    /// Whether they keep darts out of whole regions.
    bool shutSpace() const { return shutSpace_; }

private:
    std::optional<ContainerSurface> surface_;
    TreeProgram trees_;
    bool wraps_;
    bool radiusFieldShuts_;
    bool shutSpace_;
};

} // namespace orbfill
