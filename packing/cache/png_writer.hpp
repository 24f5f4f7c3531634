#pragma once

#include "packing/cache/png_chunk.hpp"
#include "packing/files/atomic_file.hpp"
#include "packing/files/ordered_work.hpp"

#include <glm/vec2.hpp>

#include <span>

namespace orbfill::png {

enum class Pixel { Rgb8, Rgba8, Grey16 };
enum class RowFilter { None, Paeth };

constexpr std::size_t bytesOf(Pixel pixel) {
    return pixel == Pixel::Rgba8 ? 4 : pixel == Pixel::Rgb8 ? 3 : 2;
}

/// Streams an image whose rows are made and compressed on all cores, in batches that are deflated
/// alone. It stands in for libpng, whose zlib is bound to one core and several times slower than ISA-L on it.
class Writer {
public:
    /// Fills one row of a batch, counted from the batch's first, and filtered. The pixels are not aligned.
    using RowMaker = std::function<void(std::uint32_t row, std::uint8_t* pixels)>;

    /// The defaults suit a cache: its rows repeat whole voxels, which deflate finds more cheaply than any filter's
    /// differences.
    Writer(AtomicFile& file, std::uint32_t width, std::uint32_t height, Pixel pixel = Pixel::Rgba8,
           RowFilter filter = RowFilter::None);

    /// Before the first row or after the last. The text is UTF-8.
    void addText(std::string_view keyword, std::string_view text);

    void addChunk(std::string_view type, std::string_view data);

    /// The most rows that addRows() takes.
    std::uint32_t batchRows() const;

    /// `make` is called later, on another thread. The call that adds the last row returns when all are written.
    void addRows(std::uint32_t count, RowMaker make);

    /// Seals the file.
    void finish();

private:
    struct Batch {
        std::vector<std::uint8_t> scratch;
        std::string chunk;
        std::uint32_t adler = 0;
        std::size_t rowBytes = 0;
    };

    void write(std::string_view bytes);
    void endImage();

    AtomicFile& file_;
    RowFilter filter_;
    std::size_t rowBytes_;
    std::uint32_t rowsLeft_;
    std::uint32_t adler_ = 1; ///< of the rows so far
    std::uint32_t crc_ = 0;   ///< of the file so far
    bool started_ = false;
    OrderedWork<Batch> batches_;
};

/// Writes a whole picture, filtered to suit smooth shading. The top row is first, and 16-bit values are big-endian.
void writePicture(AtomicFile& file, glm::uvec2 size, Pixel pixel, std::span<const std::uint8_t> pixels,
                  const Progress& progress);

} // namespace orbfill::png
