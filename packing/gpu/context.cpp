#include "packing/gpu/context.hpp"

#include "packing/platform/host_memory.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace orbfill::gpu {
namespace {

thread_local Context* currentContext = nullptr;

std::uint64_t queryNumber(GLenum name) {
    GLint64 value = 0;
    glGetInteger64v(name, &value);
    return static_cast<std::uint64_t>(value);
}

std::string queryText(GLenum name) {
    return reinterpret_cast<const char*>(glGetString(name));
}

/// Leaves its context in `gl`, if it gives one.
Candidate startDevice(platform::HeadlessGl::Device id, std::optional<platform::HeadlessGl>& gl) {
    Device found{.name = "an unnamed device"};
    try {
        gl.emplace(id);
    } catch (const Error& error) {
        return {found, error.what()};
    }
    if (gladLoadGL(platform::HeadlessGl::findFunction) == 0)
        return {found, "no OpenGL driver answered"};
    found.name = queryText(GL_RENDERER);
    found.software = found.name.starts_with("llvmpipe");
    if (GLAD_GL_VERSION_4_5 == 0)
        return {found, fmt::format("it offers OpenGL {}, not 4.5", queryText(GL_VERSION))};
    const std::uint64_t blocks =
        std::min(queryNumber(GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS), queryNumber(GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS));
    if (blocks < mostStorageBlocks)
        return {found, fmt::format("it gives a shader {} storage blocks, not {}", blocks, mostStorageBlocks)};
    found.maxBufferBytes = queryNumber(GL_MAX_SHADER_STORAGE_BLOCK_SIZE);
    found.maxTextureSize = static_cast<int>(queryNumber(GL_MAX_TEXTURE_SIZE));
    found.max3dTextureSize = static_cast<int>(queryNumber(GL_MAX_3D_TEXTURE_SIZE));
    if (GLAD_GL_NVX_gpu_memory_info != 0 && !found.software)
        found.ownMemory = queryNumber(GL_GPU_MEMORY_INFO_DEDICATED_VIDMEM_NVX) << 10;
    const char* megabytes = std::getenv("ORBFILL_GPU_MEMORY_MB");
    found.memoryLimit = megabytes != nullptr ? std::strtoull(megabytes, nullptr, 10) << 20
                                             : usableMemory(found.ownMemory, hostMemoryBytes());
    return {found};
}

} // namespace

std::vector<Candidate> listDevices() {
    std::vector<Candidate> candidates;
    std::optional<platform::HeadlessGl> gl;
    for (const platform::HeadlessGl::Device id : platform::HeadlessGl::devices())
        candidates.push_back(startDevice(id, gl));
    return candidates;
}

Context::Context(std::string_view wanted) {
    const std::vector<platform::HeadlessGl::Device> ids = platform::HeadlessGl::devices();
    std::vector<Candidate> candidates;
    for (const platform::HeadlessGl::Device id : ids)
        if (candidates.empty() || !wanted.empty() || !isStrongGpu(candidates.back()))
            candidates.push_back(startDevice(id, gl_));
    const std::size_t chosen = chooseDevice(candidates, wanted);
    const Candidate started = chosen + 1 == candidates.size() ? candidates.back() : startDevice(ids[chosen], gl_);
    if (!started.refusal.empty())
        throw Error("{} would not start again, as {}", started.device.name, started.refusal);
    device_ = started.device;
    for (const auto& [other, refusal] : candidates)
        if (device_.software && wanted.empty() && !other.software)
            device_.whyNoGpu += fmt::format("{} is passed over, as {}. ", other.name, refusal);
    if (!device_.whyNoGpu.empty())
        device_.whyNoGpu += "Software takes its place, which is far slower.";
    currentContext = this;
}

Context::~Context() {
    currentContext = nullptr;
}

Context& Context::current() {
    if (currentContext == nullptr)
        throw std::logic_error("this thread has no GL context");
    return *currentContext;
}

void finish() {
    glFinish();
    checkErrors("working");
}

void checkErrors(std::string_view doing) {
    const GLenum error = glGetError();
    if (error == GL_CONTEXT_LOST || glGetGraphicsResetStatus() != GL_NO_ERROR)
        throw ContextLost("the OpenGL context on {} was lost while {}", device().name, doing);
    if (error == GL_OUT_OF_MEMORY)
        throw Error("{} ran out of GPU memory while {}", device().name, doing);
    if (error != GL_NO_ERROR)
        throw Error("{} reported OpenGL error {:#x} while {}", device().name, error, doing);
}

MemoryShare::MemoryShare(std::string_view purpose, std::uint64_t bytes) : bytes_(bytes) {
    std::uint64_t& inUse = Context::current().memoryInUse_;
    if (inUse + bytes > device().memoryLimit)
        throw Error("not enough GPU memory for {}: it needs {} MiB, and {} of the {} MiB limit are in use", purpose,
                    (bytes >> 20) + 1, inUse >> 20, device().memoryLimit >> 20);
    inUse += bytes;
}

MemoryShare::~MemoryShare() {
    if (currentContext != nullptr)
        currentContext->memoryInUse_ -= bytes_;
}

MemoryShare::MemoryShare(MemoryShare&& other) noexcept : bytes_(std::exchange(other.bytes_, 0)) {}

MemoryShare& MemoryShare::operator=(MemoryShare&& other) noexcept {
    std::swap(bytes_, other.bytes_);
    return *this;
}

} // namespace orbfill::gpu
