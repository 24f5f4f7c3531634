#include "packing/meshes/gltf_compression.hpp"

#include "packing/files/bytes.hpp"
#include "packing/meshes/fault.hpp"
#include "packing/meshes/file_cursor.hpp"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

namespace orbfill::mesh_files {

std::string decodeMeshopt(std::string_view compressed, std::size_t count, std::size_t stride, std::string_view mode,
                          std::string_view filter) {
    const auto require = [](bool holds) {
        if (!holds)
            throw Fault("is damaged: its meshopt data cannot be decoded");
    };
    // The library asserts what it needs of the count and the stride, and packs at most 64 bytes into one.
    const bool attributes = mode == "ATTRIBUTES";
    require(attributes ? stride % 4 == 0 && stride > 0 && stride <= 256 : stride == 2 || stride == 4);
    require(attributes || mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0));
    require(count * stride <= std::min<std::uintmax_t>(64 * compressed.size(), maxFileBytes));
    using Decoder = int(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
    Decoder* decode = meshopt_decodeVertexBuffer;
    if (mode == "TRIANGLES")
        decode = meshopt_decodeIndexBuffer;
    else if (mode == "INDICES")
        decode = meshopt_decodeIndexSequence;
    std::string bytes(count * stride, '\0');
    require(decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(compressed.data()),
                   compressed.size()) == 0);

    if (filter == "EXPONENTIAL" && attributes)
        meshopt_decodeFilterExp(bytes.data(), count, stride);
    else if (filter == "QUATERNION" && stride == 8)
        meshopt_decodeFilterQuat(bytes.data(), count, stride);
    else
        require(filter.empty() || filter == "NONE"); // the third, OCTAHEDRAL, is for normals
    return bytes;
}

DracoPrimitive::DracoPrimitive(std::string_view compressed) {
    draco::DecoderBuffer buffer;
    buffer.Init(compressed.data(), compressed.size());
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok())
        throw Fault("is damaged: its Draco data cannot be decoded: {}", decoded.status().error_msg());
    const draco::Mesh& mesh = *decoded.value();
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face)
        for (const draco::PointIndex& corner : mesh.face(face))
            appendBytes(indices_, std::uint32_t{corner.value()});

    for (int index = 0; index < mesh.num_attributes(); ++index) {
        const draco::PointAttribute& source = *mesh.attribute(index);
        if (source.data_type() < draco::DT_INT8 || source.data_type() > draco::DT_FLOAT64)
            continue;
        auto& [bytes, layout] = attributes_[source.unique_id()];
        layout = {.count = mesh.num_points(),
                  .width = source.num_components(),
                  .type = static_cast<Scalar>(source.data_type() - draco::DT_INT8)}; // they are in one order
        layout.stride = layout.elementBytes();
        for (draco::PointIndex point(0); point < mesh.num_points(); ++point)
            bytes.append(reinterpret_cast<const char*>(source.GetAddressOfMappedIndex(point)), layout.stride);
        layout.bytes = bytes.data();
    }
}

Accessor DracoPrimitive::indices() const {
    constexpr std::size_t stride = sizeof(std::uint32_t);
    return {indices_.data(), stride, indices_.size() / stride, 1, Scalar::Uint32};
}

Accessor DracoPrimitive::attribute(std::size_t id) const {
    const auto found = attributes_.find(id);
    if (found == attributes_.end())
        throw Fault("is damaged: its Draco data lacks attribute {}", id);
    return found->second.layout;
}

} // namespace orbfill::mesh_files
