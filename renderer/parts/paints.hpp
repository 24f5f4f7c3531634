#pragma once

#include "packing/shapes/tree_program.hpp"
#include "renderer/parts/loaded_picture.hpp"
#include "renderer/parts/sphere_bounds.hpp"

namespace orbfill {

/// The list that the spheres' material numbers refer to: never empty, and with some weight.
std::vector<Material> materialsOf(const Look& look);

/// Each sphere's colour and material, in GPU memory; shaders/render/paint.comp.glsl gives the layout.
class Paints {
public:
    void paint(const Scene& scene, const SphereSet& spheres, const SphereBounds& bounds, Assets& assets);

    const gpu::Buffer& buffer() const { return paints_; }

private:
    void usePalette(const Palette& palette);
    void useMaterials(const std::vector<Material>& materials);
    void usePicture(const Colouring& colouring, const Progress& progress);

    gpu::Program program_;
    gpu::Buffer paints_;
    gpu::Buffer palette_;
    gpu::Texture picture_;
    std::optional<FileVersion> pictureSource_;
};

} // namespace orbfill
