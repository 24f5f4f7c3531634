#include "packing/platform/fed_program.hpp"

#include "packing/base/error.hpp"
#include "packing/platform/windows/system.hpp"

#include <utility>

namespace orbfill::platform {
namespace {

/// Never in the working folder, where a downloaded scene could bring its own. Empty if there is none.
std::wstring findProgram(const std::string& name) {
    const std::filesystem::path ours =
        askForPath([](auto... buffer) { return GetModuleFileNameW(nullptr, buffer...); });
    const std::wstring folders = ours.parent_path().native() + L';' +
                                 askForPath([](auto... buffer) { return GetEnvironmentVariableW(L"PATH", buffer...); });
    return askForPath([&](wchar_t* buffer, DWORD size) {
        return SearchPathW(folders.c_str(), wide(name).c_str(), L".exe", size, buffer, nullptr);
    });
}

/// As the C runtime splits a command: backslashes are special only before a quote.
std::string quotedArgument(const std::string& argument) {
    std::string text = "\"";
    std::size_t backslashes = 0;
    for (const char letter : argument) {
        if (letter == '"')
            text.append(backslashes + 1, '\\');
        backslashes = letter == '\\' ? backslashes + 1 : 0;
        text += letter;
    }
    return text.append(backslashes, '\\') + '"';
}

/// Null on failure.
HANDLE startProgram(const std::vector<std::string>& command, HANDLE input, HANDLE output) {
    std::wstring line;
    for (const std::string& argument : command)
        line += (line.empty() ? L"" : L" ") + wide(quotedArgument(argument));
    const auto letInherit = [&](DWORD flag) {
        for (HANDLE handle : {input, output})
            SetHandleInformation(handle, HANDLE_FLAG_INHERIT, flag);
    };
    STARTUPINFOW start{.cb = sizeof start,
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = input,
                       .hStdOutput = output,
                       .hStdError = output};
    PROCESS_INFORMATION started{};
    letInherit(HANDLE_FLAG_INHERIT);
    if (CreateProcessW(findProgram(command.front()).c_str(), line.data(), nullptr, nullptr, TRUE, CREATE_NO_WINDOW,
                       nullptr, nullptr, &start, &started) != 0)
        CloseHandle(started.hThread);
    letInherit(0);
    return started.hProcess;
}

} // namespace

bool hasProgram(const std::string& name) {
    return !findProgram(name).empty();
}

FedProgram::FedProgram(std::vector<std::string> command) {
    constexpr DWORD bufferBytes = 1 << 20;
    if (HANDLE itsEnd = nullptr;
        hasProgram(command.front()) && CreatePipe(&itsEnd, &input_, nullptr, bufferBytes) != 0) {
        process_ = startProgram(command, itsEnd, messages_.descriptor());
        CloseHandle(itsEnd);
    }
    if (process_ == nullptr) {
        CloseHandle(input_);
        throw Error("{} could not be started", command.front());
    }
}

FedProgram::~FedProgram() {
    if (!finish().has_value()) {
        TerminateProcess(process_, 1);
        WaitForSingleObject(process_, INFINITE);
    }
    CloseHandle(process_);
}

bool FedProgram::feed(std::span<const std::byte> bytes) const {
    return writeAll(input_, bytes);
}

std::optional<bool> FedProgram::finish() {
    if (input_ != nullptr)
        CloseHandle(std::exchange(input_, nullptr));
    if (DWORD status = 0; WaitForSingleObject(process_, 0) == WAIT_OBJECT_0)
        succeeded_ = GetExitCodeProcess(process_, &status) != 0 && status == 0;
    return succeeded_;
}

} // namespace orbfill::platform
