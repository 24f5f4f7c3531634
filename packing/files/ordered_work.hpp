#pragma once

#include <algorithm>
#include <functional>
#include <future>
#include <vector>

namespace orbfill {

/// Works on the pieces of a stream on all cores, and hands each to `take`, in order and on the calling thread.
/// It holds at most 32 pieces and reuses them as they are. Its destructor waits for the work under way, so declare it
/// after all that the work refers to.
template <class Piece>
class OrderedWork {
public:
    using Step = std::function<void(Piece&)>;

    explicit OrderedWork(Step take)
        : take_(std::move(take)), slots_(std::clamp(2 * std::thread::hardware_concurrency(), 2U, 32U)) {}

    /// The piece that the next start() will work on.
    Piece& vacant() {
        Slot& slot = slots_[next_];
        if (slot.done.valid()) {
            slot.done.get();
            take_(slot.piece);
        }
        return slot.piece;
    }

    void start(Step work) {
        Piece& piece = vacant();
        slots_[next_].done = std::async(std::launch::async, std::move(work), std::ref(piece));
        advance();
    }

    /// Takes all that was started.
    void flush() {
        for (std::size_t slot = 0; slot < slots_.size(); ++slot, advance())
            vacant();
    }

private:
    static constexpr std::size_t cacheLine = 64;

    struct alignas(cacheLine) Slot {
        Piece piece;
        std::future<void> done;
    };

    void advance() { next_ = (next_ + 1) % slots_.size(); }

    Step take_;
    std::vector<Slot> slots_;
    std::size_t next_ = 0;
};

} // namespace orbfill
