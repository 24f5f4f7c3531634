#include "packing/base/cells.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace orbfill::cells {

std::string_view takeLine(std::string_view& text) {
    const std::string_view line(text.begin(),
                                std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    return line;
}

std::string_view trimmed(std::string_view text, std::string_view unwanted) {
    text.remove_prefix(std::min(text.find_first_not_of(unwanted), text.size()));
    return text.substr(0, text.find_last_not_of(unwanted) + 1);
}

void split(std::string_view line, char separator, Cells& cells) {
    constexpr std::size_t maxColumns = 1024;
    cells.clear();
    bool quoted = false;
    for (std::size_t start = 0, at = 0; at <= line.size() && cells.size() <= maxColumns; ++at) {
        if (at < line.size()) {
            quoted ^= line[at] == '"';
            if (quoted || (line[at] != separator && (separator != ' ' || line[at] != '\t')))
                continue;
        }
        const std::string_view cell = trimmed(line.substr(start, at - start), " \t\"");
        if (separator != ' ' || !cell.empty())
            cells.push_back(cell);
        start = at + 1;
    }
    while (!cells.empty() && cells.back().empty())
        cells.pop_back();
}

std::optional<double> toNumber(std::string_view cell) {
    std::array<char, 64> digits{};
    constexpr std::string_view minusSign = "\u2212";
    const double sign = cell.starts_with(minusSign) ? -1 : 1;
    cell.remove_prefix(sign < 0 ? minusSign.size() : cell.starts_with('+'));
    if (cell.size() > digits.size())
        return std::nullopt;
    const char* end = std::replace_copy(cell.begin(), cell.end(), digits.data(), ',', '.');
    double number = 0;
    const auto parsed = std::from_chars(digits.data(), end, number);
    return parsed.ec == std::errc() && parsed.ptr == end && std::isfinite(number) ? std::optional(sign * number)
                                                                                  : std::nullopt;
}

} // namespace orbfill::cells
