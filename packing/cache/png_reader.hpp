#pragma once

#include "packing/base/error.hpp"
#include "packing/files/input_file.hpp"

#include <functional>
#include <map>

struct png_struct_def;
struct png_info_def;

namespace orbfill::png {

/// Streams a PNG file through libpng, which checks every checksum. Throws an Error that says whether the file is no
/// PNG, truncated or damaged.
class Reader {
public:
    using Texts = std::map<std::string, std::string, std::less<>>;

    struct Header {
        std::uint32_t width = 0;
        std::uint32_t height = 0;
        bool holdsRgba8 = false; ///< or the palette that an optimiser makes of an image with few colours
        bool interlaced = false;
    };

    /// Reads up to the pixels. Keeps the texts whose keyword starts with `keywordPrefix`, and the chunks of `keptType`.
    Reader(const std::filesystem::path& path, std::string_view keywordPrefix, std::string_view keptType = {});

    const Header& header() const { return header_; }

    /// These two hold what has been read so far.
    Texts texts() const;
    const std::vector<std::string>& chunks() const { return chunks_; }

    /// Only for an image that holdsRgba8 and is not interlaced.
    void readRow(std::span<std::byte> pixels);
    void readEnd();

    Error damaged(std::string_view how) const;

private:
    struct Library {
        ~Library();
        png_struct_def* png = nullptr;
        png_info_def* info = nullptr;
    };

    void startLibrary();
    void read(std::span<char> bytes);

    std::filesystem::path path_;
    InputFile file_;
    std::string keywordPrefix_;
    std::string keptType_;
    std::uintmax_t memoryLeft_;
    Library library_;
    Header header_;
    std::vector<std::string> chunks_;
    bool rowsStarted_ = false;
};

} // namespace orbfill::png
