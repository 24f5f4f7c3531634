#include "packing/files/exif_orientation.hpp"

#include <libexif/exif-data.h>

#include <algorithm>
#include <memory>
#include <string>

namespace orbfill {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view pngSignature = "\x89PNG\r\n\x1a\n";
constexpr std::string_view exifHeader = "Exif\0\0"sv;

std::size_t bigEndian(std::string_view bytes) {
    std::size_t number = 0;
    for (const char byte : bytes)
        number = number << 8 | static_cast<unsigned char>(byte);
    return number;
}

/// With the header by which libexif knows it, which a PNG leaves out.
std::string pngExif(std::string_view chunks) {
    constexpr std::size_t frameBytes = 12; // the length, the type and the checksum
    while (chunks.size() >= frameBytes) {
        const std::size_t length = bigEndian(chunks.substr(0, 4));
        if (chunks.substr(4, 4) == "eXIf")
            return std::string(exifHeader).append(chunks.substr(8, length));
        chunks.remove_prefix(std::min(frameBytes + length, chunks.size()));
    }
    return {};
}

/// libexif's own search gives up at a comment.
std::string jpegExif(std::string_view segments) {
    constexpr std::size_t headBytes = 4; // the marker, then a length that counts itself
    while (segments.size() >= headBytes && segments[0] == '\xff') {
        if (segments[1] == '\xe1' && segments.substr(headBytes).starts_with(exifHeader))
            return std::string(segments.substr(headBytes, bigEndian(segments.substr(2, 2))));
        segments.remove_prefix(std::min(2 + bigEndian(segments.substr(2, 2)), segments.size()));
    }
    return {};
}

int orientationTag(std::string_view bytes) {
    const std::unique_ptr<ExifData, void (*)(ExifData*)> exif(
        exif_data_new_from_data(reinterpret_cast<const unsigned char*>(bytes.data()),
                                static_cast<unsigned>(bytes.size())),
        exif_data_unref);
    const ExifEntry* entry = exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < sizeof(ExifShort))
        return 1;
    return exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
}

} // namespace

Orientation exifOrientation(std::string_view file) {
    const bool isPng = file.starts_with(pngSignature);
    const int tag = orientationTag(isPng ? pngExif(file.substr(pngSignature.size())) : jpegExif(file.substr(2)));
    return {.transposed = tag >= 5 && tag <= 8,
            .rowsReversed = tag == 2 || tag == 3 || tag == 7 || tag == 8,
            .columnsReversed = tag == 3 || tag == 4 || tag == 6 || tag == 7};
}

} // namespace orbfill
