#pragma once

#include "packing/io/ordered_writer.hpp"

#include <deque>

namespace orbfill::png {

/// Streams an 8-bit RGBA image whose rows are made and compressed on all cores. Each batch of rows is deflated alone
/// and ends on a whole byte, so that the batches join into one zlib stream.
class Writer {
public:
    /// Fills one row of a batch, counted from the batch's first. The pixels are not aligned.
    using RowMaker = std::function<void(std::uint32_t row, std::uint8_t* pixels)>;

    Writer(AtomicFile& file, std::uint32_t width, std::uint32_t height);

    /// Before the first row or after the last. The text is UTF-8.
    void addText(std::string_view keyword, std::string_view text);

    /// How many rows make a good batch.
    std::uint32_t batchRows() const;

    /// `make` is called later, on another thread. The call that adds the last row returns when all are written.
    void addRows(std::uint32_t count, RowMaker make);

    void finish();

private:
    struct Batch {
        std::size_t bytes = 0;
        std::uint32_t adler = 0;
    };

    void writeChunk(std::string_view type, std::string_view data);
    void endImage();

    AtomicFile& file_;
    std::size_t rowBytes_;
    std::uint32_t rowsLeft_;
    std::deque<Batch> batches_;
    OrderedWriter pieces_;
};

} // namespace orbfill::png
