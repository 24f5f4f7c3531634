#include "packing/scene/size_table.hpp"

#include "packing/base/cells.hpp"
#include "packing/base/error.hpp"
#include "packing/base/words.hpp"

#include <algorithm>

namespace orbfill {
namespace {

using Row = std::vector<float>;

/// Empty unless the line is two or three numbers, which may end in % or mm. A sieve's pan has an opening of 0.
Row numbersIn(std::string_view line) {
    cells::Cells parts;
    for (const char separator : cells::separators) {
        cells::split(line, separator, parts);
        Row row;
        for (const std::string_view part : parts)
            if (const auto number =
                    lowerCase(part) == "pan"
                        ? 0.0
                        : cells::toNumber(cells::trimmed(
                              part.substr(0, part.ends_with("mm") ? part.size() - 2 : part.size()), " %")))
                row.push_back(static_cast<float>(*number));
        if (row.size() == parts.size() && (row.size() == 2 || row.size() == 3))
            return row;
    }
    return {};
}

/// What lies between two sieves is an even band. What passes the finest is taken to be at least half as wide as that.
std::vector<Size> bandsOfSieves(std::vector<Row> rows, bool cumulative) {
    std::ranges::sort(rows);
    if (cumulative && rows.front()[0] > 0)
        rows.insert(rows.begin(), {0, 0});
    std::vector<Size> sizes;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const bool isLast = index + 1 == rows.size();
        const float whole = rows.back()[1] > 1 ? 100 : 1;
        const float share = !cumulative ? rows[index][1] : (isLast ? whole : rows[index + 1][1]) - rows[index][1];
        if (share < 0)
            throw Error("more passes the sieve of {} than a wider one, or than all", rows[index][0]);
        const float most = (isLast ? 2 * rows[index][0] : rows[index + 1][0]) / 2;
        if (share > 0)
            sizes.push_back({std::nullopt, rows[index][0] > 0 ? rows[index][0] / 2 : most / 2, most, share});
    }
    return sizes;
}

/// By the titles of the columns, which "Share by radius" over them is not.
bool sharesComeFirst(std::string_view titles) {
    const auto firstOf = [&](std::initializer_list<std::string_view> words) {
        std::size_t first = std::string_view::npos;
        for (const std::string_view word : words)
            first = std::min(first, titles.find(word));
        return first;
    };
    const std::size_t share = firstOf({"share", "percent", "count", "%", "passing", "retained"});
    const std::size_t size = firstOf({"radi", "diam", "size", "sieve", "opening"});
    if (share > size || size == std::string_view::npos)
        return false;
    const std::string_view between = titles.substr(share, size - share);
    return between.find_first_of(";\t|,") != std::string_view::npos || std::ranges::count(between, ' ') == 1;
}

} // namespace

SizeTable parseSizeTable(std::string_view text) {
    text.remove_prefix(text.starts_with(cells::byteOrderMark) ? cells::byteOrderMark.size() : 0);
    std::string header;
    std::vector<Row> rows;
    for (int number = 1; !text.empty() && rows.size() <= maxSizes; ++number) {
        const std::string_view line = cells::trimmed(cells::takeLine(text), " \t;|,");
        const Row row = numbersIn(line);
        const bool mayBeHeader = rows.empty() && cells::trimmed(line, "\"").find_first_of("0123456789.") != 0;
        if (!row.empty() && (rows.empty() || row.size() == rows.front().size()))
            rows.push_back(row);
        else if (mayBeHeader)
            header += lowerCase(line) + '\n';
        else if (!line.empty())
            throw Error(R"(line {}, "{}", is not {} numbers)", number, excerpt(line),
                        rows.empty() ? "2 or 3" : std::to_string(rows.front().size()));
    }
    if (rows.empty() || rows.size() > maxSizes)
        throw Error("expected 1 to {} rows of a radius and a share", maxSizes);

    const auto says = [&](std::string_view word) { return header.find(word) != std::string::npos; };
    const std::string_view titles = std::string_view(header).substr(header.rfind('\n', header.size() - 2) + 1);
    if (rows.front().size() == 3 && (says("percent") || says("%") || says("share")) && says("count") && !says("min") &&
        !says("from"))
        throw Error("three columns are a least radius, a greatest and a share; leave out the count or the share");
    if (sharesComeFirst(titles))
        for (Row& row : rows)
            std::rotate(row.begin(), row.begin() + 1, row.end());
    if (const bool passing = says("passing") || says("finer"); passing || says("retained")) {
        if (rows.front().size() != 2 || (says("retained") && passing))
            throw Error(
                "a sieve curve needs just two columns: the opening, and the share passing or the share retained");
        const bool isRestOfPassing = !passing && says("cumul");
        const float whole = std::ranges::any_of(rows, [](const Row& row) { return row[1] > 1; }) ? 100 : 1;
        for (Row& row : rows)
            row[1] = isRestOfPassing ? whole - row[1] : row[1];
        return {bandsOfSieves(rows, passing || isRestOfPassing), ShareOf::Volume};
    }
    std::vector<Row> sorted = rows;
    std::ranges::sort(sorted);
    const bool looksCumulative = rows.size() > 2 && rows.front().size() == 2 &&
                                 (sorted.back()[1] == 100 || sorted.back()[1] == 1) &&
                                 sorted.front()[1] < sorted.back()[1] &&
                                 std::ranges::is_sorted(sorted, {}, [](const Row& row) { return row[1]; });
    if (looksCumulative && !says("share"))
        throw Error(
            R"(these shares rise to {}; add a first line, "sieve passing" for a sieve curve or else "radius share")",
            sorted.back()[1]);

    SizeTable table{{}, says("volume") || says("mass") || says("weight") ? ShareOf::Volume : ShareOf::Number};
    const float scale = says("diam") ? 0.5F : 1;
    for (const Row& row : rows)
        table.sizes.push_back(row.size() == 2 ? Size{scale * row[0], {}, {}, row[1]}
                                              : Size{{}, scale * row[0], scale * row[1], row[2]});
    return table;
}

} // namespace orbfill
