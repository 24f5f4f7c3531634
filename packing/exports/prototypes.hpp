#pragma once

#include "packing/exports/coloured_spheres.hpp"

#include <string>

namespace orbfill {

/// Of the icosphere in formats that hold instances.
constexpr int instancedDetail = 2;

/// A mesh that exports repeat, at a radius of 1.
struct Prototype {
    /// An icosphere.
    explicit Prototype(int detail);
    /// Its name begins with its number, and has only letters, digits and underscores.
    Prototype(const PieceMesh& mesh, std::size_t number);

    std::string name;
    std::vector<glm::vec3> points;
    std::vector<glm::uvec3> triangles;
    std::vector<glm::vec3> normals;
    std::vector<glm::uvec3> cornerNormals; ///< for each triangle, which of those its corners have
};

/// One for each kind of piece, and then one for the plain spheres if there are any.
struct Prototypes {
    Prototypes(const Packing& packing, int detail);

    std::uint32_t numberAt(std::size_t index) const {
        return static_cast<std::uint32_t>(packing_.pieceAt(index) != nullptr ? packing_.poses[index].piece
                                                                             : packing_.pieces.size());
    }
    const Prototype& at(std::size_t index) const { return all[numberAt(index)]; }

    std::vector<Prototype> all;

private:
    const Packing& packing_;
};

} // namespace orbfill
