#include "packing/platform/desktop.hpp"

#include "packing/platform/paths.hpp"
#include "packing/platform/windows/system.hpp"

#include <future>
#include <shlobj.h>
#include <wrl/client.h>

namespace orbfill::platform {
namespace {

using Microsoft::WRL::ComPtr;

std::filesystem::path takePath(wchar_t* allocated) {
    std::filesystem::path path = allocated != nullptr ? allocated : L"";
    CoTaskMemFree(allocated);
    return path;
}

std::filesystem::path knownFolder(const KNOWNFOLDERID& which) {
    wchar_t* folder = nullptr;
    const bool known = SUCCEEDED(SHGetKnownFolderPath(which, 0, nullptr, &folder));
    const std::filesystem::path path = takePath(folder);
    return known ? path : std::filesystem::temp_directory_path();
}

void pose(IFileDialog& dialog, const FileQuestion& question) {
    std::wstring patterns;
    for (const std::string& extension : question.extensions)
        patterns += (patterns.empty() ? L"*" : L";*") + wide(extension);
    const COMDLG_FILTERSPEC filters[] = {{L"Supported files", patterns.c_str()}, {L"All files", L"*.*"}};
    if (!patterns.empty())
        dialog.SetFileTypes(std::size(filters), filters);
    dialog.SetTitle(wide(question.title).c_str());
    dialog.SetOptions(FOS_FORCEFILESYSTEM | FOS_NOCHANGEDIR | FOS_PATHMUSTEXIST |
                      (question.saving ? FOS_OVERWRITEPROMPT : FOS_FILEMUSTEXIST));
    const auto start = wholePath(question.saving ? question.suggestion.parent_path() : question.suggestion);
    if (ComPtr<IShellItem> folder;
        SUCCEEDED(SHCreateItemFromParsingName(start.c_str(), nullptr, IID_PPV_ARGS(folder.GetAddressOf()))))
        dialog.SetFolder(folder.Get());
    if (question.saving)
        dialog.SetFileName(question.suggestion.filename().c_str());
}

void ask(const FileQuestion& question, const FileDialog::Reply& reply) {
    using Outcome = FileDialog::Outcome;
    ComPtr<IFileDialog> dialog;
    if (FAILED(CoCreateInstance(question.saving ? CLSID_FileSaveDialog : CLSID_FileOpenDialog, nullptr,
                                CLSCTX_INPROC_SERVER, IID_PPV_ARGS(dialog.GetAddressOf()))))
        return reply(Outcome::Unavailable, {});
    pose(*dialog.Get(), question);
    // It has no owner, so that the editor can still cancel it.
    const HRESULT shown = dialog->Show(nullptr);
    ComPtr<IShellItem> chosen;
    wchar_t* name = nullptr;
    if (SUCCEEDED(shown) && SUCCEEDED(dialog->GetResult(chosen.GetAddressOf())) &&
        SUCCEEDED(chosen->GetDisplayName(SIGDN_FILESYSPATH, &name)))
        return reply(Outcome::Chosen, takePath(name));
    reply(shown == HRESULT_FROM_WIN32(ERROR_CANCELLED) ? Outcome::Cancelled : Outcome::Unavailable, {});
}

BOOL CALLBACK dismiss(HWND window, LPARAM /*unused*/) {
    if (IsWindowVisible(window) != 0)
        PostMessageW(window, WM_CLOSE, 0, 0);
    return TRUE;
}

} // namespace

std::filesystem::path homeFolder() {
    return knownFolder(FOLDERID_Profile);
}

std::filesystem::path configurationFolder() {
    return knownFolder(FOLDERID_RoamingAppData);
}

// A named event, as an open file would keep its folder from being removed.
FolderLock lockFolder(const std::filesystem::path& folder) {
    if (std::error_code absent; !is_directory(folder, absent))
        return nullptr;
    const std::wstring name = L"Global\\orbfill-" + std::to_wstring(hash_value(wholePath(folder)));
    HANDLE event = CreateEventW(nullptr, FALSE, FALSE, name.c_str());
    const bool taken = event == nullptr || GetLastError() == ERROR_ALREADY_EXISTS;
    const FolderLock lock(event, CloseHandle);
    return taken ? nullptr : lock;
}

FileDialog::FileDialog(const FileQuestion& question, const Reply& reply) {
    std::promise<DWORD> thread;
    std::future<DWORD> started = thread.get_future();
    reader_ = std::thread([question, reply, thread = std::move(thread)]() mutable {
        thread.set_value(GetCurrentThreadId());
        CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED);
        ask(question, reply);
        CoUninitialize();
    });
    dialog_ = OpenThread(SYNCHRONIZE | THREAD_QUERY_LIMITED_INFORMATION, FALSE, started.get());
}

FileDialog::~FileDialog() {
    // Its window may not be open yet, or may be asking a question of its own.
    while (WaitForSingleObject(dialog_, 20) == WAIT_TIMEOUT) {
        EnumThreadWindows(GetThreadId(dialog_), dismiss, 0);
        MSG message{};
        PeekMessageW(&message, nullptr, 0, 0, PM_NOREMOVE); // answers what it sends to our window as it closes
    }
    reader_.join();
    CloseHandle(dialog_);
}

} // namespace orbfill::platform
