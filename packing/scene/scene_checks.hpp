#pragma once

#include "packing/base/error.hpp"
#include "packing/scene/scene.hpp"

namespace orbfill {

/// The most points of a curve, and the most colours of a palette.
constexpr int maxStops = 256;

/// The most items of any list in a scene, such as its pins.
constexpr int maxListItems = 100'000;

/// Throws an Error unless the number is within the range's limits. It begins with the key, if there is one.
template <class Number>
void checkNumber(Number value, const Range& range, const KeyPath& key = {}) {
    // A float such as 0.01 must meet the bound 0.01, which as a double it misses.
    using Compared = std::conditional_t<std::is_same_v<Number, float>, float, double>;
    const auto number = static_cast<Compared>(value);
    if (!(number >= static_cast<Compared>(range.min) && number <= static_cast<Compared>(range.max)))
        throw Error("{}{} is out of range; it must be from {} to {}", key.empty() ? Message() : Message("{}: ", key),
                    value, range.min, range.max);
}

/// Throws an Error that names the first key that is out of range or at odds with another. Opens no file.
void validate(const Scene& scene);

/// Throws an Error that names the tree at `key` if it passes maxTreeDepth or maxTreeNodes.
void checkTreeSize(const KeyPath& key, int depth, int nodes);

/// Every mesh, picture and pin list that the scene names.
std::vector<std::filesystem::path> filesOf(const Scene& scene);

/// Readers of files know no keys, so a message that names one of the scene's files is given the key of that file.
Message aboutItsFile(Message message, const Scene& scene);

/// The dearest effect among the parameters that differ.
Effect effectOfChange(const Scene& before, const Scene& after);
Effect effectOfChange(const Rules& before, const Rules& after);

} // namespace orbfill
