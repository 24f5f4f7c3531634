#include "renderer/picture.hpp"

#include "packing/base/error.hpp"
#include "packing/io/file_kinds.hpp"

#include <stb_image_write.h>

namespace orbfill {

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

void writePicture(const Destination& target, const Picture& picture) {
    const std::filesystem::path& path = target.path;
    checkIsNoCache(path);
    const PictureFormat format = pictureFormatOf(path);
    if (format == PictureFormat::Hdr ? picture.radiance.empty() : picture.bytes.empty())
        throw Error("{}: the picture was not made for this format", path.string());

    std::string file;
    const auto append = [](void* text, void* bytes, int size) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
    };
    constexpr int jpegQuality = 95;
    const int width = picture.size.x;
    const int height = picture.size.y;
    int encoded = 0;
    if (format == PictureFormat::Png)
        encoded = stbi_write_png_to_func(append, &file, width, height, picture.channels, picture.bytes.data(), 0);
    else if (format == PictureFormat::Jpeg)
        encoded =
            stbi_write_jpg_to_func(append, &file, width, height, picture.channels, picture.bytes.data(), jpegQuality);
    else
        encoded = stbi_write_hdr_to_func(append, &file, width, height, picture.channels, picture.radiance.data());
    if (encoded == 0)
        throw Error("{}: there is not enough memory to encode {} x {} pixels", path.string(), width, height);
    writeFile(target, file);
}

} // namespace orbfill
