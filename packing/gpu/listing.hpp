#pragma once

#include "packing/gpu/program.hpp"

namespace orbfill::gpu {

/// A storage block that a shader appends to.
struct ListedItems {
    std::string_view block;
    Buffer& buffer;
    std::size_t bytesEach;
    std::string_view purpose;
};

/// Runs a program that includes gpu/listing.glsl over `taken` things, and gives how many items it lists. If that is
/// more than there is room for, it makes room and runs it again. Waits for the GPU.
std::uint32_t runListing(Program& program, std::uint32_t taken, Buffer& counter, const ListedItems& items);

} // namespace orbfill::gpu
