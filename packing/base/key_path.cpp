#include "packing/base/key_path.hpp"

#include "packing/base/words.hpp"

namespace orbfill {

KeyPath KeyPath::operator/(std::string_view key) const {
    return KeyPath(empty() ? excerpt(key) : text_ + '.' + excerpt(key));
}

KeyPath KeyPath::operator[](std::size_t index) const {
    return KeyPath(text_ + '[' + std::to_string(index) + ']');
}

std::vector<std::string> KeyPath::steps() const {
    std::vector<std::string> steps(1);
    for (const char letter : text_) {
        if (letter == '.' || letter == '[')
            steps.emplace_back();
        else if (letter != ']' && letter != ' ')
            steps.back() += letter;
    }
    return steps;
}

KeyPath KeyPath::parent() const {
    const std::size_t last = text_.find_last_of(".[");
    return KeyPath(text_.substr(0, last == std::string::npos ? 0 : last));
}

std::optional<std::size_t> KeyPath::index() const {
    return text_.ends_with(']') ? std::optional(std::stoul(steps().back())) : std::nullopt;
}

bool KeyPath::holds(const KeyPath& other) const {
    return other.text_.starts_with(text_) &&
           (empty() || other == *this || other.text_[text_.size()] == '.' || other.text_[text_.size()] == '[');
}

} // namespace orbfill
