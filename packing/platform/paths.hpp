#pragma once

#include <filesystem>

namespace orbfill::platform {

/// Unlike canonical(), this also follows a link to a file that does not exist yet. In a loop it ends on a link.
std::filesystem::path followLinks(std::filesystem::path path);

/// Whole, and with no "." or "..". It keeps the links that the user named.
///
/// Use it for absolute() and lexically_normal(), which in MinGW turn a network share into a folder of the drive.
std::filesystem::path wholePath(const std::filesystem::path& path);

/// Whole, and on Linux with its links resolved. It need not exist.
std::filesystem::path realFolder(const std::filesystem::path& folder);

} // namespace orbfill::platform
