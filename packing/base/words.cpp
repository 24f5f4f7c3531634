#include "packing/base/words.hpp"

#include "packing/base/error.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace orbfill {
namespace {

/// Edit distance that counts swapped neighbours as one edit.
std::size_t editDistance(std::string_view a, std::string_view b) {
    const auto same = [&](std::size_t i, std::size_t j) { return a[i - 1] == b[j - 1]; };
    std::vector<std::vector<std::size_t>> cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    std::iota(cost[0].begin(), cost[0].end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        cost[i][0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (same(i, j) ? 0 : 1)});
            if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j))
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost.back().back();
}

} // namespace

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower)
        if (letter >= 'A' && letter <= 'Z')
            letter = static_cast<char>(letter - 'A' + 'a');
    return lower;
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 60;
    const auto continuesCharacter = [](char byte) { return (byte & 0xc0) == 0x80; };
    std::size_t length = std::min(text.size(), longest);
    while (length > 0 && length < text.size() && continuesCharacter(text[length]))
        --length;
    std::string shown(text.substr(0, length));
    std::replace_if(
        shown.begin(), shown.end(), [](unsigned char byte) { return byte < ' '; }, ' ');
    return length < text.size() ? shown + "..." : shown;
}

std::size_t lookUp(std::string_view word, std::span<const std::string_view> known, const KeyPath& path,
                   std::string_view what) {
    if (const auto found = std::find(known.begin(), known.end(), word); found != known.end())
        return static_cast<std::size_t>(found - known.begin());

    const std::string shown = excerpt(word);
    std::string_view nearest;
    std::size_t leastEdits = std::string::npos;
    for (const std::string_view candidate : known)
        if (const std::size_t edits = editDistance(lowerCase(shown), lowerCase(candidate)); edits < leastEdits) {
            leastEdits = edits;
            nearest = candidate;
        }
    if (2 * leastEdits <= std::max(shown.size(), nearest.size()))
        throw Error(R"({}: unknown {} "{}"; did you mean "{}"?)", path, what, shown, nearest);
    throw Error(R"({}: unknown {} "{}"; the nearest is "{}", out of {})", path, what, shown, nearest,
                fmt::join(known, ", "));
}

} // namespace orbfill
