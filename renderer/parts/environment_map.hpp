#pragma once

#include "packing/gpu/program.hpp"
#include "renderer/parts/loaded_picture.hpp"

namespace orbfill {

/// A latitude-longitude picture of the light from all around, with a table for sampling it by brightness. Its middle
/// column looks along -Z.
class EnvironmentMap {
public:
    explicit EnvironmentMap(const LoadedPicture& picture);

    glm::vec3 mean() const { return mean_; }
    glm::vec3 onGround() const { return onGround_; } ///< the radiance of an open, white ground
    void bind(gpu::Program& program) const;

private:
    gpu::Texture texture_;
    gpu::Buffer patches_;
    glm::ivec2 patchCount_{0};
    glm::vec3 mean_{0};
    glm::vec3 onGround_{0};
};

} // namespace orbfill
