#pragma once

#include "packing/base/key_path.hpp"

#include <span>

namespace orbfill {

std::string lowerCase(std::string_view text);

/// A user's text, made short and printable enough to quote in a message.
std::string excerpt(std::string_view text);

/// The position of `word` in `known`. Else throws an Error that offers the nearest; `what` is "key", "type" or the
/// like.
std::size_t lookUp(std::string_view word, std::span<const std::string_view> known, const KeyPath& path,
                   std::string_view what);

} // namespace orbfill
