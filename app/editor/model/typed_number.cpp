#include "app/editor/model/typed_number.hpp"

#include "packing/base/error.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace orbfill::editor {
namespace {

/// Whatever is not arithmetic comes out as NaN.
class Arithmetic {
public:
    explicit Arithmetic(std::string_view text) : rest_(text) {}

    double whole() {
        const double value = sum();
        return peek() == '\0' ? value : NAN;
    }

private:
    char peek() {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
        return rest_.empty() ? '\0' : rest_.front();
    }

    bool take(char symbol) {
        const bool found = peek() == symbol;
        rest_.remove_prefix(found ? 1 : 0);
        return found;
    }

    double sum() {
        double value = product();
        while (peek() == '+' || peek() == '-')
            value += product();
        return value;
    }

    double product() {
        for (double value = factor();;) {
            if (take('*'))
                value *= factor();
            else if (take('/'))
                value /= factor();
            else
                return value;
        }
    }

    double factor() {
        if (take('-'))
            return -factor();
        if (take('+'))
            return factor();
        if (take('(')) {
            const double value = sum();
            return take(')') ? value : NAN;
        }
        double value = NAN;
        rest_.remove_prefix(std::from_chars(rest_.data(), rest_.data() + rest_.size(), value).ptr - rest_.data());
        return value;
    }

    std::string_view rest_;
};

/// Whether the comma may as well part thousands, as in 1,500.
bool isAmbiguous(std::string_view text, std::size_t comma) {
    const std::string_view before = text.substr(0, comma).substr(text.find_last_not_of("0123456789", comma - 1) + 1);
    const std::string_view after = text.substr(comma + 1);
    return std::min(after.find_first_not_of("0123456789"), after.size()) == 3 && !before.starts_with('0');
}

} // namespace

double parseTypedNumber(std::string_view text) {
    std::string pointed(text);
    for (std::size_t comma = 0; (comma = pointed.find(',', comma)) != std::string::npos; pointed[comma] = '.')
        if (comma > 0 && isAmbiguous(text, comma))
            throw Error(R"("{}" could mean thousands or decimals; type it with a point, or with no comma.)", text);
    const double value = Arithmetic(pointed).whole();
    if (!std::isfinite(value))
        throw Error(R"("{}" is not a number, so the value stays as it was.)", text);
    return value;
}

} // namespace orbfill::editor
