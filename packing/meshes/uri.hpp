#pragma once

#include <optional>
#include <string>

namespace orbfill::mesh_files {

/// Writes each byte that is not ASCII as %XX.
std::string escapeNonAscii(std::string_view text);

/// A percent sign that starts no escape stands for itself, as many exporters do not escape file names.
std::string unescapeUri(std::string_view uri);

/// What a data: URI holds, or nothing if it is another kind. Throws a Fault if it is not base64.
std::optional<std::string> dataOfUri(std::string_view uri);

} // namespace orbfill::mesh_files
