#pragma once

#include "packing/base/box.hpp"
#include "packing/shapes/tree_program.hpp"

namespace orbfill {

/// The distance to the container within the block, with smoothed normals, in a 3D texture. The packer's map is too
/// coarse to refract by, and ends at the block. shaders/render/vessel.glsl makes a wall or a solid of it.
class VesselField {
public:
    /// Bakes again only if the container or the block has changed, or the wall has outgrown the texture.
    void update(const Scene& scene, const Grid& grid, Assets& assets);

    /// None also if the container is empty.
    VesselForm form() const { return form_; }

    /// Around its outer surface, in world units.
    Box bounds() const { return {shape_.low - reach_, glm::min(shape_.high + reach_, {1e30F, rim_, 1e30F})}; }

    /// A hair below it, so that rays which leave its base start above the ground.
    float groundHeight() const { return bounds().low.y - 0.15F * cell_; }

    void bind(gpu::Program& program, const Grid& grid) const;

private:
    struct Source {
        OptionalNode container;
        std::vector<FileVersion> files;
        glm::vec3 block;
        glm::vec3 tile;
        float margin; ///< around the block
        bool operator==(const Source&) const = default;
    };

    void bake(const Source& source, Assets& assets);

    std::optional<Source> source_;
    gpu::Program measurer_;
    gpu::Program smoother_;
    gpu::Texture texture_;
    float cell_ = 1; ///< this and the rest are in world units
    Box shape_;

    VesselForm form_ = VesselForm::None;
    float thickness_ = 0;
    float reach_ = 0; ///< from the container to the outer surface
    float rim_ = 0;
};

} // namespace orbfill
