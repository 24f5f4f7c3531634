#include "packing/cache/png_chunk.hpp"

#include "packing/files/input_file.hpp"
#include "packing/files/ordered_work.hpp"

#include <isa-l/crc.h>
#include <zlib.h>

namespace orbfill::png {

std::uint32_t crcOf(std::string_view bytes, std::uint32_t before) {
    return crc32_gzip_refl(before, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

void appendNumber(std::string& bytes, std::uint32_t number) {
    for (int shift = 24; shift >= 0; shift -= 8)
        bytes.push_back(static_cast<char>(number >> shift));
}

void appendChunk(std::string& bytes, std::string_view type, std::string_view data) {
    appendNumber(bytes, static_cast<std::uint32_t>(data.size()));
    bytes.append(type).append(data);
    appendNumber(bytes, crcOf(data, crcOf(type)));
}

std::string sealFor(std::uint32_t crc) {
    std::string number;
    appendNumber(number, crc);
    std::string bytes;
    appendChunk(bytes, "orBC", number);
    appendChunk(bytes, "IEND", "");
    return bytes;
}

bool isSealed(const std::filesystem::path& path, const Progress& progress) {
    constexpr std::uintmax_t pieceBytes = 16 << 20;
    constexpr std::size_t sealStart = 8; // its length and type
    const std::string any = sealFor(0);
    InputFile file(path);
    const std::string seal = file.lastBytes(any.size());
    if (!seal.starts_with(any.substr(0, sealStart)))
        return false;

    struct Piece {
        std::uint32_t crc;
        std::uintmax_t bytes;
    };
    uLong crc = 0;
    OrderedWork<Piece> pieces(
        [&](const Piece& piece) { crc = crc32_combine(crc, piece.crc, static_cast<z_off_t>(piece.bytes)); });
    const std::uintmax_t sealed = file.size() - seal.size();
    for (std::uintmax_t first = 0; first < sealed; first += pieceBytes) {
        progress(static_cast<double>(first) / static_cast<double>(sealed));
        pieces.start([&path, first, bytes = std::min(pieceBytes, sealed - first)](Piece& piece) {
            InputFile part(path);
            part.seek(first);
            std::string buffer(pieceBytes / 64, '\0');
            piece = {0, bytes};
            for (std::uintmax_t left = bytes; left > 0; left -= buffer.size()) {
                buffer.resize(std::min<std::size_t>(buffer.size(), left));
                piece.crc = crcOf({buffer.data(), part.read(buffer)}, piece.crc);
            }
        });
    }
    pieces.flush();
    return seal == sealFor(crc);
}

} // namespace orbfill::png
