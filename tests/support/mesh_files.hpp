#pragma once

#include "tests/support/meshes.hpp"

#include <nlohmann/json.hpp>

/// Writers of small mesh files, which share nothing with the readers.
namespace orbfill::test {

struct Polyhedron {
    std::vector<glm::dvec3> points;
    std::vector<std::vector<std::uint32_t>> faces;
};

/// A prism from z = 0 to `depth` over an anticlockwise outline, whose own z does not count.
Polyhedron prism(const std::vector<glm::dvec3>& outline, double depth);

/// An L from the origin to (9, 8, 7), of volume 336 and area 334. No fan around its first corner covers it.
Polyhedron ell(glm::dvec3 shift = glm::dvec3(0));
Triangles ellTriangles(glm::dvec3 shift = glm::dvec3(0));

std::string asObj(const Polyhedron& shape);
std::string asTextStl(const Triangles& triangles);
std::string asBinaryStl(const Triangles& triangles);

/// With double coordinates, and with properties and elements that a reader must skip.
std::string asPly(const Polyhedron& shape, std::string_view format);

/// `settings` and `transform` are "P:" lines, of the whole file and of its one model.
std::string asTextFbx(const Polyhedron& shape, std::string_view settings = "", std::string_view transform = "");

class GltfWriter {
public:
    /// Starts with one scene, whose one node shows mesh 0.
    nlohmann::json json = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}]})"_json;
    std::string buffer;

    /// Each returns the index of what it adds.
    std::size_t addView(std::string_view bytes);
    template <class Number>
    std::size_t addAccessor(const std::vector<Number>& numbers, std::size_t width) {
        const int integerType = 5120 + 2 * (sizeof(Number) / 2) + (std::is_unsigned_v<Number> ? 1 : 0);
        return addAccessor({reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)},
                           std::is_integral_v<Number> ? integerType : 5126, numbers.size() / width, width);
    }

    /// Each adds a mesh of one primitive, which it returns.
    nlohmann::json& addMesh(const Triangles& triangles);
    nlohmann::json& addDracoMesh(const Triangles& triangles);
    nlohmann::json& addMeshoptMesh(const Triangles& triangles);

    std::string asGlb() const;

    /// With no URI, the buffer is embedded.
    std::string asGltf(const std::string& uri = "") const;

private:
    std::size_t addAccessor(std::string_view bytes, int componentType, std::size_t count, std::size_t width);
    nlohmann::json withBuffer() const;
};

struct MeshFile {
    std::string name;
    std::string bytes;
};

/// The L in each format and encoding.
std::vector<MeshFile> ellFiles();

} // namespace orbfill::test
