#pragma once

#include "packing/darts/dart_rules.hpp"

namespace orbfill {

/// What darts are thrown at: the spheres so far, listed by cell, and a bit for each part of a cell that says whether a
/// dart might still land there.
class Board {
public:
    explicit Board(SphereSet& spheres) : spheres_(spheres) {}

    /// Takes the memory for the finest layout that lay() will be given.
    void reserve(const CellLayout& finest);

    /// Lists the spheres afresh, and opens every part.
    void lay(const DartRules& rules, const CellLayout& layout);

    /// For a batch to add up to this many spheres.
    void makeRoom(std::uint32_t more);

    /// Whether the spheres that shaders have added since lay() overflowed the lists; relist() must then be called.
    bool overflowed() { return lists_.recoverFromOverflow(); }
    void relist();

    const gpu::Buffer& balls() const { return balls_; }
    const SphereSet& spheres() const { return spheres_; }
    const DartRules& rules() const { return rules_; }
    const CellLayout& layout() const { return lists_.layout(); }
    void bind(gpu::Program& program) const;

    static std::uint64_t bytesFor(const CellLayout& layout);

private:
    SphereSet& spheres_;
    /// What the lists point to: the spheres as they landed. Renumbering the lists after each sort costs up to a tenth.
    gpu::Buffer balls_;
    DartRules rules_;
    CellLists lists_;
    gpu::Buffer openParts_;
};

} // namespace orbfill
