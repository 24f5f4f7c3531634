#pragma once

#include "packing/meshes/accessor.hpp"

#include <map>
#include <string>

/// The two ways in which glTF files are compressed. Each decoder throws a Fault for data that it cannot decode.
namespace orbfill::mesh_files {

/// A buffer view of EXT_meshopt_compression, with that extension's names for the mode and the filter.
std::string decodeMeshopt(std::string_view compressed, std::size_t count, std::size_t stride, std::string_view mode,
                          std::string_view filter);

/// A primitive of KHR_draco_mesh_compression.
class DracoPrimitive {
public:
    explicit DracoPrimitive(std::string_view compressed);
    DracoPrimitive(const DracoPrimitive&) = delete;
    DracoPrimitive& operator=(const DracoPrimitive&) = delete;

    /// Three to a triangle.
    Accessor indices() const;
    Accessor attribute(std::size_t id) const;

private:
    struct Attribute {
        std::string bytes;
        Accessor layout;
    };

    std::string indices_;
    std::map<std::size_t, Attribute> attributes_;
};

} // namespace orbfill::mesh_files
