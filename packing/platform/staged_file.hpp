#pragma once

#include "packing/platform/handle.hpp"

#include <cstdint>
#include <filesystem>
#include <string>

namespace orbfill::platform {

/// A new file in its target's folder that takes the target's place, in one step, on commit(). Until then it has no
/// name, where the file system allows that, so even a killed process leaves nothing behind.
///
/// A symbolic link is followed, a file's permissions are kept, a write-protected file is refused, and a pipe or device
/// is written in place. Every failure throws an Error that names the file and the cause.
class StagedFile {
public:
    explicit StagedFile(const std::filesystem::path& target);
    ~StagedFile();
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;

    void write(std::string_view bytes);
    /// Replaces bytes already written, such as a size in a header.
    void overwrite(std::uint64_t offset, std::string_view bytes);

    /// The bytes reach the disk before the name does, so a power cut leaves the old file or the new one.
    void commit();

private:
    void stage();
    std::filesystem::path freshTemporary() const;
    /// With the system's last error.
    [[noreturn]] void fail() const;
    [[noreturn]] void fail(std::error_code cause) const;

    std::string name_; ///< as the user gave it
    std::filesystem::path target_;
    std::filesystem::path temporary_; ///< empty while the file has no name
    Handle descriptor_ = noHandle;
    bool inPlace_ = false;
};

} // namespace orbfill::platform
