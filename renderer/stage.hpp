#pragma once

#include "packing/shapes/tree_program.hpp"
#include "packing/spheres/sphere_set.hpp"
#include "renderer/camera.hpp"

namespace orbfill {

/// As a number of spheres to show: all of them.
constexpr std::uint32_t allSpheres = 0xffffffff;

/// How rays find spheres: in the lists of the cells, or as a cache's reader does, by the one seed in each voxel. A
/// cache holds no forms, so the voxels show plain spheres, and of a piece the largest inside it.
enum class Walk { Cells, Voxels };

/// A packing and its look, made ready for rays. Viewports, stills and picking all draw from one.
class Stage {
public:
    explicit Stage(Assets& assets);
    ~Stage();

    /// Call before drawing, as often as you like: it redoes only what has changed, and follows a growing set
    /// incrementally. `spheres` must stay alive and unchanged while the stage is drawn. Throws an Error that names a
    /// missing or damaged picture.
    void update(const Scene& scene, const SphereSet& spheres);

    /// Makes the next update() redo everything, as it must when a picture has changed on disk.
    void invalidate();

    const Scene& scene() const;
    const SphereSet& spheres() const;

    /// Changes whenever update() has changed anything.
    std::uint64_t revision() const;

    /// Around all spheres and the vessel, in world units; around the block if there are no spheres.
    Box bounds() const;

    /// What the renderer's own passes share.
    struct Parts;
    Parts& parts() const { return *parts_; }

private:
    std::unique_ptr<Parts> parts_;
};

} // namespace orbfill
