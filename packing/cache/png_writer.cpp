#include "packing/cache/png_writer.hpp"

#include <isa-l/igzip_lib.h>
#include <png.h>
#include <zlib.h>

#include <algorithm>
#include <cassert>
#include <cstdlib>
#include <utility>

namespace orbfill::png {
namespace {

using namespace std::string_view_literals;

constexpr std::uint32_t deflateLevel = 2;
constexpr std::size_t deflateMemory = ISAL_DEF_LVL2_DEFAULT;
constexpr std::size_t batchBytes = 1 << 20; ///< at most, before deflating; no cache has a longer row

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

/// Whichever neighbour is nearest to the plane through all three.
int paethPrediction(int left, int above, int corner) {
    const int offLeft = std::abs(above - corner);
    const int offAbove = std::abs(left - corner);
    const int offCorner = std::abs(left + above - 2 * corner);
    const int upper = offAbove <= offCorner ? above : corner;
    return offLeft <= std::min(offAbove, offCorner) ? left : upper;
}

void filterByPaeth(std::span<const std::uint8_t> row, const std::uint8_t* above, std::size_t pixelBytes,
                   std::uint8_t* filtered) {
    const std::uint8_t* here = row.data();
    for (std::size_t at = 0; at < pixelBytes; ++at)
        filtered[at] = here[at] - above[at];
    for (std::size_t at = pixelBytes, end = row.size(); at < end; ++at)
        filtered[at] = here[at] - paethPrediction(here[at - pixelBytes], above[at], above[at - pixelBytes]);
}

} // namespace

Writer::Writer(AtomicFile& file, std::uint32_t width, std::uint32_t height, Pixel pixel, RowFilter filter)
    : file_(file), filter_(filter), rowBytes_(1 + width * bytesOf(pixel)), rowsLeft_(height),
      batches_([this](const Batch& batch) {
          write(batch.chunk);
          adler_ = adler32_combine(adler_, batch.adler, static_cast<z_off_t>(batch.rowBytes));
      }) {
    assert(rowBytes_ <= batchBytes);
    std::string header;
    appendNumber(header, width);
    appendNumber(header, height);
    constexpr char depthsAndTypes[][2] = {{8, PNG_COLOR_TYPE_RGB}, {8, PNG_COLOR_TYPE_RGBA}, {16, PNG_COLOR_TYPE_GRAY}};
    header.append(depthsAndTypes[static_cast<int>(pixel)], 2).append(3, '\0');
    write("\x89PNG\r\n\x1a\n");
    addChunk("IHDR", header);
}

void Writer::addChunk(std::string_view type, std::string_view data) {
    std::string chunk;
    appendChunk(chunk, type, data);
    write(chunk);
}

void Writer::write(std::string_view bytes) {
    crc_ = crcOf(bytes, crc_);
    file_.write(bytes);
}

void Writer::addText(std::string_view keyword, std::string_view text) {
    assert(!started_ || rowsLeft_ == 0);
    const bool ascii = std::all_of(text.begin(), text.end(), [](unsigned char byte) { return byte < 128; });
    std::string data(keyword);
    data.append(ascii ? "\0"sv : "\0\0\0\0\0"sv).append(text);
    addChunk(ascii ? "tEXt" : "iTXt", data);
}

std::uint32_t Writer::batchRows() const {
    return static_cast<std::uint32_t>(batchBytes / rowBytes_);
}

void Writer::addRows(std::uint32_t count, RowMaker make) {
    assert(count > 0 && count <= std::min(rowsLeft_, batchRows()));
    if (!std::exchange(started_, true))
        addChunk("IDAT", "\x78\x01"); // the zlib header
    batches_.start([count, rowBytes = rowBytes_, filter = filter_, make = std::move(make)](Batch& batch) {
        const std::size_t bytes = count * rowBytes;
        const std::size_t worstCase = bytes + bytes / 4 + 1024;
        batch.scratch.resize(std::max(batch.scratch.size(), deflateMemory + bytes + worstCase));
        const auto rows = std::span(batch.scratch).subspan(deflateMemory, bytes);
        for (std::uint32_t row = 0; row < count; ++row) {
            rows[row * rowBytes] = filter == RowFilter::Paeth ? PNG_FILTER_VALUE_PAETH : PNG_FILTER_VALUE_NONE;
            make(row, &rows[row * rowBytes + 1]);
        }
        batch.adler = isal_adler32(1, rows.data(), bytes);
        batch.rowBytes = bytes;
        batch.chunk.clear();
        appendChunk(batch.chunk, "IDAT", deflate(rows, std::span(batch.scratch).last(worstCase), batch.scratch.data()));
    });
    rowsLeft_ -= count;
    if (rowsLeft_ == 0)
        endImage();
}

void Writer::endImage() {
    batches_.flush();
    std::string end("\x01\0\0\xff\xff"sv); // an empty last block
    appendNumber(end, adler_);
    addChunk("IDAT", end);
}

void Writer::finish() {
    assert(rowsLeft_ == 0);
    file_.write(sealFor(crc_));
}

void writePicture(AtomicFile& file, glm::uvec2 size, Pixel pixel, std::span<const std::uint8_t> pixels,
                  const Progress& progress) {
    const std::size_t rowBytes = size.x * bytesOf(pixel);
    assert(pixels.size() == rowBytes * size.y);
    const std::vector<std::uint8_t> aboveTheTop(rowBytes);
    Writer writer(file, size.x, size.y, pixel, RowFilter::Paeth);
    for (std::uint32_t first = 0; first < size.y; first += writer.batchRows()) {
        progress(static_cast<double>(first) / size.y);
        writer.addRows(std::min(writer.batchRows(), size.y - first), [&, first](std::uint32_t row, std::uint8_t* out) {
            const auto here = pixels.subspan((first + row) * rowBytes, rowBytes);
            filterByPaeth(here, first + row == 0 ? aboveTheTop.data() : here.data() - rowBytes, bytesOf(pixel), out);
        });
    }
    writer.finish();
}

} // namespace orbfill::png
