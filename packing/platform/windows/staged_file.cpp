#include "packing/platform/staged_file.hpp"

#include "packing/platform/paths.hpp"
#include "packing/platform/windows/system.hpp"

#include <utility>
#include <vector>

namespace orbfill::platform {
namespace {

/// While this is set, the file goes when its handle closes, even if the process is killed.
bool deleteOnClose(HANDLE file, bool wanted) {
    FILE_DISPOSITION_INFO disposition{static_cast<BOOLEAN>(wanted)};
    return SetFileInformationByHandle(file, FileDispositionInfo, &disposition, sizeof disposition) != 0;
}

/// Empty if there is no such file, or its file system has none.
std::vector<std::byte> permissionsOf(const std::filesystem::path& file) {
    DWORD size = 0;
    GetFileSecurityW(file.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
    std::vector<std::byte> permissions(size);
    if (GetFileSecurityW(file.c_str(), DACL_SECURITY_INFORMATION, permissions.data(), size, &size) == 0)
        return {};
    return permissions;
}

} // namespace

void StagedFile::fail() const {
    fail(lastError());
}

StagedFile::StagedFile(const std::filesystem::path& target) : name_(target.string()), target_(wholePath(target)) {
    if (std::error_code absent; is_directory(target_, absent))
        fail(std::make_error_code(std::errc::is_a_directory));
    HANDLE old = openFile(target_, GENERIC_WRITE, OPEN_EXISTING);
    if (old == nullptr && GetLastError() != ERROR_FILE_NOT_FOUND)
        fail();
    inPlace_ = old != nullptr && GetFileType(old) != FILE_TYPE_DISK;
    if (inPlace_) {
        descriptor_ = old;
        return;
    }
    if (old != nullptr)
        CloseHandle(old);
    stage();
}

void StagedFile::stage() {
    target_ = followLinks(target_);
    temporary_ = freshTemporary();
    std::vector<std::byte> permissions = permissionsOf(target_);
    descriptor_ =
        openFile(temporary_, GENERIC_WRITE | DELETE, CREATE_NEW, permissions.empty() ? nullptr : permissions.data());
    if (descriptor_ == nullptr)
        fail();
    deleteOnClose(descriptor_, true);
}

StagedFile::~StagedFile() {
    if (descriptor_ != nullptr)
        CloseHandle(descriptor_);
    if (!temporary_.empty())
        DeleteFileW(temporary_.c_str());
}

void StagedFile::write(std::string_view bytes) {
    if (!writeAll(descriptor_, std::as_bytes(std::span(bytes))))
        fail();
}

void StagedFile::overwrite(std::uint64_t offset, std::string_view bytes) {
    if (!seekTo(descriptor_, offset))
        fail();
    write(bytes);
    if (!seekTo(descriptor_, 0, FILE_END))
        fail();
}

void StagedFile::commit() {
    if (inPlace_)
        return;
    if (FlushFileBuffers(descriptor_) == 0)
        fail();
    deleteOnClose(descriptor_, false);
    CloseHandle(std::exchange(descriptor_, nullptr));
    // Virus scanners, indexers and thumbnailers hold a file for a moment, which blocks this.
    constexpr int mostTries = 40;
    constexpr DWORD flags = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
    for (int tries = 1; MoveFileExW(temporary_.c_str(), target_.c_str(), flags) == 0; ++tries) {
        const bool held = GetLastError() == ERROR_ACCESS_DENIED || GetLastError() == ERROR_SHARING_VIOLATION;
        if (!held)
            fail();
        if (tries == mostTries)
            fail({ERROR_SHARING_VIOLATION, std::system_category()});
        Sleep(50);
    }
    temporary_.clear();
}

} // namespace orbfill::platform
