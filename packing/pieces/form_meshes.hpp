#pragma once

#include "packing/meshes/mesh.hpp"
#include "packing/scene/scene.hpp"

namespace orbfill {

/// The triangles of a built-in form, which shaders/render/forms.glsl draws as a distance.
Mesh meshOfForm(PieceForm form);

} // namespace orbfill
