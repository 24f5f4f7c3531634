#include "packing/platform/paths.hpp"

#include "packing/platform/windows/system.hpp"

namespace orbfill::platform {

std::filesystem::path followLinks(std::filesystem::path path) {
    const DWORD attributes = GetFileAttributesW(path.c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0)
        return path;
    HANDLE file = openFile(path, 0, OPEN_EXISTING);
    const std::wstring real = askForPath([&](auto... buffer) { return GetFinalPathNameByHandleW(file, buffer..., 0); });
    CloseHandle(file);
    constexpr std::wstring_view onShare = LR"(\\?\UNC)";
    constexpr std::wstring_view onDrive = LR"(\\?\)";
    if (real.starts_with(onShare))
        return L"\\" + real.substr(onShare.size());
    return real.starts_with(onDrive) ? real.substr(onDrive.size()) : path.native();
}

std::filesystem::path wholePath(const std::filesystem::path& path) {
    const wchar_t* name = path.empty() ? L"." : path.c_str();
    const std::wstring whole =
        askForPath([&](wchar_t* buffer, DWORD size) { return GetFullPathNameW(name, size, buffer, nullptr); });
    return whole.empty() ? path.native() : whole;
}

std::filesystem::path realFolder(const std::filesystem::path& folder) {
    return wholePath(folder);
}

} // namespace orbfill::platform
