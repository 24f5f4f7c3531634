#pragma once

#include "packing/base/error.hpp"
#include "packing/gpu/device.hpp"
#include "packing/gpu/pacer.hpp"
#include "packing/platform/headless_gl.hpp"

#include <cstdint>
#include <optional>
#include <string>

namespace orbfill::gpu {

/// The context was reset: all its objects are gone, and only a new context can go on.
class ContextLost : public Error {
public:
    using Error::Error;
};

/// An OpenGL 4.5 context with no display, its device, and the account of its memory. As in OpenGL itself, it is
/// current on the thread that made it, and what that thread makes belongs to it and must be destroyed before it.
class Context {
public:
    /// On the device that chooseDevice() takes.
    explicit Context(std::string_view wanted = {});
    ~Context();

    /// This thread's. It is a logic_error if there is none.
    static Context& current();

    const Device& device() const { return device_; }

    /// Bytes held by its buffers and textures. Allocations that would take that past the device's limit are refused.
    std::uint64_t memoryInUse() const { return memoryInUse_; }
    void limitMemory(std::uint64_t bytes) { device_.memoryLimit = bytes; }

    /// How long one dispatch should take.
    Seconds dispatchBudget{0.05};

    /// For tests and benchmarks: told of each dispatch once it has been launched.
    std::function<void(const Dispatch&)> watchDispatch;
    /// Likewise: has software take the branches that are tuned for a GPU, as if it were a very slow one.
    void poseAsGpu() { device_.software = false; }

private:
    friend class MemoryShare;

    std::optional<platform::HeadlessGl> gl_;
    Device device_;
    std::uint64_t memoryInUse_ = 0;
};

/// Starts each in turn, so this thread must have no context.
std::vector<Candidate> listDevices();

inline const Device& device() {
    return Context::current().device();
}

/// Waits for all work sent so far, then throws if any of it failed.
void finish();

/// Throws an Error if a GL call has failed since the last check; `doing` completes "while ...".
void checkErrors(std::string_view doing);

/// Counts bytes towards the context's memory for as long as it lives. Throws an Error that names `purpose` past the
/// limit.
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
