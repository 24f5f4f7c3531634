#pragma once

#include "packing/base/clock.hpp"
#include "packing/scene/animation.hpp"

namespace orbfill::editor {

/// Plays an animation at its frame rate, round and round. On a slow device it plays slower, and drops no frame.
class Playback {
public:
    bool isOn() const { return due_.has_value(); }
    void toggle() { due_ = isOn() ? std::nullopt : std::optional(Clock::now()); }
    void stop() { due_.reset(); }

    /// When the next frame is, once this one has been shown.
    std::optional<Clock::time_point> due() const { return due_; }

    /// The frame to ask for at `now`, after `shown`.
    std::uint32_t frameAfter(std::uint32_t shown, const Animation& animation, Clock::time_point now) {
        if (!due_ || now < *due_)
            return shown;
        const auto each = std::chrono::duration_cast<Clock::duration>(Seconds(1 / animation.fps));
        due_ = std::max(*due_ + each, now);
        return shown % animation.frames + 1;
    }

private:
    std::optional<Clock::time_point> due_;
};

} // namespace orbfill::editor
