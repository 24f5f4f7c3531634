#include "packing/pins/pin_list.hpp"

#include "packing/base/cells.hpp"
#include "packing/base/error.hpp"
#include "packing/base/words.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>

namespace orbfill {
namespace {

using namespace cells;

constexpr std::uint32_t maxTitleLines = 1000;

std::size_t numbersAmong(const Cells& cells) {
    return std::count_if(cells.begin(), cells.end(), [](std::string_view cell) { return toNumber(cell).has_value(); });
}

bool hasDigit(std::string_view cell) {
    return cell.find_first_of("0123456789") != std::string_view::npos;
}

/// Such as 4 or -1.5mm.
bool startsWithNumber(std::string_view cell) {
    return hasDigit(trimmed(cell, "+-.\u2212").substr(0, 1));
}

/// "Position.X (mm)" and "P[x]" give "x".
std::string columnName(std::string_view cell) {
    cell = cell.substr(0, cell.find(" # "));
    const std::size_t bracket = cell.find_first_of("([");
    const bool holdsAxis = bracket != std::string_view::npos && cell.find_first_of("xyzXYZ", bracket) == bracket + 1 &&
                           cell.find_first_of(")]", bracket) == bracket + 2;
    std::string name;
    for (const char letter : lowerCase(cell.substr(0, holdsAxis ? bracket + 2 : bracket)))
        if (std::string_view(" ._-#([").find(letter) == std::string_view::npos)
            name += letter;
    for (const std::string_view prefix : {"position", "pos", "centre", "center", "p"})
        if (name.size() == prefix.size() + 1 && name.starts_with(prefix) && name.back() >= 'x')
            return name.substr(prefix.size());
    return name;
}

/// Such as #N/A, #REF! or #NAME?.
bool startsWithSpreadsheetError(std::string_view line) {
    const std::string_view word = line.substr(0, line.find_first_of(separators));
    return word == "#N/A" || word.ends_with('!') || word.ends_with('?');
}

struct Layout {
    char separator = ',';
    std::size_t columns = 4;
    std::array<std::size_t, 4> at{0, 1, 2, 3}; ///< of x, y, z and the radius
    double radiusScale = 1;
    std::optional<std::size_t> seed;

    std::size_t lastValue() const { return *std::max_element(at.begin(), at.end()); }
};

/// Without a comment at its end. None begins before the last value, as names and colours may hold a # too.
void splitRow(std::string_view line, const Layout& layout, Cells& cells) {
    split(line, layout.separator, cells);
    const std::size_t last = layout.lastValue();
    for (std::size_t column = last; column < cells.size(); ++column) {
        const std::string_view cell = cells[column];
        const std::size_t mark = cell.find('#');
        if (mark == 0 && column > last && (last + 1 == layout.columns || cell == "#" || cell.starts_with("# "))) {
            cells.resize(column);
        } else if (mark != 0 && mark != std::string_view::npos && (column == last || column + 1 >= layout.columns)) {
            cells[column] = trimmed(cell.substr(0, mark), " \t\"");
            cells.resize(column + 1);
        }
    }
}

/// None unless the cells name x, y and z.
std::optional<Layout> layoutOfHeader(const Cells& cells, char separator) {
    std::vector<std::string> names(cells.size());
    std::transform(cells.begin(), cells.end(), names.begin(), columnName);
    const auto has = [&](std::string_view name) { return std::count(names.begin(), names.end(), name) > 0; };
    const auto column = [&](std::string_view name) {
        if (std::count(names.begin(), names.end(), name) > 1)
            throw Error("two columns are named {}", name);
        return static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin());
    };
    if (!has("x") || !has("y") || !has("z"))
        return std::nullopt;
    if (has("piece") && has("qw"))
        throw Error("it lists pieces, and only spheres can be pinned; to pack around them, add a layer to their scene");
    for (const std::string_view size : {"radius", "rad", "pscale", "diameter", "r", "d"}) {
        const bool isRed = size == "r" && has("g") && has("b");
        if (has(size) && !isRed)
            return Layout{separator,
                          cells.size(),
                          {column("x"), column("y"), column("z"), column(size)},
                          size.starts_with('d') ? 0.5 : 1,
                          has("seed") ? std::optional(column("seed")) : std::nullopt};
    }
    throw Error("the header has x, y and z, but no column named radius");
}

class ListParser {
public:
    void addLine(std::string_view line, std::uint32_t number) {
        if (trimmed(line, " \t;|,\"").empty())
            return;
        if (!layout_)
            findLayout(line, number);
        if (!layout_ || line == header_)
            return;
        splitRow(line, *layout_, cells_);
        if (!isUnitsRow(number) && !isComment(line))
            addPin(number);
    }

    std::vector<ListedPin> finish() {
        if (!layout_)
            throw Error("found no header that names x, y, z and radius, and no line of four numbers");
        return std::move(pins_);
    }

private:
    void findLayout(std::string_view line, std::uint32_t number) {
        if (++titleLines_ > maxTitleLines)
            throw Error("there is still no header, and no line of four numbers");
        const bool commented = trimmed(line).starts_with('#');
        for (const char separator : separators) {
            split(commented ? trimmed(trimmed(line).substr(1)) : line, separator, cells_);
            // NumPy puts its header in a comment. Other comments may have x, y and z among their words.
            if (!commented || (cells_.size() >= 4 && (separator != ' ' || cells_[0].size() == 1 || cells_.size() == 4)))
                layout_ = layoutOfHeader(cells_, separator);
            if (layout_) {
                header_ = line;
                headerLine_ = number;
                return;
            }
        }
        if (!commented)
            tryWithoutHeader(line, number);
        else if (startsWithSpreadsheetError(line))
            noteIfNoTitle(line, number);
    }

    void tryWithoutHeader(std::string_view line, std::uint32_t number) {
        for (const char separator : separators) {
            splitRow(line, {.separator = separator}, cells_);
            const std::size_t numbers = numbersAmong(cells_);
            if (numbers >= 4) {
                if (doubtfulLine_ != 0)
                    throw Error("these are numbers, but line {} above is neither four numbers nor a header that names "
                                "x, y, z and radius",
                                doubtfulLine_);
                if (cells_.size() > 4)
                    throw Error("{} columns, but no header; add a first line that names x, y, z and radius",
                                cells_.size());
                layout_ = Layout{.separator = separator};
                return;
            }
        }
        noteIfNoTitle(line, number);
    }

    /// A mistyped first pin, or a header in other words, must not be skipped as a title.
    void noteIfNoTitle(std::string_view line, std::uint32_t number) {
        for (const char separator : separators) {
            splitRow(line, {.separator = separator}, cells_);
            const std::size_t numbers = numbersAmong(cells_);
            const bool likePin = (numbers >= 2 && numbers + 2 >= cells_.size() && cells_.size() >= 3) ||
                                 std::count_if(cells_.begin(), cells_.end(), startsWithNumber) >= 3;
            const bool likeHeader = separator != ' ' && cells_.size() >= 4;
            if ((likePin || likeHeader) && doubtfulLine_ == 0)
                doubtfulLine_ = number;
        }
    }

    /// A digit where a value belongs makes it a pin, however mistyped. In a row that is too short, that is anywhere.
    bool isUnitsRow(std::uint32_t number) const {
        if (headerLine_ == 0 || number != headerLine_ + 1 || numbersAmong(cells_) > 0)
            return false;
        if (cells_.size() <= layout_->lastValue())
            return std::none_of(cells_.begin(), cells_.end(), hasDigit);
        return std::none_of(layout_->at.begin(), layout_->at.end(),
                            [this](std::size_t column) { return hasDigit(cells_[column]); });
    }

    /// A row may begin with a # too: in a name, or in a spreadsheet's error such as #N/A.
    bool isComment(std::string_view line) const {
        if (!trimmed(line).starts_with('#'))
            return false;
        const std::string_view after = cells_.front().substr(1);
        const bool startsWithValue = std::count(layout_->at.begin(), layout_->at.end(), 0) > 0;
        const bool isRow = cells_.size() > layout_->lastValue() && cells_.size() <= layout_->columns &&
                           !after.empty() && after.front() != ' ' &&
                           (layout_->separator != ' ' || numbersAmong(cells_) >= 3);
        return !isRow || (startsWithValue && toNumber(after));
    }

    void addPin(std::uint32_t number) {
        const Layout& layout = *layout_;
        if (cells_.size() > layout.columns)
            throw Error("{} columns, not {}{}", cells_.size(), layout.columns,
                        layout.separator == ',' ? "; decimal commas need quotes, or semicolons between the columns"
                                                : "");
        if (pins_.size() == maxPins)
            throw Error("more than the limit of {} pins", maxPins);
        ListedPin pin{{value(0), value(1), value(2)}, value(3) * layout.radiusScale, 0, number};
        if (pin.radius <= 0)
            throw Error("the radius is {}; it must be above 0", pin.radius);
        // A seed only picks a sphere's random numbers, so a damaged one is as good as none.
        if (layout.seed && *layout.seed < cells_.size())
            std::from_chars(cells_[*layout.seed].begin(), cells_[*layout.seed].end(), pin.seed);
        pins_.push_back(pin);
    }

    double value(std::size_t which) {
        constexpr std::array names{"x", "y", "z", "the radius"};
        const std::size_t column = layout_->at[which];
        if (column >= cells_.size() || cells_[column].empty())
            throw Error("{} is missing", names[which]);
        const std::string_view cell = cells_[column];
        const std::optional<double> number = toNumber(cell);
        if (!number)
            throw Error(R"({} is "{}", which is not a number)", names[which], excerpt(cell));
        sawPoint_ |= cell.find('.') != std::string_view::npos;
        sawComma_ |= cell.find(',') != std::string_view::npos;
        if (sawPoint_ && sawComma_)
            throw Error(R"("{}" is ambiguous, as this list has both decimal points and decimal commas; use one kind, )"
                        "and no thousands separators",
                        cell);
        return *number;
    }

    std::optional<Layout> layout_;
    std::string_view header_;
    std::uint32_t headerLine_ = 0;
    std::uint32_t titleLines_ = 0;
    std::uint32_t doubtfulLine_ = 0;
    bool sawPoint_ = false;
    bool sawComma_ = false;
    Cells cells_;
    std::vector<ListedPin> pins_;
};

} // namespace

std::vector<ListedPin> parsePinList(std::string_view text, const Progress& progress) {
    if (text.find('\0') != std::string_view::npos)
        throw Error("this is not UTF-8 text; save the list as CSV UTF-8");
    text.remove_prefix(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);

    ListParser parser;
    const auto length = static_cast<double>(text.size());
    for (std::uint32_t number = 1; !text.empty(); ++number) {
        if (number % 4096 == 0)
            progress(1 - static_cast<double>(text.size()) / length);
        try {
            parser.addLine(takeLine(text), number);
        } catch (const Error& error) {
            throw Error("line {}: {}", number, error.what());
        }
    }
    return parser.finish();
}

} // namespace orbfill
