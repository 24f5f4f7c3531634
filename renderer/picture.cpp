#include "renderer/picture.hpp"

#include "packing/base/background.hpp"
#include "packing/base/error.hpp"
#include "packing/cache/cache.hpp"
#include "packing/cache/png_writer.hpp"

#include <stb_image_write.h>

namespace orbfill {
namespace {

/// A JPEG or HDR file; empty if memory runs out.
std::string encodeWithStb(const Picture& picture, PictureFormat format) {
    std::string file;
    const auto append = [](void* text, void* bytes, int size) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
    };
    constexpr int jpegQuality = 95;
    const int width = picture.size.x;
    const int height = picture.size.y;
    int encoded = 0;
    if (format == PictureFormat::Jpeg)
        encoded =
            stbi_write_jpg_to_func(append, &file, width, height, picture.channels, picture.bytes.data(), jpegQuality);
    else
        encoded = stbi_write_hdr_to_func(append, &file, width, height, picture.channels, picture.radiance.data());
    if (encoded == 0)
        file.clear();
    return file;
}

void writeWithStb(AtomicFile& file, const std::filesystem::path& path, Picture picture, const Progress& progress) {
    constexpr Seconds pixelTime(30e-9);
    const glm::ivec2 size = picture.size;
    const std::string bytes = runWithEstimate(
        [picture = std::move(picture), format = pictureFormatOf(path)] { return encodeWithStb(picture, format); },
        pixelTime * size.x * size.y, progress);
    if (bytes.empty())
        throw Error("{}: there is not enough memory to encode {} x {} pixels", path.string(), size.x, size.y);
    file.write(bytes);
}

void writePng(AtomicFile& file, const Picture& picture, const Progress& progress) {
    png::writePicture(file, picture.size, picture.channels == 4 ? png::Pixel::Rgba8 : png::Pixel::Rgb8, picture.bytes,
                      progress);
}

} // namespace

PictureFormat pictureFormatOf(const std::filesystem::path& path) {
    const std::string extension = extensionOf(path);
    if (extension == ".png")
        return PictureFormat::Png;
    if (extension == ".jpg" || extension == ".jpeg")
        return PictureFormat::Jpeg;
    if (extension == ".hdr")
        return PictureFormat::Hdr;
    throw Error("{}: a picture's name must end in .png, .jpg, .jpeg or .hdr", path.string());
}

void writePicture(const Destination& target, Picture picture, const Progress& progress) {
    const std::filesystem::path& path = target.path;
    checkIsNoCache(path);
    const PictureFormat format = pictureFormatOf(path);
    if (format == PictureFormat::Hdr ? picture.radiance.empty() : picture.bytes.empty())
        throw Error("{}: the picture was not made for this format", path.string());

    AtomicFile file(target);
    if (format == PictureFormat::Png)
        writePng(file, picture, progress);
    else
        writeWithStb(file, path, std::move(picture), progress);
    progress(1);
    file.commit();
}

} // namespace orbfill
