#include "packing/cache/piece_list.hpp"

#include "packing/base/error.hpp"
#include "packing/files/bytes.hpp"

#include <algorithm>
#include <span>

namespace orbfill::piece_list {
namespace {

static_assert(sizeof(Pose) == 20, "caches hold these as they lie in memory");

template <class Items>
void appendCounted(std::string& bytes, const Items& items) {
    appendBytes(bytes, static_cast<std::uint32_t>(items.size()));
    bytes.append(reinterpret_cast<const char*>(items.data()), std::span(items).size_bytes());
}

void require(bool condition) {
    if (!condition)
        throw Error("its list of pieces is not valid");
}

template <class Value>
Value take(std::string_view& bytes) {
    require(bytes.size() >= sizeof(Value));
    Value value;
    std::memcpy(&value, bytes.data(), sizeof value);
    bytes.remove_prefix(sizeof value);
    return value;
}

template <class Items>
Items takeCounted(std::string_view& bytes) {
    using Item = typename Items::value_type;
    const auto count = take<std::uint32_t>(bytes);
    require(count <= bytes.size() / sizeof(Item));
    Items items(count, Item());
    for (Item& item : items)
        item = take<Item>(bytes);
    return items;
}

std::shared_ptr<const PieceMesh> takeMesh(std::string_view& bytes, std::size_t& trianglesLeft) {
    const auto name = takeCounted<std::string>(bytes);
    auto points = takeCounted<std::vector<glm::vec3>>(bytes);
    auto triangles = takeCounted<std::vector<glm::uvec3>>(bytes);
    require(!triangles.empty() && triangles.size() <= trianglesLeft);
    require(std::ranges::all_of(points, [](glm::vec3 point) { return glm::length(point) < 1.001F; }));
    require(std::ranges::all_of(triangles, [&](glm::uvec3 t) { return std::max({t.x, t.y, t.z}) < points.size(); }));
    trianglesLeft -= triangles.size();
    auto mesh = std::make_shared<PieceMesh>(name, std::move(points), std::move(triangles));
    mesh->volume = take<float>(bytes);
    mesh->core = take<glm::vec4>(bytes);
    require(mesh->volume > 0 && mesh->volume < 5 && mesh->core.w > 0 && glm::length(mesh->core) < 1.5F);
    require(glm::distance(mesh->boxes.front().low, mesh->boxes.front().high) > 1);
    return mesh;
}

} // namespace

std::string encode(const Packing& packing) {
    std::string bytes = bytesOf(static_cast<std::uint32_t>(packing.pieces.size()));
    for (std::uint32_t index = 0; const Piece& piece : packing.pieces) {
        const auto first = static_cast<std::uint32_t>(std::ranges::find(packing.pieces, piece.mesh, &Piece::mesh) -
                                                      packing.pieces.begin());
        appendBytes(bytes, piece.entry, piece.measure, first);
        if (first != index++)
            continue;
        appendCounted(bytes, piece.mesh->name);
        appendCounted(bytes, piece.mesh->points);
        appendCounted(bytes, piece.mesh->triangles);
        appendBytes(bytes, piece.mesh->volume, piece.mesh->core);
    }
    appendCounted(bytes, packing.poses);
    return bytes;
}

void decode(std::string_view bytes, Packing& packing) {
    const auto count = take<std::uint32_t>(bytes);
    require(count > 0 && count <= glsl::maxPieces);
    std::size_t trianglesLeft = PieceMesh::maxTriangles;
    for (std::uint32_t index = 0; index < count; ++index) {
        Piece piece{{}, take<std::uint32_t>(bytes), take<float>(bytes)};
        const auto first = take<std::uint32_t>(bytes);
        require(first <= index && piece.entry < glsl::maxPieces && piece.measure >= 0 && piece.measure < 5);
        piece.mesh = first < index ? packing.pieces[first].mesh : takeMesh(bytes, trianglesLeft);
        packing.pieces.push_back(std::move(piece));
    }
    packing.poses = takeCounted<std::vector<Pose>>(bytes);
    require(bytes.empty() && packing.poses.size() == packing.spheres.size());
    require(std::ranges::all_of(packing.poses, [&](const Pose& pose) {
        return (pose.piece < count || !pose.isPiece()) && std::abs(glm::length(pose.turn) - 1) < 1e-4F;
    }));
}

} // namespace orbfill::piece_list
