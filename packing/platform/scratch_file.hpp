#pragma once

#include "packing/platform/handle.hpp"

#include <filesystem>
#include <span>

namespace orbfill::platform {

/// A file in the folder for temporary files, which goes with its owner. Every failure throws an Error that names it.
class ScratchFile {
public:
    ScratchFile();
    ~ScratchFile();
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;

    /// For another program to write to.
    const std::filesystem::path& path() const { return path_; }
    Handle descriptor() const { return descriptor_; }

    std::uint64_t size() const;
    void append(std::span<const std::byte> bytes);
    void read(std::uint64_t offset, std::span<std::byte> bytes) const;

private:
    [[noreturn]] void fail() const;

    std::filesystem::path path_;
    Handle descriptor_ = noHandle;
};

} // namespace orbfill::platform
