#pragma once

#include "packing/base/clock.hpp"

#include <glm/vec2.hpp>

#include <deque>
#include <functional>
#include <optional>

namespace orbfill {

/// Rows `first` up to `end` of a film.
struct Band {
    int first = 0;
    int end = 0;
};

/// Passes over a film, run in order and a band of rows at a time, so that work can stop on time on any device.
class RowQueue {
public:
    /// How fast one kind of pass runs, learnt as it does. A unit is one sample of one pixel.
    struct Pace {
        double secondsPerUnit = 1e-6;
    };

    /// `pace` must outlive the pass.
    void push(Pace& pace, glm::ivec2 size, unsigned unitsPerPixel, std::function<void(Band)> work);
    void clear() { passes_.clear(); }
    bool empty() const { return passes_.empty(); }

    /// Runs one band, meant to take half of `budget` at most, and waits for it. Returns how long it took, or nothing if
    /// it had to compile a shader.
    std::optional<Seconds> runBand(Seconds budget);

    double unitsLeft() const;

private:
    struct Pass {
        Pace* pace;
        double unitsPerRow;
        Band left;
        std::function<void(Band)> work;
    };
    std::deque<Pass> passes_;
};

} // namespace orbfill
