#pragma once

#include <string_view>

namespace orbfill {

/// How a file's pixels are stored, against the picture as it is meant to be seen.
struct Orientation {
    bool transposed = false;      ///< the picture's rows are the file's columns
    bool rowsReversed = false;    ///< each of the file's rows runs backwards
    bool columnsReversed = false; ///< and each of its columns
};

/// From the EXIF data in the bytes of a JPEG or PNG file; upright if there is none.
Orientation exifOrientation(std::string_view file);

} // namespace orbfill
