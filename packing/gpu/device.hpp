#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace orbfill::gpu {

/// A plain value, so that a thread with no context can plan for it.
struct Device {
    std::string name;
    bool software = false;
    std::uint64_t maxBufferBytes = 0;
    int maxTextureSize = 0;
    int max3dTextureSize = 0;
    std::uint64_t ownMemory = 0;   ///< 0 if it has none, or does not say
    std::uint64_t memoryLimit = 0; ///< ORBFILL_GPU_MEMORY_MB; or most of its own memory, or else of the host's
    std::string whyNoGpu{};        ///< if software was taken unasked, and the system lists a GPU
};

/// OpenGL 4.5 promises only 8.
constexpr int mostStorageBlocks = 12;

/// One of the system's devices.
struct Candidate {
    Device device;
    std::string refusal{}; ///< why Orbfill cannot use it
};

/// The memory that a device may be asked for. A driver may count much of the host's as a card's, which is far slower;
/// but a chip that has little of its own works from the host's.
std::uint64_t usableMemory(std::uint64_t own, std::uint64_t host);

/// Whether no other could be much better, so that they need not be started.
bool isStrongGpu(const Candidate& candidate);

/// The one that `wanted` names: "software", its number from 1, or part of its name in any letter case. If that is
/// empty, the GPU with the most memory of its own, or else software. Throws an Error that lists them all if there is
/// none.
std::size_t chooseDevice(std::span<const Candidate> candidates, std::string_view wanted);

/// A numbered line for each.
std::string describeDevices(std::span<const Candidate> candidates);

} // namespace orbfill::gpu
