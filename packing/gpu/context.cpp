#include "packing/gpu/context.hpp"

#include "packing/platform/host_memory.hpp"

#include <glad/gl.h>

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

Device loadDevice() {
    if (gladLoadGL(platform::HeadlessGl::findFunction) == 0)
        throw Error("Orbfill needs OpenGL 4.5, but no OpenGL driver answered");
    if (GLAD_GL_VERSION_4_5 == 0)
        throw Error("Orbfill needs OpenGL 4.5, but {} offers {}", queryText(GL_RENDERER), queryText(GL_VERSION));
    Device found{.name = queryText(GL_RENDERER)};
    found.software = found.name.starts_with("llvmpipe");
    found.maxBufferBytes = queryNumber(GL_MAX_SHADER_STORAGE_BLOCK_SIZE);
    found.maxTextureSize = static_cast<int>(queryNumber(GL_MAX_TEXTURE_SIZE));
    found.max3dTextureSize = static_cast<int>(queryNumber(GL_MAX_3D_TEXTURE_SIZE));
    const bool tellsMemory = GLAD_GL_NVX_gpu_memory_info != 0 && !found.software;
    const std::uint64_t memory =
        tellsMemory ? queryNumber(GL_GPU_MEMORY_INFO_TOTAL_AVAILABLE_MEMORY_NVX) << 10 : hostMemoryBytes();
    const char* megabytes = std::getenv("ORBFILL_GPU_MEMORY_MB");
    found.memoryLimit = megabytes != nullptr ? std::strtoull(megabytes, nullptr, 10) << 20 : memory / 4 * 3;
    return found;
}

} // namespace

Context::Context() {
    std::string refusals;
    for (const platform::HeadlessGl::Device device : platform::HeadlessGl::devices()) {
        try {
            gl_.emplace(device);
            device_ = loadDevice();
            currentContext = this;
            return;
        } catch (const Error& error) {
            refusals += fmt::format("{}{}", refusals.empty() ? "" : "; ", error.what());
        }
    }
    throw Error("{}", refusals.empty() ? "Orbfill needs OpenGL 4.5, but the system lists no device" : refusals);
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
