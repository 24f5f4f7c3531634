#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <cstdint>
#include <filesystem>
#include <span>
#include <system_error>

namespace orbfill::platform {

inline std::error_code lastError() {
    return {static_cast<int>(GetLastError()), std::system_category()};
}

/// From UTF-8.
inline std::wstring wide(const std::string& text) {
    return std::filesystem::path(text).native();
}

/// For the functions that write a path into a buffer. `ask` takes the buffer and its size, and gives the length.
std::wstring askForPath(const auto& ask) {
    constexpr DWORD longestPath = 32768;
    std::wstring buffer(longestPath, L'\0');
    const DWORD length = ask(buffer.data(), longestPath);
    return buffer.substr(0, length < longestPath ? length : 0);
}

/// As CreateFile, but null on failure.
inline HANDLE openFile(const std::filesystem::path& path, DWORD access, DWORD how, void* permissions = nullptr) {
    SECURITY_ATTRIBUTES security{sizeof security, permissions, FALSE};
    HANDLE file = CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, &security,
                              how, FILE_ATTRIBUTE_NORMAL, nullptr);
    return file == INVALID_HANDLE_VALUE ? nullptr : file;
}

/// What one call may read or write.
inline DWORD portionOf(std::size_t bytes) {
    return static_cast<DWORD>(std::min<std::size_t>(bytes, 1 << 24));
}

inline bool writeAll(HANDLE file, std::span<const std::byte> bytes) {
    for (DWORD done = 0; !bytes.empty(); bytes = bytes.subspan(done))
        if (WriteFile(file, bytes.data(), portionOf(bytes.size()), &done, nullptr) == 0)
            return false;
    return true;
}

inline bool seekTo(HANDLE file, std::uint64_t offset, DWORD from = FILE_BEGIN) {
    return SetFilePointerEx(file, {.QuadPart = static_cast<LONGLONG>(offset)}, nullptr, from) != 0;
}

} // namespace orbfill::platform
