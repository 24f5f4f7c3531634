#pragma once

#include <filesystem>

namespace orbfill {

/// A file as it stood at one moment, to tell whether what was read from it is out of date. It is no proof of what a
/// file holds: a copy has another version. Every missing file of one name has the same.
struct FileVersion {
    FileVersion() = default;
    explicit FileVersion(const std::filesystem::path& file) : path(file) {
        std::error_code readerWillTell;
        written = last_write_time(path, readerWillTell);
        bytes = file_size(path, readerWillTell);
    }

    std::filesystem::path path;
    std::filesystem::file_time_type written;
    std::uintmax_t bytes = 0;
    bool operator==(const FileVersion&) const = default;
};

} // namespace orbfill
