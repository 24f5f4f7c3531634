#include "packing/gpu/device.hpp"

#include "packing/platform/host_memory.hpp"

#include <glad/gl.h>

#include <atomic>
#include <cstdlib>
#include <utility>

namespace orbfill::gpu {
namespace {

// GL's entry points belong to the process, and so does what we know of the device behind them.
Device loadedDevice;
std::atomic<std::uint64_t> bytesInUse;
std::atomic<std::uint64_t> byteLimit;

std::uint64_t queryNumber(GLenum name) {
    GLint64 value = 0;
    glGetInteger64v(name, &value);
    return static_cast<std::uint64_t>(value);
}

std::string queryText(GLenum name) {
    return reinterpret_cast<const char*>(glGetString(name));
}

Device queryDevice() {
    Device found{.name = queryText(GL_RENDERER)};
    found.software = found.name.starts_with("llvmpipe");
    found.maxBufferBytes = queryNumber(GL_MAX_SHADER_STORAGE_BLOCK_SIZE);
    found.maxTextureSize = static_cast<int>(queryNumber(GL_MAX_TEXTURE_SIZE));
    found.max3dTextureSize = static_cast<int>(queryNumber(GL_MAX_3D_TEXTURE_SIZE));
    const bool tellsMemory = GLAD_GL_NVX_gpu_memory_info != 0 && !found.software;
    found.memoryBytes =
        tellsMemory ? queryNumber(GL_GPU_MEMORY_INFO_TOTAL_AVAILABLE_MEMORY_NVX) << 10 : hostMemoryBytes();
    return found;
}

} // namespace

void loadOpenGl(GlFunction (*findFunction)(const char*)) {
    if (gladLoadGL(findFunction) == 0)
        throw Error("Orbfill needs OpenGL 4.5, but no OpenGL driver answered");
    if (GLAD_GL_VERSION_4_5 == 0)
        throw Error("Orbfill needs OpenGL 4.5, but {} offers {}", queryText(GL_RENDERER), queryText(GL_VERSION));
    loadedDevice = queryDevice();
    const char* megabytes = std::getenv("ORBFILL_GPU_MEMORY_MB");
    byteLimit = megabytes != nullptr ? std::strtoull(megabytes, nullptr, 10) << 20 : loadedDevice.memoryBytes / 4 * 3;
}

const Device& device() {
    return loadedDevice;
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

std::uint64_t memoryInUse() {
    return bytesInUse;
}

std::uint64_t memoryLimit() {
    return byteLimit;
}

void setMemoryLimit(std::uint64_t bytes) {
    byteLimit = bytes;
}

MemoryShare::MemoryShare(std::string_view purpose, std::uint64_t bytes) : bytes_(bytes) {
    if (bytesInUse + bytes > byteLimit)
        throw Error("not enough GPU memory for {}: it needs {} MiB, and {} of the {} MiB limit are in use", purpose,
                    (bytes >> 20) + 1, bytesInUse >> 20, byteLimit >> 20);
    bytesInUse += bytes;
}

MemoryShare::~MemoryShare() {
    bytesInUse -= bytes_;
}

MemoryShare::MemoryShare(MemoryShare&& other) noexcept : bytes_(std::exchange(other.bytes_, 0)) {}

MemoryShare& MemoryShare::operator=(MemoryShare&& other) noexcept {
    std::swap(bytes_, other.bytes_);
    return *this;
}

} // namespace orbfill::gpu
