#pragma once

#include "packing/base/progress.hpp"
#include "packing/io/atomic_file.hpp"

#include <future>
#include <vector>

namespace orbfill {

/// Makes the pieces of a file on all cores and writes them in order. It holds at most 32 pieces at a time.
/// Its destructor waits for the makers, so declare it after all that they refer to.
class OrderedWriter {
public:
    struct Piece {
        std::string bytes;                 ///< starts empty
        std::vector<std::uint8_t> scratch; ///< the maker's to use; kept from piece to piece to spare the allocator
    };

    explicit OrderedWriter(AtomicFile& file);

    void add(std::function<void(Piece&)> make);

    /// Writes all that was added.
    void flush();

private:
    struct Slot {
        Piece piece;
        std::future<void> made;
    };

    Slot& freeNextSlot();

    AtomicFile& file_;
    std::vector<Slot> slots_;
    std::size_t next_ = 0;
};

/// Appends `count` records of about `recordBytes` each. `append` is called on several threads at once.
void writeRecords(AtomicFile& file, std::size_t count, std::size_t recordBytes, const Progress& progress,
                  const std::function<void(std::string& bytes, std::size_t index)>& append);

/// Maps one of several equal parts of a job onto the whole.
Progress partOf(const Progress& whole, int part, int parts);

} // namespace orbfill
