#include "packing/files/exr_file.hpp"

#include "packing/base/error.hpp"

#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfThreading.h>
#include <ImfVersion.h>

#include <algorithm>
#include <limits>
#include <mutex>
#include <thread>

namespace orbfill::exr {
namespace {

constexpr int bandRows = 256; ///< enough blocks for all cores

void prepareLibrary() {
    static std::once_flag once;
    std::call_once(once, [] {
        constexpr int longestSide = 1 << 16; // a damaged header must not decide how much memory is taken
        Imf::Header::setMaxImageSize(longestSide, longestSide);
        Imf::Header::setMaxTileSize(longestSide, longestSide);
        Imf::setGlobalThreadCount(static_cast<int>(std::thread::hardware_concurrency()));
    });
}

/// The library writes its last bytes in a destructor that drops exceptions, so a failure is kept for check().
class FileSink : public Imf::OStream {
public:
    explicit FileSink(AtomicFile& file) : OStream(""), file_(file) {}

    void write(const char* bytes, int count) override {
        try {
            if (const std::string_view text(bytes, count); !failure_)
                place_ < end_ ? file_.overwrite(place_, text) : file_.write(text);
        } catch (const Error&) {
            failure_ = std::current_exception();
        }
        place_ += count;
        end_ = std::max(end_, place_);
    }
    std::uint64_t tellp() override { return place_; }
    void seekp(std::uint64_t place) override { place_ = place; }

    void check() const {
        if (failure_)
            std::rethrow_exception(failure_);
    }

private:
    AtomicFile& file_;
    std::uint64_t place_ = 0;
    std::uint64_t end_ = 0;
    std::exception_ptr failure_;
};

class BytesSource : public Imf::IStream {
public:
    explicit BytesSource(std::string_view bytes) : IStream(""), bytes_(bytes) {}

    bool read(char* bytes, int count) override {
        if (place_ > bytes_.size() || bytes_.size() - place_ < static_cast<std::size_t>(count))
            throw Iex::InputExc("The file ends early.");
        place_ += bytes_.copy(bytes, count, place_);
        return place_ < bytes_.size();
    }
    std::uint64_t tellg() override { return place_; }
    void seekg(std::uint64_t place) override { place_ = place; }

private:
    std::string_view bytes_;
    std::uint64_t place_ = 0;
};

Imf::PixelType typeOf(const Channel& channel) {
    return !std::holds_alternative<const float*>(channel.first) ? Imf::UINT : channel.halved ? Imf::HALF : Imf::FLOAT;
}

/// The library converts nothing as it writes, so a band of halves is made in `halves`.
Imf::Slice sliceOf(const Channel& channel, const Imath::Box2i& band, std::vector<half>& halves) {
    const std::size_t width = band.size().x + 1;
    const std::size_t skipped = channel.stride * width * band.min.y;
    if (typeOf(channel) != Imf::HALF)
        return std::visit(
            [&](const auto* first) {
                return Imf::Slice::Make(typeOf(channel), first + skipped, band, channel.stride * sizeof(*first));
            },
            channel.first);
    halves.resize(width * (band.size().y + 1));
    const float* values = std::get<const float*>(channel.first) + skipped;
    for (std::size_t pixel = 0; pixel < halves.size(); ++pixel)
        halves[pixel] = std::min(values[pixel * channel.stride], static_cast<float>(HALF_MAX));
    return Imf::Slice::Make(Imf::HALF, halves.data(), band);
}

Imath::Box2i bandOf(const Imath::Box2i& window, int first) {
    return {{window.min.x, first}, {window.max.x, std::min(first + bandRows - 1, window.max.y)}};
}

template <class Work>
auto withInput(std::string_view bytes, const std::filesystem::path& path, const Work& work) {
    prepareLibrary();
    try {
        BytesSource source(bytes);
        Imf::InputFile input(source);
        return work(input);
    } catch (const Iex::BaseExc&) {
        throw Error("the image {} is damaged or cut short", path.string());
    }
}

} // namespace

void write(AtomicFile& file, glm::ivec2 size, std::span<const Channel> channels, const Progress& progress) {
    prepareLibrary();
    Imf::Header header(size.x, size.y);
    header.compression() = Imf::ZIP_COMPRESSION;
    for (const Channel& channel : channels)
        header.channels().insert(channel.name, Imf::Channel(typeOf(channel)));
    FileSink sink(file);
    {
        Imf::OutputFile output(sink, header);
        std::vector<std::vector<half>> halves(channels.size());
        for (int first = 0; first < size.y; first += bandRows) {
            progress(static_cast<double>(first) / size.y);
            const Imath::Box2i band = bandOf(header.dataWindow(), first);
            Imf::FrameBuffer slices;
            for (std::size_t index = 0; index < channels.size(); ++index)
                slices.insert(channels[index].name, sliceOf(channels[index], band, halves[index]));
            output.setFrameBuffer(slices);
            output.writePixels(band.size().y + 1);
            sink.check();
        }
    }
    sink.check();
}

bool isExr(std::string_view bytes) {
    return bytes.size() >= 4 && Imf::isImfMagic(bytes.data());
}

glm::ivec2 sizeOf(std::string_view bytes, const std::filesystem::path& path) {
    return withInput(bytes, path, [](const Imf::InputFile& input) {
        const Imath::V2i span = input.header().dataWindow().size();
        return glm::ivec2(span.x, span.y) + 1;
    });
}

void readRows(std::string_view bytes, const std::filesystem::path& path,
              const std::function<void(int y, std::span<const glm::vec4> row)>& take) {
    withInput(bytes, path, [&](Imf::InputFile& input) {
        const auto has = [&](const char* name) { return input.header().channels().findChannel(name) != nullptr; };
        const bool grey = !has("R") || !has("G") || !has("B");
        if (grey && (!has("Y") || has("RY")))
            throw Error("the image {} has no plain R, G and B channels; save it as one RGB layer", path.string());
        const Imath::Box2i window = input.header().dataWindow();
        const std::size_t width = window.size().x + 1;
        std::vector<glm::vec4> pixels(width * std::min(bandRows, window.size().y + 1));
        const auto sane = [](float value) {
            return value > 0 ? std::min(value, std::numeric_limits<float>::max()) : 0.0F;
        };
        for (int first = window.min.y; first <= window.max.y; first += bandRows) {
            const Imath::Box2i band = bandOf(window, first);
            Imf::FrameBuffer slices;
            for (int channel = 0; const char* name : {grey ? "Y" : "R", "G", "B", "A"})
                slices.insert(name, Imf::Slice::Make(Imf::FLOAT, &pixels.front()[channel++], band, sizeof(glm::vec4),
                                                     width * sizeof(glm::vec4), 1, 1, 1));
            input.setFrameBuffer(slices);
            input.readPixels(band.min.y, band.max.y);
            for (int y = band.min.y; y <= band.max.y; ++y) {
                const auto row = std::span(pixels).subspan((y - first) * width, width);
                for (glm::vec4& pixel : row)
                    pixel = {sane(pixel.r), sane(grey ? pixel.r : pixel.g), sane(grey ? pixel.r : pixel.b),
                             sane(pixel.a)};
                take(y - window.min.y, row);
            }
        }
    });
}

} // namespace orbfill::exr
