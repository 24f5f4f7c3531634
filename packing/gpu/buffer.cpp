#include "packing/gpu/buffer.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <bit>

namespace orbfill::gpu {
namespace {

constexpr std::uint64_t leastBytes = 16;
constexpr std::size_t leastStagingBytes = 4096;
constexpr std::size_t mostStagingBytes = 16 << 20;

GLintptr toGl(std::uint64_t bytes) {
    return static_cast<GLintptr>(bytes);
}

std::uint64_t allowedSize(std::string_view purpose, std::uint64_t bytes) {
    if (bytes > device().maxBufferBytes)
        throw Error("{} would take {} MiB, past the {} MiB limit on a buffer of {}", purpose, (bytes >> 20) + 1,
                    device().maxBufferBytes >> 20, device().name);
    return std::max(leastBytes, (bytes + 3) / 4 * 4);
}

Handle allocate(std::string_view purpose, std::uint64_t bytes, GLbitfield flags) {
    GLuint id = 0;
    glCreateBuffers(1, &id);
    Handle handle(id, [](GLuint name) { glDeleteBuffers(1, &name); });
    glNamedBufferStorage(id, toGl(bytes), nullptr, flags);
    checkErrors(fmt::format("allocating {}", purpose));
    return handle;
}

} // namespace

Buffer::Buffer(std::string_view purpose, std::uint64_t bytes)
    : memory_(purpose, allowedSize(purpose, bytes)), handle_(allocate(purpose, size(), GL_DYNAMIC_STORAGE_BIT)) {
    // If its first use were a clear, NVIDIA would build the buffer in host memory and upload it, 15 times slower.
    copyFrom(*this, 4, 0, 4);
}

void Buffer::reserve(std::string_view purpose, std::uint64_t bytes, std::uint64_t keptBytes) {
    if (id() != 0 && bytes <= size())
        return;
    Buffer larger(purpose, std::max(bytes, std::min(2 * size(), device().maxBufferBytes / 4 * 4)));
    larger.copyFrom(*this, keptBytes);
    *this = std::move(larger);
}

void Buffer::resize(std::string_view purpose, std::uint64_t bytes) {
    if (id() != 0 && bytes <= size() && size() <= 2 * std::max(bytes, leastBytes))
        return;
    *this = {}; // first, so that old and new need not fit together
    *this = Buffer(purpose, bytes);
}

void Buffer::fill(std::uint32_t word, std::uint64_t offset, std::uint64_t bytes) {
    // NVIDIA clears buffers a hundred times slower than it copies them.
    constexpr std::uint64_t longestClear = 1 << 18;
    std::uint64_t done = std::min(bytes, longestClear);
    if (done > 0)
        glClearNamedBufferSubData(id(), GL_R32UI, toGl(offset), toGl(done), GL_RED_INTEGER, GL_UNSIGNED_INT, &word);
    for (; done < bytes; done *= 2)
        copyFrom(*this, std::min(done, bytes - done), offset, offset + done);
}

void Buffer::copyFrom(const Buffer& source, std::uint64_t bytes, std::uint64_t from, std::uint64_t to) {
    if (bytes > 0)
        glCopyNamedBufferSubData(source.id(), id(), toGl(from), toGl(to), toGl(bytes));
}

void Buffer::writeBytes(std::span<const std::byte> bytes, std::uint64_t offset) {
    if (!bytes.empty())
        glNamedBufferSubData(id(), toGl(offset), toGl(bytes.size()), bytes.data());
}

void Buffer::readBytes(std::span<std::byte> bytes, std::uint64_t offset) const {
    const std::size_t wanted = std::clamp(std::bit_ceil(bytes.size()), leastStagingBytes, mostStagingBytes);
    if (staging_.mapped.size() < wanted) {
        constexpr GLbitfield access = GL_MAP_READ_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
        auto handle = allocate("a read-back buffer", wanted, access | GL_CLIENT_STORAGE_BIT);
        const void* mapped = glMapNamedBufferRange(handle.id(), 0, toGl(wanted), access);
        checkErrors("mapping a read-back buffer");
        staging_ = {std::move(handle), {static_cast<const std::byte*>(mapped), wanted}};
    }
    for (std::size_t done = 0; done < bytes.size(); done += wanted) {
        const std::size_t piece = std::min(wanted, bytes.size() - done);
        glCopyNamedBufferSubData(id(), staging_.handle.id(), toGl(offset + done), 0, toGl(piece));
        finish();
        std::copy_n(staging_.mapped.data(), piece, bytes.data() + done);
    }
}

} // namespace orbfill::gpu
