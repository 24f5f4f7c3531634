#pragma once

#include "packing/scene/look.hpp"
#include "packing/scene/scene.hpp"
#include "renderer/camera.hpp"
#include "renderer/parts/environment_map.hpp"

namespace orbfill {

/// Sets the uniforms for shaders/render/lights.glsl, the materials and the backdrop. Exposure scales the lights and
/// not the film, so that a plain background keeps its colour.
class Lights {
public:
    void update(const Light& light, const Progress& progress);

    bool hasEnvironment() const { return environment_.has_value(); }
    void bind(gpu::Program& program, const Scene& scene, const View& view) const;

private:
    std::optional<EnvironmentMap> environment_; ///< of a file, or else of a studio
    std::pair<std::optional<FileVersion>, StudioSetup> source_;
};

} // namespace orbfill
