#pragma once

#include "packing/io/atomic_file.hpp"
#include "packing/io/ordered_work.hpp"
#include "packing/io/png_format.hpp"

namespace orbfill::png {

/// Streams an 8-bit RGBA image whose rows are made and compressed on all cores.
class Writer {
public:
    /// Fills one row of a batch, counted from the batch's first. The pixels are not aligned.
    using RowMaker = std::function<void(std::uint32_t row, std::uint8_t* pixels)>;

    Writer(AtomicFile& file, std::uint32_t width, std::uint32_t height);

    /// Before the first row or after the last. The text is UTF-8.
    void addText(std::string_view keyword, std::string_view text);

    /// The most rows that addRows() takes.
    std::uint32_t batchRows() const;

    /// `make` is called later, on another thread. The call that adds the last row returns when all are written.
    void addRows(std::uint32_t count, RowMaker make);

    void finish();

private:
    struct Batch {
        std::vector<std::uint8_t> scratch;
        std::string chunk;
        Adler adler;
    };

    void writeChunk(std::string_view type, std::string_view data);
    void endImage();

    AtomicFile& file_;
    std::size_t rowBytes_;
    std::uint32_t rowsLeft_;
    Adler adler_;
    bool started_ = false;
    OrderedWork<Batch> batches_;
};

} // namespace orbfill::png
