#include "packing/meshes/gltf_file.hpp"

#include "packing/meshes/triangle_soup.hpp"
#include "packing/meshes/uri.hpp"

namespace orbfill::mesh_files {
namespace {

constexpr const char* dracoExtension = "KHR_draco_mesh_compression";

std::size_t takeUint32(FileCursor& file) {
    return static_cast<std::size_t>(loadScalar(Scalar::Uint32, file.take(4).data()));
}

std::size_t takeChunkHeader(FileCursor& file, std::string_view type) {
    const std::size_t length = takeUint32(file);
    if (!file.take(4).starts_with(type))
        throw Fault("is damaged: it lacks its {} chunk", type);
    return length;
}

[[noreturn]] void failAtVersion() {
    throw Fault("is not glTF 2: export it again as that");
}

std::optional<std::size_t> asWholeNumber(const Json& value) {
    const double number = value.is_number() ? value.get<double>() : -1;
    if (!(number >= 0 && number < 0x1p32) || number != std::floor(number))
        return std::nullopt;
    return static_cast<std::size_t>(number);
}

Scalar componentTypeOf(const Json& accessor) {
    constexpr std::size_t firstCode = 5120; // OpenGL's GL_BYTE; the integer types follow in the order of Scalar
    const std::size_t code = wholeNumber(accessor, "componentType");
    if (code < firstCode || code > firstCode + 6)
        throw Fault("is damaged: {} is no component type", code);
    return code == firstCode + 6 ? Scalar::Float32 : static_cast<Scalar>(code - firstCode);
}

/// 0 for a type that nothing here has use for.
std::size_t widthOf(const Json& accessor) {
    const Json& type = member(accessor, "type");
    return type == "SCALAR" ? 1 : type == "VEC3" ? 3 : type == "VEC4" ? 4 : type == "MAT4" ? 16 : 0;
}

Accessor checked(const Accessor& accessor, std::size_t width, std::size_t leastCount) {
    if (accessor.width != width || accessor.count < leastCount)
        throw Fault("is damaged: an accessor has the wrong type or too few elements");
    return accessor;
}

template <class Value, class Make>
Value cached(std::map<const Json*, Value>& cache, const Json& key, const Make& make) {
    const auto found = cache.find(&key);
    return found != cache.end() ? found->second : cache.emplace(&key, make()).first->second;
}

} // namespace

const Json& member(const Json& object, const char* key) {
    static const Json absent;
    const auto found = object.find(key);
    return found == object.end() ? absent : *found;
}

const Json& extension(const Json& object, const char* name) {
    return member(member(object, "extensions"), name);
}

std::size_t wholeNumber(const Json& object, const char* key, std::optional<std::size_t> absent) {
    const Json& value = member(object, key);
    if (const auto number = value.is_null() ? absent : asWholeNumber(value))
        return *number;
    throw Fault(R"(is damaged: a "{}" is missing or is no whole number)", key);
}

GltfFile::GltfFile(const std::filesystem::path& path, const Progress& progress)
    : folder_(path.parent_path()), file_(path, progress), binary_(file_.peek(4) == "glTF") {
    std::size_t length = file_.size();
    if (binary_) {
        file_.take(4);
        if (takeUint32(file_) != 2)
            failAtVersion();
        if (takeUint32(file_) > file_.size())
            throw Fault("is truncated");
        length = takeChunkHeader(file_, "JSON");
    } else {
        file_.skipByteOrderMark();
        length = file_.peek(length).size();
    }
    // Names in some local code page would fail the parser. Of all strings only URIs may need such bytes.
    const std::string text = escapeNonAscii(file_.take(length));
    try {
        root_ = Json::parse(text);
    } catch (const Json::parse_error& error) {
        if (error.byte > text.size())
            throw Fault("is truncated");
        throw Fault("is damaged: its JSON breaks off near byte {}", error.byte);
    }
    if (const Json& version = member(member(root_, "asset"), "version");
        version != 2 && !(version.is_string() && version.get<std::string>().starts_with('2')))
        failAtVersion();
}

std::size_t GltfFile::indexIn(const char* list, const Json& index) const {
    const auto number = asWholeNumber(index);
    if (!number || *number >= member(root_, list).size())
        throw Fault(R"(is damaged: it refers to one of its "{}" that is not there)", list);
    return *number;
}

std::string_view GltfFile::loadBuffer(const Json& buffer) {
    const std::size_t length = wholeNumber(buffer, "byteLength");
    if (!buffer.contains("uri")) {
        if (!binary_ || &buffer != &root_["buffers"].front())
            throw Fault("is damaged: a buffer has no data");
        takeChunkHeader(file_, "BIN");
        return file_.take(length);
    }
    const auto& uri = buffer["uri"].get_ref<const std::string&>();
    if (auto data = dataOfUri(uri))
        return decoded_.emplace_back(std::move(*data));
    const std::filesystem::path path = folder_ / unescapeUri(uri);
    try {
        return companions_.emplace_back(path, ignoreProgress).take(length);
    } catch (const Fault& fault) {
        throw Fault("needs {}, which {}", path.string(), fault.what());
    } catch (const Error& error) {
        throw Fault("needs another file: {}", error.what());
    }
}

std::string_view GltfFile::bufferPart(const Json& view) {
    const Json& buffer = item("buffers", member(view, "buffer"));
    const std::string_view bytes = cached(bytes_, buffer, [&] { return loadBuffer(buffer); });
    const std::size_t offset = wholeNumber(view, "byteOffset", 0);
    const std::size_t length = wholeNumber(view, "byteLength");
    if (offset + length > bytes.size())
        throw Fault("is damaged: a buffer view reaches past its buffer");
    return bytes.substr(offset, length);
}

std::string_view GltfFile::viewBytes(const Json& index) {
    const Json& view = item("bufferViews", index);
    const Json& meshopt = extension(view, "EXT_meshopt_compression");
    if (meshopt.is_null())
        return bufferPart(view);
    return cached(bytes_, view, [&]() -> std::string_view {
        return decoded_.emplace_back(decodeMeshopt(bufferPart(meshopt), wholeNumber(meshopt, "count"),
                                                   wholeNumber(meshopt, "byteStride"), meshopt.value("mode", ""),
                                                   meshopt.value("filter", "")));
    });
}

/// Points the layout at the "bufferView" and "byteOffset" of `place`.
Accessor GltfFile::locate(const Json& place, Accessor layout) {
    const Json& view = member(place, "bufferView");
    const std::string_view bytes = viewBytes(view);
    const std::size_t offset = wholeNumber(place, "byteOffset", 0);
    layout.stride = std::max(wholeNumber(item("bufferViews", view), "byteStride", 0), layout.elementBytes());
    if (offset + (layout.count == 0 ? 0 : (layout.count - 1) * layout.stride + layout.elementBytes()) > bytes.size())
        throw Fault("is damaged: an accessor reaches past its buffer view");
    layout.bytes = bytes.data() + offset;
    return layout;
}

Accessor GltfFile::withSparseValues(const Accessor& dense, const Json& sparse) {
    const std::size_t count = wholeNumber(sparse, "count");
    checkPointCount(count);
    const Json& where = member(sparse, "indices");
    const Accessor places = locate(where, {.count = count, .width = 1, .type = componentTypeOf(where)});
    const Accessor values =
        locate(member(sparse, "values"), {.count = count, .width = dense.width, .type = dense.type});

    Accessor merged = dense;
    merged.stride = dense.elementBytes();
    std::string& bytes = decoded_.emplace_back();
    for (std::size_t element = 0; element < dense.count; ++element)
        bytes.append(dense.bytes + element * dense.stride, merged.stride);
    for (std::size_t element = 0; element < count; ++element) {
        const std::size_t place = toIndex(places.at(element));
        if (place >= dense.count)
            throw Fault("is damaged: a sparse accessor reaches past its end");
        std::memcpy(&bytes[place * merged.stride], values.bytes + element * values.stride, merged.stride);
    }
    merged.bytes = bytes.data();
    return merged;
}

Accessor GltfFile::accessor(const Json& index, std::size_t width, std::size_t leastCount) {
    const Json& entry = item("accessors", index);
    const auto load = [&] {
        static constexpr std::array<char, 64> zeros{};
        Accessor dense{.bytes = zeros.data(),
                       .count = wholeNumber(entry, "count"),
                       .width = widthOf(entry),
                       .type = componentTypeOf(entry),
                       .normalized = member(entry, "normalized") == true};
        checkPointCount(dense.count);
        if (entry.contains("bufferView"))
            dense = locate(entry, dense);
        return entry.contains("sparse") ? withSparseValues(dense, entry["sparse"]) : dense;
    };
    return checked(cached(accessors_, entry, load), width, leastCount);
}

const DracoPrimitive& GltfFile::draco(const Json& compression) {
    const Json& view = member(compression, "bufferView");
    return dracoPrimitives_.try_emplace(&item("bufferViews", view), viewBytes(view)).first->second;
}

Accessor GltfFile::attribute(const Json& primitive, const std::string& name, std::size_t width,
                             std::size_t leastCount) {
    const Json& index = member(member(primitive, "attributes"), name.c_str());
    const Json& compression = extension(primitive, dracoExtension);
    if (!member(compression, "attributes").contains(name))
        return accessor(index, width, leastCount);
    Accessor decoded = draco(compression).attribute(wholeNumber(compression["attributes"], name.c_str()));
    decoded.normalized = member(item("accessors", index), "normalized") == true;
    return checked(decoded, width, leastCount);
}

std::optional<Accessor> GltfFile::indices(const Json& primitive) {
    if (const Json& compression = extension(primitive, dracoExtension); !compression.is_null())
        return draco(compression).indices();
    if (primitive.contains("indices"))
        return accessor(primitive["indices"], 1);
    return std::nullopt;
}

} // namespace orbfill::mesh_files
