#include "packing/io/png_writer.hpp"

#include "packing/io/png_format.hpp"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <cassert>
#include <span>

namespace orbfill::png {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t batchBytes = 1 << 20;
constexpr std::uint32_t deflateLevel = 1;
constexpr std::size_t deflateMemory = ISAL_DEF_LVL1_DEFAULT;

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

/// The Adler-32 of two runs of bytes from that of each (RFC 1950 defines its two sums).
std::uint32_t joinAdler(std::uint32_t first, std::uint32_t second, std::uint64_t secondBytes) {
    constexpr std::uint64_t modulus = 65521;
    const std::uint64_t firstByteSum = (first & 0xffff) + modulus - 1;
    const std::uint64_t low = (firstByteSum + (second & 0xffff)) % modulus;
    const std::uint64_t high = ((first >> 16) + (second >> 16) + secondBytes * firstByteSum) % modulus;
    return static_cast<std::uint32_t>(high << 16 | low);
}

} // namespace

Writer::Writer(AtomicFile& file, std::uint32_t width, std::uint32_t height)
    : file_(file), rowBytes_(1 + width * pixelBytes), rowsLeft_(height), pieces_(file) {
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
    assert(batches_.empty() || rowsLeft_ == 0);
    const bool ascii = std::all_of(text.begin(), text.end(), [](unsigned char byte) { return byte < 128; });
    std::string data(keyword);
    data.append(ascii ? "\0"sv : "\0\0\0\0\0"sv).append(text);
    writeChunk(ascii ? "tEXt" : "iTXt", data);
}

std::uint32_t Writer::batchRows() const {
    return static_cast<std::uint32_t>(std::max<std::size_t>(1, batchBytes / rowBytes_));
}

void Writer::addRows(std::uint32_t count, RowMaker make) {
    assert(count > 0 && count <= rowsLeft_);
    if (batches_.empty())
        writeChunk("IDAT", "\x78\x01");
    Batch& batch = batches_.emplace_back(Batch{.bytes = count * rowBytes_});
    pieces_.add([&batch, count, rowBytes = rowBytes_, make = std::move(make)](OrderedWriter::Piece& piece) {
        const std::size_t worstCase = batch.bytes + batch.bytes / 4 + 1024;
        piece.scratch.resize(std::max(piece.scratch.size(), deflateMemory + batch.bytes + worstCase));
        const auto rows = std::span(piece.scratch).subspan(deflateMemory, batch.bytes);
        const auto output = std::span(piece.scratch).last(worstCase);
        for (std::uint32_t row = 0; row < count; ++row) {
            // Unfiltered rows repeat whole voxels, which deflate finds more cheaply than any filter's differences.
            rows[row * rowBytes] = static_cast<std::uint8_t>(Filter::None);
            make(row, &rows[row * rowBytes + 1]);
        }
        batch.adler = isal_adler32(1, rows.data(), rows.size());
        appendChunk(piece.bytes, "IDAT", deflate(rows, output, piece.scratch.data()));
    });
    rowsLeft_ -= count;
    if (rowsLeft_ == 0)
        endImage();
}

void Writer::endImage() {
    pieces_.flush();
    std::uint32_t adler = 1;
    for (const Batch& batch : batches_)
        adler = joinAdler(adler, batch.adler, batch.bytes);
    constexpr auto emptyLastBlock = "\x01\x00\x00\xff\xff"sv;
    std::string end(emptyLastBlock);
    appendNumber(end, adler);
    writeChunk("IDAT", end);
}

void Writer::finish() {
    assert(rowsLeft_ == 0);
    writeChunk("IEND", "");
}

} // namespace orbfill::png
