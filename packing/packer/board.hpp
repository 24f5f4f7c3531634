#pragma once

#include "packing/packer/dart_rules.hpp"

namespace orbfill {

/// What darts are thrown at: the spheres so far, listed by cell, and a bit for each part of a cell that says whether a
/// dart might still land there.
class Board {
public:
    /// Takes the memory for the finest layout that lay() will be given.
    void reserve(const CellLayout& finest);

    /// Lists the spheres afresh, and opens every part.
    void lay(const DartRules& rules, const CellLayout& layout, const SphereSet& spheres);

    /// Makes room for shaders to add spheres after the first `kept`.
    void reserveBalls(std::uint32_t kept, std::uint32_t added);

    /// Whether the spheres that shaders have added since lay() overflowed the lists; lay() must then be called again.
    bool overflowed() { return lists_.recoverFromOverflow(); }

    const DartRules& rules() const { return rules_; }
    const CellLayout& layout() const { return lists_.layout(); }
    void bind(gpu::Program& program) const;

    static std::uint64_t bytesFor(const CellLayout& layout);

private:
    DartRules rules_;
    CellLists lists_;
    gpu::Buffer balls_;
    gpu::Buffer openParts_;
    gpu::Program hashSpheres_;
};

} // namespace orbfill
