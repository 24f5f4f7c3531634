#pragma once

#include "packing/meshes/file_cursor.hpp"
#include "packing/meshes/gltf_compression.hpp"

#include <nlohmann/json.hpp>

#include <list>

namespace orbfill::mesh_files {

using Json = nlohmann::json;

/// Null if it is absent, and so without members or items.
const Json& member(const Json& object, const char* key);
const Json& extension(const Json& object, const char* name);

/// Throws a Fault unless the member is a whole number that fits 32 bits, or is absent and has a default.
std::size_t wholeNumber(const Json& object, const char* key, std::optional<std::size_t> absent = std::nullopt);

/// The JSON of a .gltf or .glb file, and the numbers that it refers to. Those are loaded and decoded only when they are
/// asked for, and last as long as this does. What breaks the format throws a Fault or a Json::exception.
class GltfFile {
public:
    GltfFile(const std::filesystem::path& path, const Progress& progress);

    const Json& root() const { return root_; }

    /// Throws a Fault unless `index` is one of that top-level list, such as "nodes".
    std::size_t indexIn(const char* list, const Json& index) const;
    const Json& item(const char* list, const Json& index) const { return member(root_, list)[indexIn(list, index)]; }

    /// Throws a Fault unless its elements are that wide, and at least that many.
    Accessor accessor(const Json& index, std::size_t width, std::size_t leastCount = 0);

    /// These two also see through Draco.
    Accessor attribute(const Json& primitive, const std::string& name, std::size_t width, std::size_t leastCount = 0);
    std::optional<Accessor> indices(const Json& primitive);

private:
    std::string_view loadBuffer(const Json& buffer);
    std::string_view bufferPart(const Json& view);
    std::string_view viewBytes(const Json& index);
    Accessor locate(const Json& place, Accessor layout);
    Accessor withSparseValues(const Accessor& dense, const Json& sparse);
    const DracoPrimitive& draco(const Json& compression);

    std::filesystem::path folder_;
    FileCursor file_;
    bool binary_ = false;
    Json root_;

    std::list<FileCursor> companions_;
    std::list<std::string> decoded_;
    std::map<const Json*, std::string_view> bytes_; ///< of buffers and compressed views
    std::map<const Json*, Accessor> accessors_;
    std::map<const Json*, DracoPrimitive> dracoPrimitives_;
};

} // namespace orbfill::mesh_files
