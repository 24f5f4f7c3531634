#pragma once

#include <cstdint>
#include <cstring>

namespace orbfill::mesh_files {

/// A type of number in a binary file.
enum class Scalar : std::uint8_t { Int8, Uint8, Int16, Uint16, Int32, Uint32, Int64, Uint64, Float32, Float64 };

/// Calls `use` with a zero of that type.
template <class Use>
auto withType(Scalar type, const Use& use) {
    // clang-format off
    switch (type) {
    case Scalar::Int8: return use(std::int8_t{});
    case Scalar::Uint8: return use(std::uint8_t{});
    case Scalar::Int16: return use(std::int16_t{});
    case Scalar::Uint16: return use(std::uint16_t{});
    case Scalar::Int32: return use(std::int32_t{});
    case Scalar::Uint32: return use(std::uint32_t{});
    case Scalar::Int64: return use(std::int64_t{});
    case Scalar::Uint64: return use(std::uint64_t{});
    case Scalar::Float32: return use(float{});
    default: return use(double{});
    }
    // clang-format on
}

inline std::size_t sizeOf(Scalar type) {
    return withType(type, [](auto number) { return sizeof number; });
}

/// From little-endian bytes.
inline double loadScalar(Scalar type, const char* bytes) {
    return withType(type, [&](auto number) {
        std::memcpy(&number, bytes, sizeof number);
        return static_cast<double>(number);
    });
}

} // namespace orbfill::mesh_files
