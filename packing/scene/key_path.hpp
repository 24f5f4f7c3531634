#pragma once

#include <span>
#include <string>

namespace orbfill {

/// Where a value stands in a scene, as messages and `--set` spell it: container.children[1].radius.
class KeyPath {
public:
    KeyPath operator/(std::string_view key) const;
    KeyPath operator[](std::size_t index) const;

    std::string_view text() const { return text_.empty() ? std::string_view("scene") : text_; }

private:
    std::string text_;
};

/// A user's text, made short and printable enough to quote in a message.
std::string excerpt(std::string_view text);

/// The position of `word` in `known`. Else throws an Error that offers the nearest; `what` is "key", "type" or the
/// like.
std::size_t lookUp(std::string_view word, std::span<const std::string_view> known, const KeyPath& path,
                   std::string_view what);

} // namespace orbfill
