#pragma once

#include "packing/platform/staged_file.hpp"

#include <vector>

namespace orbfill {

/// A file to write, and the files that the work is made from, which it may not replace under any of their names.
struct Destination {
    Destination(std::filesystem::path file, std::vector<std::filesystem::path> spared = {})
        : path(std::move(file)), sources(std::move(spared)) {}

    Destination sparing(std::vector<std::filesystem::path> more) const;

    /// Throws an Error that names the file if it is one of the sources, and else gives its path.
    const std::filesystem::path& checkIsNoSource() const;

    std::filesystem::path path;
    std::vector<std::filesystem::path> sources;
};

/// Writes beside the target and renames into place on commit(), so the target is always whole: the old file or the new
/// one. Every failure throws an Error that names the file and the cause. Without a commit, nothing is left behind.
class AtomicFile : public platform::StagedFile {
public:
    explicit AtomicFile(const Destination& target) : StagedFile(target.checkIsNoSource()) {}
};

void writeFile(const Destination& target, std::string_view bytes);

/// Throws the Error that writing this file would begin with, and changes nothing. For use before long work.
void checkWritable(const Destination& target);

/// `wanted` if no file has that name, and else the same with the first free number: "a-2.png".
std::filesystem::path freeName(const std::filesystem::path& wanted);

/// Throws an Error that names the file if it cannot be read or is larger than `maxBytes`.
std::string readFile(const std::filesystem::path& path, std::uintmax_t maxBytes);

/// With its dot, in lower case.
std::string extensionOf(const std::filesystem::path& path);

} // namespace orbfill
