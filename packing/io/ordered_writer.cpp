#include "packing/io/ordered_writer.hpp"

#include <algorithm>

namespace orbfill {

OrderedWriter::OrderedWriter(AtomicFile& file)
    : file_(file), slots_(std::clamp(2 * std::thread::hardware_concurrency(), 2U, 32U)) {}

OrderedWriter::Slot& OrderedWriter::freeNextSlot() {
    Slot& slot = slots_[next_++ % slots_.size()];
    if (slot.made.valid()) {
        slot.made.get();
        file_.write(slot.piece.bytes);
        slot.piece.bytes.clear();
    }
    return slot;
}

void OrderedWriter::add(std::function<void(Piece&)> make) {
    Slot& slot = freeNextSlot();
    slot.made = std::async(std::launch::async, std::move(make), std::ref(slot.piece));
}

void OrderedWriter::flush() {
    for (std::size_t freed = 0; freed < slots_.size(); ++freed)
        freeNextSlot();
}

void writeRecords(AtomicFile& file, std::size_t count, std::size_t recordBytes, const Progress& progress,
                  const std::function<void(std::string& bytes, std::size_t index)>& append) {
    constexpr std::size_t pieceBytes = 1 << 20;
    const std::size_t perPiece = std::max<std::size_t>(1, pieceBytes / recordBytes);
    OrderedWriter writer(file);
    for (std::size_t first = 0; first < count; first += perPiece) {
        progress(static_cast<double>(first) / static_cast<double>(count));
        writer.add([&append, first, last = std::min(count, first + perPiece)](OrderedWriter::Piece& piece) {
            // Neighbouring slots share cache lines, which threads would fight over with every append.
            std::string bytes = std::move(piece.bytes);
            for (std::size_t index = first; index < last; ++index)
                append(bytes, index);
            piece.bytes = std::move(bytes);
        });
    }
    writer.flush();
}

Progress partOf(const Progress& whole, int part, int parts) {
    return [&whole, part, parts](double fraction) { whole((part + fraction) / parts); };
}

} // namespace orbfill
