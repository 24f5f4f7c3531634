#include "packing/io/png_format.hpp"

#include <isa-l/igzip_lib.h>

namespace orbfill::png {

Adler Adler::of(std::span<const std::uint8_t> run) {
    return {isal_adler32(1, run.data(), run.size()), run.size()};
}

void Adler::append(const Adler& later) {
    constexpr std::uint64_t modulus = 65521;
    const std::uint64_t byteSum = (value & 0xffff) + modulus - 1;
    const std::uint64_t low = (byteSum + (later.value & 0xffff)) % modulus;
    const std::uint64_t high = ((value >> 16) + (later.value >> 16) + later.bytes * byteSum) % modulus;
    *this = {static_cast<std::uint32_t>(high << 16 | low), bytes + later.bytes};
}

} // namespace orbfill::png
