#include "packing/files/records.hpp"

#include "packing/files/ordered_work.hpp"

namespace orbfill {

void writeRecords(AtomicFile& file, std::size_t count, std::size_t recordBytes, const Progress& progress,
                  const std::function<void(std::string& bytes, std::size_t index)>& append) {
    constexpr std::size_t pieceBytes = 1 << 20;
    const std::size_t perPiece = std::max<std::size_t>(1, pieceBytes / recordBytes);
    OrderedWork<std::string> pieces([&](const std::string& bytes) { file.write(bytes); });
    for (std::size_t first = 0; first < count; first += perPiece) {
        progress(static_cast<double>(first) / static_cast<double>(count));
        pieces.start([&append, first, last = std::min(count, first + perPiece)](std::string& bytes) {
            bytes.clear();
            for (std::size_t index = first; index < last; ++index)
                append(bytes, index);
        });
    }
    pieces.flush();
}

} // namespace orbfill
