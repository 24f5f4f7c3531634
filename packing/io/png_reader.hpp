#pragma once

#include "packing/io/ordered_work.hpp"
#include "packing/io/png_chunks.hpp"
#include "packing/io/png_format.hpp"

#include <array>
#include <functional>
#include <map>

struct inflate_state;

namespace orbfill::png {

using Texts = std::map<std::string, std::string, std::less<>>;

struct Header {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint8_t bitDepth = 0;
    ColourType colourType = ColourType::Grey;
    bool interlaced = false;

    /// 8-bit RGBA, or the palette that an optimiser makes of an image with few colours.
    bool holdsRgba8() const;
};

/// Something that the caller found in a batch of rows, and where.
struct Mark {
    std::uint64_t value;
    std::uint32_t x;
    std::uint32_t row;
};

/// Rows of 8-bit RGBA. Each lies one byte past a multiple of `stride`, where inflating left it.
struct Rows {
    std::vector<std::uint8_t> bytes;
    std::size_t stride = 0;
    std::uint32_t first = 0; ///< known only once they are taken
    std::uint32_t count = 0;
    std::vector<Mark> marks;

    const std::uint8_t* pixels(std::uint32_t index) const { return &bytes[index * stride + 1]; }
};

/// Streams a PNG file by rows and checks every checksum. Throws an Error that says whether the file is no PNG,
/// truncated or damaged.
class Reader {
public:
    static constexpr std::size_t maxTextBytes = 1 << 29;

    /// Reads up to the pixels. Keeps the texts whose keyword starts with `keywordPrefix`.
    Reader(const std::filesystem::path& path, std::string_view keywordPrefix);
    ~Reader();

    const Header& header() const { return header_; }

    /// Until read(), those that come before the pixels.
    const Texts& textsSoFar() const { return texts_; }

    /// Reads the rest of the file, about a megabyte of rows at a time. They go first to `mark`, on any thread, then to
    /// `take`, in order on this one. Only for an image that holdsRgba8(), is not interlaced and has no longer rows.
    Texts read(const std::function<void(Rows&)>& mark, const std::function<void(const Rows&)>& take);

private:
    struct Batch : Rows {
        std::string deflated;
        Adler adler;
    };

    void readBatches(OrderedWork<Batch>& work, const std::function<void(Rows&)>& mark, const Adler& taken);
    void inflateBatch(Batch& batch) const;
    void readStream(OrderedWork<Batch>& work, const std::function<void(Rows&)>& mark);
    void readStreamRows(Rows& rows);
    Error wrongHeight(std::string_view moreOrFewer) const;
    void readHeader();
    void readOtherChunk();
    void readText();
    std::string inflateText(std::string deflated) const;
    std::size_t inflate(std::span<std::uint8_t> output);
    void expandPalette(Rows& rows);

    Chunks chunks_;
    std::string keywordPrefix_;
    Header header_;
    Texts texts_;
    std::size_t textBytes_ = 0;
    std::array<std::array<std::uint8_t, pixelBytes>, 256> palette_{};
    std::unique_ptr<inflate_state> inflater_;
    std::vector<std::uint8_t> lastRow_;
    std::vector<std::uint8_t> indices_;
};

} // namespace orbfill::png
