#include "packing/gpu/texture.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <array>

namespace orbfill::gpu {
namespace {

struct FormatInfo {
    GLenum internal;
    GLenum channels;
    GLenum hostType;
    std::size_t deviceBytes;
    std::size_t hostBytes;
};

const FormatInfo& infoOf(Format format) {
    static constexpr std::array<FormatInfo, 9> table{{
        {GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1, 1},
        {GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE, 1, 1},
        {GL_R32F, GL_RED, GL_FLOAT, 4, 4},
        {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, 4, 4},
        {GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT, 8, 8},
        {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4, 4},
        {GL_RGBA16F, GL_RGBA, GL_FLOAT, 8, 16},
        {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16, 16},
        {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16, 16},
    }};
    return table.at(static_cast<std::size_t>(format));
}

std::size_t texelCount(glm::ivec3 size) {
    return static_cast<std::size_t>(size.x) * size.y * size.z;
}

} // namespace

Texture::Texture(std::string_view purpose, Format format, glm::ivec2 size)
    : Texture(purpose, format, {size, 1}, false) {}

Texture::Texture(std::string_view purpose, Format format, glm::ivec3 size) : Texture(purpose, format, size, true) {}

Texture::Texture(std::string_view purpose, Format format, glm::ivec3 size, bool volume)
    : format_(format), size_(size), volume_(volume) {
    const int limit = volume ? device().max3dTextureSize : device().maxTextureSize;
    if (const int longest = std::max({size.x, size.y, size.z}); longest > limit)
        throw Error("{} would be {} texels across, past the limit of {} on {}", purpose, longest, limit, device().name);
    constexpr std::uint64_t mostInSoftware = std::uint64_t{2} << 30; // which GL has no way to ask for
    const std::uint64_t bytes = texelCount(size) * infoOf(format).deviceBytes;
    if (device().software && bytes > mostInSoftware)
        throw Error("{} would take {} MiB, past the {} MiB limit on a texture of {}", purpose, (bytes >> 20) + 1,
                    mostInSoftware >> 20, device().name);
    memory_ = MemoryShare(purpose, bytes);

    handle_ = createTexture(volume ? GL_TEXTURE_3D : GL_TEXTURE_2D);
    if (volume)
        glTextureStorage3D(id(), 1, glFormatOf(format), size.x, size.y, size.z);
    else
        glTextureStorage2D(id(), 1, glFormatOf(format), size.x, size.y);
    setSampling(Filter::Nearest);
    checkErrors(fmt::format("allocating {}", purpose));
}

Handle createTexture(unsigned target) {
    GLuint id = 0;
    glCreateTextures(target, 1, &id);
    return {id, [](GLuint name) { glDeleteTextures(1, &name); }};
}

unsigned glFormatOf(Format format) {
    return infoOf(format).internal;
}

void Texture::resize(std::string_view purpose, Format format, glm::ivec2 size, Filter filter) {
    if (glm::ivec2(size_) == size)
        return;
    *this = {}; // frees the old one first
    *this = Texture(purpose, format, size);
    setSampling(filter);
}

void Texture::setSampling(Filter filter, Wrap wrap) {
    for (const GLenum name : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTextureParameteri(id(), name, filter == Filter::Linear ? GL_LINEAR : GL_NEAREST);
    for (const GLenum name : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
        glTextureParameteri(id(), name, wrap == Wrap::Repeat ? GL_REPEAT : GL_CLAMP_TO_EDGE);
}

void Texture::clear() {
    glClearTexImage(id(), 0, infoOf(format_).channels, infoOf(format_).hostType, nullptr);
}

void Texture::writeBytes(std::span<const std::byte> texels) {
    if (texels.size() != hostBytes())
        throw std::logic_error("the texels do not match the texture's size");
    const FormatInfo& info = infoOf(format_);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    if (volume_)
        glTextureSubImage3D(id(), 0, 0, 0, 0, size_.x, size_.y, size_.z, info.channels, info.hostType, texels.data());
    else
        glTextureSubImage2D(id(), 0, 0, 0, size_.x, size_.y, info.channels, info.hostType, texels.data());
}

void Texture::readBytes(std::span<std::byte> texels) const {
    const FormatInfo& info = infoOf(format_);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glGetTextureImage(id(), 0, info.channels, info.hostType, static_cast<GLsizei>(texels.size()), texels.data());
    checkErrors("reading a texture");
}

std::size_t Texture::hostBytes() const {
    return texelCount(size_) * infoOf(format_).hostBytes;
}

} // namespace orbfill::gpu
