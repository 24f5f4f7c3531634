#pragma once

#include <optional>
#include <string>
#include <vector>

namespace orbfill {

/// Where a value stands in a scene, as messages, `--set` and the editor all spell it: container.children[1].radius.
class KeyPath {
public:
    KeyPath() = default;
    explicit KeyPath(std::string text) : text_(std::move(text)) {}

    KeyPath operator/(std::string_view key) const;
    KeyPath operator[](std::size_t index) const;

    /// Keys and indices alike. As it may be typed, "a.b.1.c" gives the same as "a.b[1].c".
    std::vector<std::string> steps() const;
    KeyPath parent() const;
    /// The last step, if that is one.
    std::optional<std::size_t> index() const;

    /// Whether `other` is this, or lies below it.
    bool holds(const KeyPath& other) const;
    /// The same place below `to` as this has below `from`, which must hold it.
    KeyPath moved(const KeyPath& from, const KeyPath& to) const {
        return KeyPath(to.text_ + text_.substr(from.text_.size()));
    }

    bool empty() const { return text_.empty(); }
    std::string text() const { return empty() ? "scene" : text_; }
    auto operator<=>(const KeyPath&) const = default; // NOLINT(modernize-use-nullptr): the 0 of its expansion

private:
    std::string text_;
};

} // namespace orbfill
