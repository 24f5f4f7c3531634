#pragma once

#include "packing/gpu/context.hpp"
#include "packing/gpu/handle.hpp"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <span>
#include <vector>

namespace orbfill::gpu {

/// On the host, texels of the 16-bit float formats are 32-bit floats; all others are as named.
enum class Format { R8, R8ui, R32f, R32ui, Rg32ui, Rgba8, Rgba16f, Rgba32f, Rgba32ui };

unsigned glFormatOf(Format format);
Handle createTexture(unsigned target);

enum class Filter { Nearest, Linear };
enum class Wrap { Clamp, Repeat };

/// A 2D or 3D texture of one level, with undefined contents, unfiltered and clamped until told otherwise.
class Texture {
public:
    Texture() = default;

    /// `purpose` names it in the Error thrown if the device cannot hold it.
    Texture(std::string_view purpose, Format format, glm::ivec2 size);
    Texture(std::string_view purpose, Format format, glm::ivec3 size);

    unsigned id() const { return handle_.id(); }
    glm::ivec3 size() const { return size_; }
    Format format() const { return format_; }

    /// Makes it a 2D texture of this size, unless it has that size already.
    void resize(std::string_view purpose, Format format, glm::ivec2 size, Filter filter = Filter::Nearest);

    void setSampling(Filter filter, Wrap wrap = Wrap::Clamp);
    void clear();

    /// The whole texture, with rows tightly packed.
    void writeBytes(std::span<const std::byte> texels);
    void readBytes(std::span<std::byte> texels) const;

    template <class T>
    void write(const std::vector<T>& texels) {
        writeBytes(std::as_bytes(std::span(texels)));
    }

    template <class T>
    std::vector<T> read() const {
        std::vector<T> texels(hostBytes() / sizeof(T));
        readBytes(std::as_writable_bytes(std::span(texels)));
        return texels;
    }

private:
    Texture(std::string_view purpose, Format format, glm::ivec3 size, bool volume);
    std::size_t hostBytes() const;

    Format format_ = Format::Rgba8;
    glm::ivec3 size_{0};
    bool volume_ = false;
    MemoryShare memory_;
    Handle handle_;
};

} // namespace orbfill::gpu
