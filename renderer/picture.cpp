#include "renderer/picture.hpp"

#include "packing/base/background.hpp"
#include "packing/base/error.hpp"
#include "packing/cache/cache.hpp"
#include "packing/cache/png_writer.hpp"
#include "packing/files/exr_file.hpp"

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
    if (picture.heights.empty())
        return png::writePicture(file, picture.size, picture.channels == 4 ? png::Pixel::Rgba8 : png::Pixel::Rgb8,
                                 picture.bytes, progress);
    std::vector<std::uint8_t> bigEndian(2 * picture.heights.size());
    for (std::size_t at = 0; const std::uint16_t height : picture.heights) {
        bigEndian[at++] = height >> 8;
        bigEndian[at++] = height & 255;
    }
    png::writePicture(file, picture.size, png::Pixel::Grey16, bigEndian, progress);
}

void writeExr(AtomicFile& file, const Picture& picture, const Progress& progress) {
    std::vector<exr::Channel> channels;
    const auto addLayer = [&](std::string_view prefix, std::string_view letters, const auto* first, bool halved) {
        for (std::size_t index = 0; index < letters.size(); ++index)
            channels.push_back({fmt::format("{}{}", prefix, letters[index]), first + index, letters.size(), halved});
    };
    addLayer("", picture.channels == 4 ? "RGBA" : "RGB", picture.radiance.data(), !picture.isMap);
    if (picture.layers) {
        addLayer("albedo.", "RGB", &picture.layers->albedo.front().x, true);
        addLayer("normal.", "XYZ", &picture.layers->normal.front().x, true);
        addLayer("depth.", "Z", picture.layers->depth.data(), false);
        addLayer("id.", "X", picture.layers->id.data(), false);
    }
    exr::write(file, picture.size, channels, progress);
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
    if (extension == ".exr")
        return PictureFormat::Exr;
    throw Error("{}: a picture's name must end in .png, .jpg, .jpeg, .hdr or .exr, and a video's in .mp4",
                path.string());
}

void writePicture(const Destination& target, Picture picture, const Progress& progress) {
    const std::filesystem::path& path = target.path;
    checkIsNoCache(path);
    const PictureFormat format = pictureFormatOf(path);
    if (isLinear(format) ? picture.radiance.empty() : picture.bytes.empty())
        throw Error("{}: the picture was not made for this format", path.string());

    AtomicFile file(target);
    if (format == PictureFormat::Png)
        writePng(file, picture, progress);
    else if (format == PictureFormat::Exr)
        writeExr(file, picture, progress);
    else
        writeWithStb(file, path, std::move(picture), progress);
    progress(1);
    file.commit();
}

} // namespace orbfill
