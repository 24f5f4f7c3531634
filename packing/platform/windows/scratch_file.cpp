#include "packing/platform/scratch_file.hpp"

#include "packing/base/error.hpp"
#include "packing/platform/windows/system.hpp"

namespace orbfill::platform {

ScratchFile::ScratchFile() : path_(std::filesystem::temp_directory_path()) {
    std::wstring name(MAX_PATH, L'\0');
    if (GetTempFileNameW(path_.c_str(), L"orb", 0, name.data()) == 0)
        fail();
    path_ = name.c_str();
    if (descriptor_ = openFile(path_, GENERIC_READ | FILE_APPEND_DATA, OPEN_EXISTING); descriptor_ == nullptr)
        fail();
}

ScratchFile::~ScratchFile() {
    CloseHandle(descriptor_);
    DeleteFileW(path_.c_str());
}

void ScratchFile::fail() const {
    const std::error_code cause = lastError();
    throw Error("cannot use the temporary file {}: {}", path_.string(), cause.message());
}

// A folder's entry lags behind a file that is open.
std::uint64_t ScratchFile::size() const {
    LARGE_INTEGER bytes{};
    if (GetFileSizeEx(descriptor_, &bytes) == 0)
        fail();
    return static_cast<std::uint64_t>(bytes.QuadPart);
}

void ScratchFile::append(std::span<const std::byte> bytes) {
    if (!seekTo(descriptor_, 0, FILE_END) || !writeAll(descriptor_, bytes))
        fail();
}

void ScratchFile::read(std::uint64_t offset, std::span<std::byte> bytes) const {
    for (DWORD done = 0; !bytes.empty(); bytes = bytes.subspan(done), offset += done) {
        OVERLAPPED place{};
        place.Offset = static_cast<DWORD>(offset);
        place.OffsetHigh = static_cast<DWORD>(offset >> 32);
        if (ReadFile(descriptor_, bytes.data(), portionOf(bytes.size()), &done, &place) == 0 || done == 0)
            fail();
    }
}

} // namespace orbfill::platform
