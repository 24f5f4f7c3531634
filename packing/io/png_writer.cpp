#include "packing/io/png_writer.hpp"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <cassert>
#include <utility>

namespace orbfill::png {
namespace {

using namespace std::string_view_literals;

constexpr std::uint32_t deflateLevel = 2;
constexpr std::size_t deflateMemory = ISAL_DEF_LVL2_DEFAULT;

void appendNumber(std::string& bytes, std::uint32_t number) {
    for (int shift = 24; shift >= 0; shift -= 8)
        bytes.push_back(static_cast<char>(number >> shift));
}

void appendChunk(std::string& bytes, std::string_view type, std::string_view data) {
    appendNumber(bytes, static_cast<std::uint32_t>(data.size()));
    const std::size_t start = bytes.size();
    bytes.append(type).append(data);
    const auto* checked = reinterpret_cast<const unsigned char*>(bytes.data()) + start;
    appendNumber(bytes, crc32_gzip_refl(0, checked, bytes.size() - start));
}

/// Returns the part of `output` that it filled.
std::string_view deflate(std::span<std::uint8_t> input, std::span<std::uint8_t> output, std::uint8_t* memory) {
    isal_zstream stream;
    isal_deflate_init(&stream);
    stream.level = deflateLevel;
    stream.level_buf = memory;
    stream.level_buf_size = deflateMemory;
    stream.flush = FULL_FLUSH;
    stream.next_in = input.data();
    stream.avail_in = static_cast<std::uint32_t>(input.size());
    stream.next_out = output.data();
    stream.avail_out = static_cast<std::uint32_t>(output.size());
    if (isal_deflate(&stream) != COMP_OK || stream.avail_out == 0)
        throw std::logic_error("deflate failed");
    return {reinterpret_cast<const char*>(output.data()), stream.total_out};
}

} // namespace

Writer::Writer(AtomicFile& file, std::uint32_t width, std::uint32_t height)
    : file_(file), rowBytes_(1 + width * pixelBytes), rowsLeft_(height), batches_([this](const Batch& batch) {
          file_.write(batch.chunk);
          adler_.append(batch.adler);
      }) {
    assert(rowBytes_ <= batchBytes);
    std::string header;
    appendNumber(header, width);
    appendNumber(header, height);
    header += {8, static_cast<char>(ColourType::Rgba), 0, 0, 0};
    file_.write(signature);
    writeChunk("IHDR", header);
}

void Writer::writeChunk(std::string_view type, std::string_view data) {
    std::string chunk;
    appendChunk(chunk, type, data);
    file_.write(chunk);
}

void Writer::addText(std::string_view keyword, std::string_view text) {
    assert(!started_ || rowsLeft_ == 0);
    const bool ascii = std::all_of(text.begin(), text.end(), [](unsigned char byte) { return byte < 128; });
    std::string data(keyword);
    data.append(ascii ? "\0"sv : "\0\0\0\0\0"sv).append(text);
    writeChunk(ascii ? "tEXt" : "iTXt", data);
}

std::uint32_t Writer::batchRows() const {
    return static_cast<std::uint32_t>(batchBytes / rowBytes_);
}

void Writer::addRows(std::uint32_t count, RowMaker make) {
    assert(count > 0 && count <= std::min(rowsLeft_, batchRows()));
    if (!std::exchange(started_, true))
        writeChunk("IDAT", batchesStart);
    batches_.start([count, rowBytes = rowBytes_, make = std::move(make)](Batch& batch) {
        const std::size_t bytes = count * rowBytes;
        const std::size_t worstCase = bytes + bytes / 4 + 1024;
        batch.scratch.resize(std::max(batch.scratch.size(), deflateMemory + bytes + worstCase));
        const auto rows = std::span(batch.scratch).subspan(deflateMemory, bytes);
        for (std::uint32_t row = 0; row < count; ++row) {
            // Unfiltered rows repeat whole voxels, which deflate finds more cheaply than any filter's differences.
            rows[row * rowBytes] = static_cast<std::uint8_t>(Filter::None);
            make(row, &rows[row * rowBytes + 1]);
        }
        batch.adler = Adler::of(rows);
        batch.chunk.clear();
        appendChunk(batch.chunk, "IDAT", deflate(rows, std::span(batch.scratch).last(worstCase), batch.scratch.data()));
    });
    rowsLeft_ -= count;
    if (rowsLeft_ == 0)
        endImage();
}

void Writer::endImage() {
    batches_.flush();
    std::string end(batchesEnd);
    appendNumber(end, adler_.value);
    writeChunk("IDAT", end);
}

void Writer::finish() {
    assert(rowsLeft_ == 0);
    writeChunk("IEND", "");
}

} // namespace orbfill::png
