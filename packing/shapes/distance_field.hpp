#pragma once

#include "packing/base/progress.hpp"
#include "packing/gpu/program.hpp"
#include "shaders/shapes/records.hpp"

namespace orbfill {

struct FieldLayout : glsl::FieldLayout {
    static constexpr int brickCells = 8;

    explicit FieldLayout(glm::vec3 corner = glm::vec3(0), float edge = 1)
        : glsl::FieldLayout{corner, edge, glm::ivec3(1)} {}

    /// For the same field, moved along its buffer. Wraps round, so that it can move back.
    FieldLayout shifted(std::uint32_t words) const;

    /// Sets the uniforms of shaders/shapes/layout_uniforms.glsl.
    void bind(gpu::Program& program) const;
};

/// A signed distance in two parts: a sparse brick map that bounds it anywhere in two reads (brick_map.glsl), and
/// perhaps a tree of the surface that gives it to a tenth of a cell (surface_tree.glsl).
struct DistanceField {
    FieldLayout layout;
    gpu::Buffer words;
};

/// Sets what shaders/shapes/words.glsl reads.
void bindTreeWords(gpu::Program& program, const gpu::Buffer& words);

/// Runs a shader that has `endItem`, and whose loops grow with a mesh or a container.
void runOverItems(gpu::Program& program, std::uint64_t items, const Progress& progress);

/// A shape to bake, as shaders/shapes/bake/bake.glsl describes it.
struct BakeSource {
    gpu::ShaderSource::Texts texts;
    std::function<void(gpu::Program&)> bind;
    const gpu::Buffer* treeWords = nullptr; ///< what it reads through words.glsl
};

enum class Measure {
    AsGiven,        ///< the source's value is already a distance, and so it will stay
    AsGivenForNow,  ///< the same, but another number could change that, and must then compile nothing
    FromTheSurface, ///< finds the source's surface and measures from it
};

/// Holds the shaders for one source at a time.
class FieldBaker {
public:
    /// Covers the box from `low` to `high`. The cells are larger than asked if the field would pass 512 MiB or the
    /// device's limit on a buffer.
    DistanceField bake(const BakeSource& source, Measure measure, glm::vec3 low, glm::vec3 high, float cell,
                       const Progress& progress);

    /// The volume of the source within a centred block, by sampling. `field` is the source's own.
    double volume(const BakeSource& source, const DistanceField& field, glm::vec3 block, const Progress& progress);

private:
    class Bake;

    gpu::Program splitCells_, findDiscs_, fitDiscs_, chooseBricks_, fillBricks_, measureVolume_;
};

} // namespace orbfill
