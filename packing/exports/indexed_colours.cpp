#include "packing/exports/indexed_colours.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <queue>

namespace orbfill {
namespace {

struct Entry {
    Srgb8 colour;
    std::uint32_t index;
};

/// Some entries, with the channel along which they spread most.
struct ColourBox {
    explicit ColourBox(std::span<Entry> held) : entries(held) {
        glm::ivec3 low(255);
        glm::ivec3 high(0);
        for (const Entry& entry : entries) {
            low = glm::min(low, glm::ivec3(entry.colour));
            high = glm::max(high, glm::ivec3(entry.colour));
        }
        for (int channel = 0; channel < 3; ++channel)
            if (high[channel] - low[channel] > spread) {
                spread = high[channel] - low[channel];
                widest = channel;
                middle = (low[channel] + high[channel]) / 2;
            }
    }

    bool operator<(const ColourBox& other) const { return spread < other.spread; }

    std::span<Entry> entries;
    int widest = 0;
    int spread = 0;
    int middle = 0;
};

} // namespace

IndexedColours reduceColours(std::span<const Srgb8> colours, std::size_t limit) {
    if (colours.empty())
        return {};
    std::vector<Entry> entries;
    entries.reserve(colours.size());
    for (const Srgb8 colour : colours)
        entries.push_back({colour, static_cast<std::uint32_t>(entries.size())});

    std::priority_queue<ColourBox> boxes;
    boxes.emplace(entries);
    while (boxes.size() < limit && boxes.top().spread > 0) {
        const ColourBox box = boxes.top();
        boxes.pop();
        const auto cut = std::partition(box.entries.begin(), box.entries.end(),
                                        [&](const Entry& entry) { return entry.colour[box.widest] <= box.middle; });
        boxes.emplace(std::span(box.entries.begin(), cut));
        boxes.emplace(std::span(cut, box.entries.end()));
    }

    IndexedColours result{.indices = std::vector<std::uint8_t>(colours.size())};
    for (; !boxes.empty(); boxes.pop()) {
        glm::dvec3 sum(0);
        for (const Entry& entry : boxes.top().entries) {
            sum += entry.colour;
            result.indices[entry.index] = static_cast<std::uint8_t>(result.palette.size());
        }
        result.palette.emplace_back(glm::round(sum / static_cast<double>(boxes.top().entries.size())));
    }
    return result;
}

} // namespace orbfill
