#include "packing/io/png_reader.hpp"

#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <cstring>
#include <utility>

namespace orbfill::png {
namespace {

std::unique_ptr<inflate_state> makeInflater() {
    auto inflater = std::make_unique<inflate_state>();
    isal_inflate_init(inflater.get());
    inflater->crc_flag = ISAL_ZLIB;
    return inflater;
}

void feed(inflate_state& inflater, std::span<char> input) {
    inflater.next_in = reinterpret_cast<std::uint8_t*>(input.data());
    inflater.avail_in = static_cast<std::uint32_t>(input.size());
}

void drainTo(inflate_state& inflater, std::span<std::uint8_t> output) {
    inflater.next_out = output.data();
    inflater.avail_out = static_cast<std::uint32_t>(output.size());
}

int paeth(int left, int above, int corner) {
    const int offLeft = std::abs(above - corner);
    const int offAbove = std::abs(left - corner);
    const int offCorner = std::abs(left + above - 2 * corner);
    const int other = offAbove <= offCorner ? above : corner;
    return offLeft <= std::min(offAbove, offCorner) ? left : other;
}

/// `step` is the bytes of a pixel.
template <std::size_t step, class Predict>
void addPredictions(std::span<std::uint8_t> row, const std::uint8_t* above, Predict predict) {
    std::array<std::uint8_t, step> left{};
    std::array<std::uint8_t, step> corner{};
    for (std::size_t pixel = 0; pixel < row.size(); pixel += step) {
        for (std::size_t i = 0; i < step; ++i)
            left[i] = static_cast<std::uint8_t>(row[pixel + i] + predict(left[i], above[pixel + i], corner[i]));
        std::memcpy(corner.data(), &above[pixel], step);
        std::memcpy(&row[pixel], left.data(), step);
    }
}

/// Returns whether the filter is one that PNG defines.
template <std::size_t step>
bool unfilter(Filter filter, std::span<std::uint8_t> row, const std::uint8_t* above) {
    switch (filter) {
    case Filter::None:
        return true;
    case Filter::Sub:
        addPredictions<step>(row, above, [](int left, int, int) { return left; });
        return true;
    case Filter::Up:
        std::transform(row.begin(), row.end(), above, row.begin(), std::plus<std::uint8_t>());
        return true;
    case Filter::Average:
        addPredictions<step>(row, above, [](int left, int up, int) { return (left + up) / 2; });
        return true;
    case Filter::Paeth:
        addPredictions<step>(row, above, [](int left, int up, int corner) { return paeth(left, up, corner); });
        return true;
    }
    return false;
}

/// Removes and returns the text before the next zero byte.
std::string_view takeField(std::string_view& data) {
    const std::string_view field = data.substr(0, data.find('\0'));
    data.remove_prefix(std::min(data.size(), field.size() + 1));
    return field;
}

} // namespace

bool Header::holdsRgba8() const {
    if (colourType == ColourType::Palette)
        return bitDepth > 0 && 8 % bitDepth == 0;
    return colourType == ColourType::Rgba && bitDepth == 8;
}

Reader::Reader(const std::filesystem::path& path, std::string_view keywordPrefix)
    : chunks_(path), keywordPrefix_(keywordPrefix), inflater_(makeInflater()) {
    readHeader();
    for (chunks_.next(); chunks_.type() != "IDAT"; chunks_.next()) {
        if (chunks_.type() == "IEND")
            throw chunks_.damaged("it has no pixels");
        readOtherChunk();
    }
}

Reader::~Reader() = default;

void Reader::readHeader() {
    constexpr std::size_t headerBytes = 13;
    const std::string data = chunks_.readAll(headerBytes);
    if (chunks_.type() != "IHDR" || data.size() != headerBytes || data[10] != 0 || data[11] != 0)
        throw chunks_.damaged("it has no valid header");
    header_ = {.width = numberAt(data, 0),
               .height = numberAt(data, 4),
               .bitDepth = static_cast<std::uint8_t>(data[8]),
               .colourType = static_cast<ColourType>(data[9]),
               .interlaced = data[12] != 0};
}

void Reader::readOtherChunk() {
    const std::string_view type = chunks_.type();
    if (type == "tEXt" || type == "zTXt" || type == "iTXt") {
        readText();
    } else if (type == "PLTE") {
        const std::string rgb = chunks_.readAll(3 * palette_.size());
        for (std::size_t entry = 0; entry < rgb.size() / 3; ++entry) {
            palette_[entry].fill(255);
            std::memcpy(palette_[entry].data(), &rgb[3 * entry], 3);
        }
    } else if (type == "tRNS") {
        const std::string alphas = chunks_.readAll(palette_.size());
        for (std::size_t entry = 0; entry < alphas.size(); ++entry)
            palette_[entry].back() = static_cast<std::uint8_t>(alphas[entry]);
    }
}

void Reader::readText() {
    const std::string data = chunks_.readAll(maxTextBytes);
    std::string_view rest = data;
    const std::string_view keyword = takeField(rest);
    if (!keyword.starts_with(keywordPrefix_))
        return;
    bool deflated = chunks_.type() == "zTXt";
    if (chunks_.type() == "iTXt") {
        deflated = rest.starts_with('\1');
        rest.remove_prefix(std::min<std::size_t>(2, rest.size()));
        takeField(rest); // language
        takeField(rest); // translated keyword
    } else if (deflated) {
        takeField(rest); // method 0
    }
    std::string text = deflated ? inflateText(std::string(rest)) : std::string(rest);
    textBytes_ += text.size();
    if (textBytes_ > maxTextBytes)
        throw chunks_.damaged("it holds far more text than a cache does");
    texts_[std::string(keyword)] = std::move(text);
}

std::string Reader::inflateText(std::string deflated) const {
    const auto inflater = makeInflater();
    feed(*inflater, deflated);
    std::string text;
    std::vector<std::uint8_t> part(batchBytes / 16);
    while (inflater->block_state != ISAL_BLOCK_FINISH && text.size() <= maxTextBytes) {
        drainTo(*inflater, part);
        const bool failed = isal_inflate(inflater.get()) != ISAL_DECOMP_OK;
        if (failed || (inflater->avail_out > 0 && inflater->block_state != ISAL_BLOCK_FINISH))
            throw chunks_.damaged("its text does not decompress");
        text.append(part.begin(), part.end() - inflater->avail_out);
    }
    return text;
}

std::size_t Reader::inflate(std::span<std::uint8_t> output) {
    inflate_state& inflater = *inflater_;
    drainTo(inflater, output);
    while (inflater.block_state != ISAL_BLOCK_FINISH) {
        if (isal_inflate(&inflater) != ISAL_DECOMP_OK)
            throw chunks_.damaged("its pixels do not decompress");
        if (inflater.avail_out == 0 || inflater.block_state == ISAL_BLOCK_FINISH)
            break;
        if (inflater.avail_in > 0 || chunks_.type() != "IDAT")
            throw chunks_.damaged("its pixels stop short");
        feed(inflater, chunks_.readSome());
        if (inflater.avail_in == 0)
            chunks_.next();
    }
    return output.size() - inflater.avail_out;
}

void Reader::readStreamRows(Rows& rows) {
    const bool indexed = header_.colourType == ColourType::Palette;
    rows.bytes.resize(rows.count * rows.stride);
    const std::size_t stride = indexed ? 1 + (std::size_t{header_.width} * header_.bitDepth + 7) / 8 : rows.stride;
    std::vector<std::uint8_t>& stored = indexed ? indices_ : rows.bytes;
    stored.resize(rows.count * stride);
    if (inflate(stored) < stored.size())
        throw wrongHeight("fewer");

    lastRow_.resize(stride - 1);
    const std::uint8_t* above = lastRow_.data();
    for (std::size_t start = 0; start < stored.size(); start += stride) {
        const auto row = std::span(stored).subspan(start + 1, stride - 1);
        if (!(indexed ? unfilter<1> : unfilter<pixelBytes>)(static_cast<Filter>(stored[start]), row, above))
            throw chunks_.damaged("a row has an unknown filter");
        above = row.data();
    }
    std::copy_n(above, lastRow_.size(), lastRow_.begin());
    if (indexed)
        expandPalette(rows);
}

void Reader::expandPalette(Rows& rows) {
    const unsigned bits = header_.bitDepth;
    for (std::size_t row = 0; row < rows.count; ++row) {
        const std::uint8_t* packed = &indices_[row * (lastRow_.size() + 1) + 1];
        for (std::size_t x = 0; x < header_.width; ++x) {
            const unsigned entry = packed[x * bits / 8] >> (8 - bits - x * bits % 8) & ((1U << bits) - 1);
            std::memcpy(&rows.bytes[row * rows.stride + 1 + x * pixelBytes], palette_[entry].data(), pixelBytes);
        }
    }
}

Error Reader::wrongHeight(std::string_view moreOrFewer) const {
    return chunks_.damaged(
        fmt::format("it holds {} than the {} rows that its header claims", moreOrFewer, header_.height));
}

void Reader::readStream(OrderedWork<Batch>& work, const std::function<void(Rows&)>& mark) {
    for (std::uint32_t left = header_.height; left > 0;) {
        Rows& rows = work.vacant();
        rows.stride = 1 + header_.width * pixelBytes;
        rows.count = std::min(left, static_cast<std::uint32_t>(batchBytes / rows.stride));
        readStreamRows(rows);
        left -= rows.count;
        work.start(mark);
    }
    work.flush();
    if (std::array<std::uint8_t, 1> extra{}; inflate(extra) > 0)
        throw wrongHeight("more");
}

void Reader::inflateBatch(Batch& batch) const {
    const auto inflater = makeInflater();
    inflater->crc_flag = ISAL_DEFLATE;
    batch.bytes.resize(batchBytes + 1);
    feed(*inflater, batch.deflated);
    drainTo(*inflater, batch.bytes);
    const bool failed = isal_inflate(inflater.get()) != ISAL_DECOMP_OK || inflater->avail_out == 0;
    const auto rows = std::span(batch.bytes).first(batch.bytes.size() - inflater->avail_out);
    batch.stride = 1 + header_.width * pixelBytes;
    if (failed || rows.size() % batch.stride != 0)
        throw chunks_.damaged("its pixels do not decompress to rows of its width");
    batch.count = static_cast<std::uint32_t>(rows.size() / batch.stride);
    batch.adler = Adler::of(rows);
}

void Reader::readBatches(OrderedWork<Batch>& work, const std::function<void(Rows&)>& mark, const Adler& taken) {
    for (;;) {
        chunks_.next();
        std::string& deflated = work.vacant().deflated;
        deflated = chunks_.readAll(2 * batchBytes);
        if (chunks_.type() != "IDAT")
            throw chunks_.damaged("its pixels stop short");
        if (deflated.starts_with(batchesEnd)) {
            work.flush();
            if (numberAt(deflated, batchesEnd.size()) != taken.value)
                throw chunks_.damaged("its pixels fail their checksum");
            return;
        }
        work.start([this, &mark](Batch& batch) {
            inflateBatch(batch);
            mark(batch);
        });
    }
}

Texts Reader::read(const std::function<void(Rows&)>& mark, const std::function<void(const Rows&)>& take) {
    std::uint32_t rowsTaken = 0;
    Adler adler;
    OrderedWork<Batch> work([&](Batch& batch) {
        if (batch.count > header_.height - rowsTaken)
            throw wrongHeight("more");
        batch.first = std::exchange(rowsTaken, rowsTaken + batch.count);
        adler.append(batch.adler);
        take(batch);
    });
    const std::span<char> start = chunks_.readSome();
    if (std::string_view(start.data(), start.size()) == batchesStart) {
        readBatches(work, mark, adler);
    } else {
        feed(*inflater_, start);
        readStream(work, mark);
    }
    if (rowsTaken < header_.height)
        throw wrongHeight("fewer");
    for (; chunks_.type() != "IEND"; chunks_.next())
        readOtherChunk();
    chunks_.readAll(0);
    return std::move(texts_);
}

} // namespace orbfill::png
