#pragma once

#include "packing/base/error.hpp"

#include <cstdint>
#include <string>

namespace orbfill::gpu {

struct Device {
    std::string name;
    bool software = false;
    std::uint64_t maxBufferBytes = 0;
    int maxTextureSize = 0;
    int max3dTextureSize = 0;
    std::uint64_t memoryBytes = 0; ///< the device's own where it tells, else the host's
};

/// The context was reset: all its objects are gone, and only a new context can go on.
class ContextLost : public Error {
public:
    using Error::Error;
};

using GlFunction = void (*)();

/// Loads OpenGL from the current context. Throws an Error that names the device and its version if that is below 4.5.
void loadOpenGl(GlFunction (*findFunction)(const char*));

const Device& device();

/// Waits for all work sent so far, then throws if any of it failed.
void finish();

/// Throws an Error if a GL call has failed since the last check; `doing` completes "while ...".
void checkErrors(std::string_view doing);

/// Bytes held by all buffers and textures.
std::uint64_t memoryInUse();

/// Allocations that would take memoryInUse() past this are refused. It starts as most of Device::memoryBytes, or as
/// ORBFILL_GPU_MEMORY_MB if that is set.
std::uint64_t memoryLimit();
void setMemoryLimit(std::uint64_t bytes);

/// Counts bytes towards memoryInUse() for as long as it lives. Throws an Error that names `purpose` past the limit.
class MemoryShare {
public:
    MemoryShare() = default;
    MemoryShare(std::string_view purpose, std::uint64_t bytes);
    ~MemoryShare();
    MemoryShare(MemoryShare&& other) noexcept;
    MemoryShare& operator=(MemoryShare&& other) noexcept;

    std::uint64_t bytes() const { return bytes_; }

private:
    std::uint64_t bytes_ = 0;
};

} // namespace orbfill::gpu
