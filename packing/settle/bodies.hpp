#pragma once

#include "packing/darts/dart_rules.hpp"
#include "packing/darts/landing_sorter.hpp"
#include "packing/settle/levels.hpp"
#include "packing/settle/round.hpp"
#include "shaders/settle/records.hpp"

namespace orbfill {

/// Spheres in motion, on the GPU. A body's size is its radius and half the gap, in voxels.
class Bodies {
public:
    /// Takes a set's given spheres as pins, and grows the rest, which `plan` threw, to their full `radii`, unless they
    /// are a mix. A survey must come next.
    void load(const SphereSet& spheres, const DartPlan& plan, glm::vec2 radii, bool keepsAll, Assets& assets);

    /// Lists the neighbours and the walls afresh. Waits for the GPU.
    Survey survey(const Round& round);

    /// Takes out about this many of those that the last survey found most squeezed. One that is much larger than its
    /// neighbours shrinks instead; with `keepsAll`, so does any that can.
    void cull(std::uint32_t count);

    /// Gives all but the pins this share of their full size.
    void grow(float scale);

    void step(const Drive& drive, float inertia);

    /// Takes the set back to its given spheres, and leaves the bodies past its end, in the order of their darts: as the
    /// last survey found them, each trimmed by what it overlaps. Gives their radii, which last until the next call.
    std::span<const float> publish(SphereSet& spheres);

    float leastSize() const { return leastSize_; }

private:
    void compile(const RuleTrees& trees);
    void reserve();
    void bind(gpu::Program& program, const RuleTrees& trees) const;
    void file(float skin);
    gpu::Program& current(gpu::Program& program) const;

    DartRules full_;
    Levels levels_;
    std::optional<RuleTrees> trees_;
    std::uint32_t count_ = 0;
    std::uint32_t pins_ = 0;
    std::uint32_t mostNeighbours_ = 0;
    float leastSize_ = 0;
    float mostSize_ = 0;
    float scale_ = 1;
    std::uint32_t layer_ = 0;
    bool keepsSizes_ = false;
    bool keepsAll_ = false;
    bool hasWalls_ = false;
    bool inSecondCopy_ = false;
    glsl::SurveySums sums_{};

    gpu::Buffer bodies_, motions_, origins_, strains_, heads_, links_, neighbours_, pushes_, walls_, survey_;
    gpu::Buffer landings_, landedBalls_;
    gpu::Program load_, holdToSurface_, file_, list_, findWalls_, rank_, push_, step_, publish_;
    LandingSorter sorter_;
};

} // namespace orbfill
