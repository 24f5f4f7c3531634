#pragma once

#include <nlohmann/json.hpp>

namespace orbfill {

using Json = nlohmann::ordered_json;

/// Accepts a byte order mark and comments. Throws an Error for bad syntax (with line and column), a repeated key, or
/// more nesting, keys or items than any scene has.
Json parseJson(std::string_view text);

/// Whether the text is JSON only once its comments are taken out.
bool hasComments(std::string_view text);

/// Indented, with whatever fits on one line kept on one line.
std::string formatJson(const Json& json);

/// The number with the fewest digits that reads back as this float.
Json shortestJson(float value);

} // namespace orbfill
