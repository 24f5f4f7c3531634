#pragma once

#include "packing/shapes/tree_program.hpp"
#include "renderer/parts/loaded_picture.hpp"
#include "renderer/parts/sphere_bounds.hpp"

namespace orbfill {

/// The list that the spheres' material numbers refer to: the scene's or else the default, then each layer's own.
std::vector<Material> materialsOf(const Scene& scene);

/// Whether the same spheres get the same paints.
bool paintsAlike(const Scene& first, const Scene& second);

/// Each sphere's colour and material, in GPU memory; shaders/render/paint.comp.glsl gives the layout.
class Paints {
public:
    void paint(const Scene& scene, const SphereSet& spheres, const SphereBounds& ownBounds, Assets& assets);

    const gpu::Buffer& buffer() const { return paints_; }

private:
    /// For the layers that are painted alike.
    struct Brush {
        void load(const Colouring& colouring, const MaterialChoice& choice, const Grid& grid, Assets& assets);
        void useColours(const Colouring& colouring, const Progress& progress);
        void useMaterials(std::span<const Material> materials, int first);

        std::optional<TreeProgram> fields;
        gpu::Program program;
        gpu::Buffer palette;
        gpu::Texture picture;
        std::optional<FileVersion> pictureSource;
    };

    std::map<std::size_t, Brush> brushes_; ///< by the first layer of each
    gpu::Buffer paints_;
    SphereBounds modelBounds_;
};

} // namespace orbfill
