#pragma once

#include "packing/gpu/program.hpp"
#include "packing/spheres/sphere.hpp"
#include "shaders/spheres/records.hpp"

namespace orbfill {

/// Sets the uniforms of shaders/spheres/sphere.glsl.
void useGrid(gpu::Program& program, const Grid& grid);

/// A shader whose shaders/spheres/wrap.glsl wraps if the grid does. Blocks with walls pay nothing for it.
gpu::ShaderSource wrappedIf(bool wraps, gpu::ShaderSource source);

/// A packing in GPU memory, which the packer adds to and everything else reads, through
/// shaders/spheres/sphere_set.glsl.
class SphereSet {
public:
    explicit SphereSet(Packing packing = {}) { assign(std::make_shared<const Packing>(std::move(packing))); }

    const Grid& grid() const { return given_->grid; }
    std::uint32_t count() const { return count_; }

    /// Unique among all sets. While it stays the same, spheres have only been appended, so what was derived from the
    /// earlier ones still holds.
    std::uint64_t generation() const { return generation_; }

    /// The spheres that the generation began with.
    std::span<const Sphere> given() const { return given_->spheres; }

    /// If so, all its spheres were given, and none may be added.
    bool hasPieces() const { return given_->hasPieces(); }

    /// Shaders see floats; this has the given spheres as they were given. Valid until the set changes.
    const Packing& download() const;

    Sphere at(std::uint32_t index) const;

    /// Again after anything is added or reserved.
    void bind(gpu::Program& program) const;
    const gpu::Buffer& balls() const { return balls_; }

    /// Starts a new generation.
    void assign(SharedPacking packing);

    /// The same for spheres that are at no seed, and that nothing on the host needs in double precision.
    void assign(const Grid& grid, std::span<const glm::vec4> balls, std::span<const glsl::SphereTag> tags);

    /// For this generation, has each sphere coloured as if it lay at its birthplace in another set.
    void paintAs(std::shared_ptr<const SphereSet> model, std::span<const glsl::Birthplace> birthplaces);
    /// Null unless that was called.
    const std::shared_ptr<const SphereSet>& paintModel() const { return paintModel_; }
    const gpu::Buffer& birthplaces() const { return birthplaces_; }

    /// Starts a new generation from the same given spheres.
    void rewind();

    /// Whether the spheres after the given ones lie at their seeds, as darts do. It holds until leaveSeeds() is called
    /// in a generation.
    bool restAreAtSeeds() const { return restAreAtSeeds_; }
    void leaveSeeds() { restAreAtSeeds_ = false; }

    /// With a generation of its own.
    SphereSet copy() const;

    /// Makes room for a shader to write spheres past the last, which grow() then takes on.
    void reserve(std::uint32_t more);
    void grow(std::uint32_t added) { count_ += added; }

    /// Appends those spheres of another set that lie between this one's count and `end`.
    void copyUpTo(const SphereSet& source, std::uint32_t end);

private:
    gpu::Buffer balls_;
    gpu::Buffer tags_;
    gpu::Buffer poses_;
    gpu::Buffer birthplaces_;
    std::shared_ptr<const SphereSet> paintModel_;
    SharedPacking given_;
    mutable Packing downloaded_;
    std::uint32_t count_ = 0;
    std::uint64_t generation_ = 0;
    bool restAreAtSeeds_ = true;
};

} // namespace orbfill
