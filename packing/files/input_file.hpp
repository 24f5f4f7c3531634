#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>

namespace orbfill {

/// Reads a file from start to end. Every failure throws an Error that names the file and the cause.
class InputFile {
public:
    explicit InputFile(const std::filesystem::path& path);

    /// Returns how many bytes it read, which is fewer than asked only at the end of the file.
    std::size_t read(std::span<char> bytes);

    void seek(std::uintmax_t offset);

    /// Empty if it has fewer, or is a pipe. It moves the reading position.
    std::string lastBytes(std::size_t count);

    /// 0 for a pipe or a device.
    std::uintmax_t size() const;

private:
    [[noreturn]] void fail() const;

    std::filesystem::path path_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

} // namespace orbfill
