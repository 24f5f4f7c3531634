#include "packing/platform/terminal.hpp"

#include "packing/platform/desktop.hpp"
#include "packing/platform/windows/system.hpp"

#include <atomic>
#include <cstdio>
#include <fcntl.h>
#include <io.h>
#include <winternl.h>

namespace orbfill::platform {
namespace {

std::atomic<bool> interruptCame{false};
UINT terminalCodePage = 0;
bool errorsAreSeen = true;

BOOL WINAPI deferInterrupt(DWORD /*event*/) {
    return interruptCame.exchange(true) ? FALSE : TRUE;
}

void restoreCodePage() {
    SetConsoleOutputCP(terminalCodePage);
}

bool leadsSomewhere(DWORD stream) {
    return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN;
}

/// orbfill.exe, unlike orbfill.com, starts with no console and with only those streams that were redirected.
void joinTerminal() {
    const bool hasOutput = leadsSomewhere(STD_OUTPUT_HANDLE);
    const bool hasErrors = leadsSomewhere(STD_ERROR_HANDLE);
    const bool joined = AttachConsole(ATTACH_PARENT_PROCESS) != 0;
    if (joined && !hasOutput)
        std::freopen("CONOUT$", "w", stdout);
    if (joined && !hasErrors)
        std::freopen("CONOUT$", "w", stderr);
    errorsAreSeen = joined || hasErrors;
    std::setvbuf(stderr, nullptr, _IONBF, 0);
}

/// The manifest asks for long paths, but Windows grants that only where an administrator has allowed it. This sets the
/// process's flag for them directly, as Go's runtime does.
void allowLongPaths() {
    constexpr BYTE isLongPathAware = 0x80;
    PROCESS_BASIC_INFORMATION process{};
    if (NtQueryInformationProcess(GetCurrentProcess(), ProcessBasicInformation, &process, sizeof process, nullptr) == 0)
        process.PebBaseAddress->Reserved2[0] |= isLongPathAware;
}

} // namespace

void prepareProcess() {
    allowLongPaths();
    joinTerminal();
    // A double click starts us in our own folder, which is no place to propose for saving.
    if (!errorsAreSeen && __argc == 1)
        SetCurrentDirectoryW(homeFolder().c_str());
    // Text is UTF-8 with plain line feeds, as on Linux.
    _fmode = _O_BINARY;
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    terminalCodePage = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit(restoreCodePage);
}

void showFailure(const std::string& line) {
    if (errorsAreSeen)
        std::fputs((line + '\n').c_str(), stderr);
    else
        MessageBoxA(nullptr, line.c_str(), "Orbfill", MB_ICONERROR);
}

std::optional<int> terminalWidth() {
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    CONSOLE_SCREEN_BUFFER_INFO screen{};
    DWORD mode = 0;
    if (GetConsoleScreenBufferInfo(errors, &screen) == 0 || GetConsoleMode(errors, &mode) == 0 ||
        SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) == 0)
        return std::nullopt;
    return screen.srWindow.Right - screen.srWindow.Left + 1;
}

void deferInterrupts() {
    SetConsoleCtrlHandler(deferInterrupt, TRUE);
}

bool interrupted() {
    return interruptCame;
}

void exitAsInterrupted() {
    restoreCodePage();
    std::_Exit(static_cast<int>(STATUS_CONTROL_C_EXIT));
}

} // namespace orbfill::platform
