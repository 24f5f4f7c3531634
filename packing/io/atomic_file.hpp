#pragma once

#include "packing/platform/staged_file.hpp"

#include <optional>

namespace orbfill {

/// Writes beside the target and renames into place on commit(), so the target is always whole: the old file or the new
/// one. Every failure throws an Error that names the file and the cause. Without a commit, nothing is left behind.
class AtomicFile {
public:
    explicit AtomicFile(const std::filesystem::path& target);

    void write(std::string_view bytes);

    /// Replaces bytes already written, such as a size in a header.
    void overwrite(std::uint64_t offset, std::string_view bytes);

    void commit();

private:
    std::filesystem::path target_;
    std::optional<platform::StagedFile> staged_;
};

void writeFile(const std::filesystem::path& path, std::string_view bytes);

/// Throws the Error that writing this file would begin with, and changes nothing. For use before long work.
void checkWritable(const std::filesystem::path& path);

/// Throws an Error that names the file if it cannot be read or is larger than `maxBytes`.
std::string readFile(const std::filesystem::path& path, std::uintmax_t maxBytes);

/// With its dot, in lower case.
std::string extensionOf(const std::filesystem::path& path);

} // namespace orbfill
