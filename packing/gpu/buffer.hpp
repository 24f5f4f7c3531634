#pragma once

#include "packing/gpu/context.hpp"
#include "packing/gpu/handle.hpp"

#include <span>
#include <vector>

namespace orbfill::gpu {

/// GPU memory for shaders. Sizes and offsets are in bytes unless a type is given. New contents are undefined.
class Buffer {
public:
    Buffer() = default;

    /// `purpose` names it in the Error thrown if the device cannot hold it. Holds at least 16 bytes.
    Buffer(std::string_view purpose, std::uint64_t bytes);

    template <class T>
    Buffer(std::string_view purpose, const std::vector<T>& items) : Buffer(purpose, items.size() * sizeof(T)) {
        write(std::span(items));
    }

    unsigned id() const { return handle_.id(); }
    std::uint64_t size() const { return memory_.bytes(); }

    /// Makes it hold at least `bytes`, with room to spare, keeping the first `keptBytes`.
    void reserve(std::string_view purpose, std::uint64_t bytes, std::uint64_t keptBytes = 0);

    /// Makes it hold about `bytes`, with undefined contents; reuses the memory it has if that is near enough.
    void resize(std::string_view purpose, std::uint64_t bytes);

    void fill(std::uint32_t word) { fill(word, 0, size()); }
    void fill(std::uint32_t word, std::uint64_t offset, std::uint64_t bytes);
    void copyFrom(const Buffer& source, std::uint64_t bytes, std::uint64_t from = 0, std::uint64_t to = 0);
    void writeBytes(std::span<const std::byte> bytes, std::uint64_t offset = 0);
    void readBytes(std::span<std::byte> bytes, std::uint64_t offset = 0) const;

    template <class T>
    void write(std::span<const T> items, std::size_t first = 0) {
        writeBytes(std::as_bytes(items), first * sizeof(T));
    }

    template <class T>
    std::vector<T> read(std::size_t count, std::size_t first = 0) const {
        std::vector<T> items(count);
        readBytes(std::as_writable_bytes(std::span(items)), first * sizeof(T));
        return items;
    }

    template <class T>
    T readOne(std::size_t index = 0) const {
        return read<T>(1, index).front();
    }

private:
    MemoryShare memory_;
    Handle handle_;

    /// Host memory that reads pass through: a driver may move a buffer that is read directly out of GPU memory.
    struct Staging {
        Handle handle;
        std::span<const std::byte> mapped;
    };
    mutable Staging staging_;
};

} // namespace orbfill::gpu
