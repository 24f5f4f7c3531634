#include "packing/platform/desktop.hpp"

#include <algorithm>
#include <array>
#include <csignal>

#include <dirent.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

namespace orbfill::platform {
namespace {

using Command = std::vector<std::string>;

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::string patternsOf(const FileQuestion& question) {
    std::string patterns;
    for (std::string extension : question.extensions) {
        patterns.append("*").append(extension).append(" ");
        std::transform(extension.begin(), extension.end(), extension.begin(), ::toupper);
        patterns.append("*").append(extension).append(" ");
    }
    return patterns.empty() ? "*" : patterns;
}

/// The one that belongs to the running desktop comes first.
std::array<Command, 2> dialogCommands(const FileQuestion& question) {
    const std::string start = absolute(question.saving ? question.suggestion : question.suggestion / "").string();
    Command zenity{"zenity",
                   "--file-selection",
                   "--title=" + question.title,
                   "--filename=" + start,
                   "--file-filter=Supported files | " + patternsOf(question),
                   "--file-filter=All files | *"};
    if (question.saving)
        zenity.insert(zenity.end(), {"--save", "--confirm-overwrite"});
    Command kdialog{"kdialog",      "--title",
                    question.title, question.saving ? "--getsavefilename" : "--getopenfilename",
                    start,          patternsOf(question)};
    if (environment("XDG_CURRENT_DESKTOP").find("KDE") != std::string::npos)
        return {kdialog, zenity};
    return {zenity, kdialog};
}

void awaitAnswer(pid_t process, int output, const FileDialog::Reply& reply) {
    // The child is left unreaped, so that its id stays ours to signal.
    siginfo_t end{};
    while (waitid(P_PID, static_cast<id_t>(process), &end, WEXITED | WNOWAIT) != 0 && errno == EINTR) {
    }
    std::array<char, 8192> bytes{};
    const ssize_t length = read(output, bytes.data(), bytes.size());
    close(output);
    const bool exited = end.si_code == CLD_EXITED;
    if (exited && end.si_status == 0 && length > 1)
        reply(FileDialog::Outcome::Chosen, std::string(bytes.data(), static_cast<std::size_t>(length - 1)));
    else
        reply(exited && end.si_status <= 1 ? FileDialog::Outcome::Cancelled : FileDialog::Outcome::Unavailable, {});
}

} // namespace

int spawn(std::vector<std::string> command, int output, std::optional<int> errors, std::optional<int> input) {
    std::vector<char*> arguments(command.size() + 1, nullptr);
    std::transform(command.begin(), command.end(), arguments.begin(), [](std::string& text) { return text.data(); });
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    errors ? posix_spawn_file_actions_adddup2(&actions, *errors, STDERR_FILENO)
           : posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    if (input)
        posix_spawn_file_actions_adddup2(&actions, *input, STDIN_FILENO);
    pid_t process = 0;
    const int failure = posix_spawnp(&process, arguments.front(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure == 0 ? process : 0;
}

std::filesystem::path homeFolder() {
    const std::string home = environment("HOME");
    return home.empty() ? std::filesystem::temp_directory_path() : std::filesystem::path(home);
}

std::filesystem::path settingsFolder() {
    const std::filesystem::path chosen = environment("XDG_CONFIG_HOME");
    return (chosen.is_absolute() ? chosen : homeFolder() / ".config") / "orbfill";
}

FolderLock lockFolder(const std::filesystem::path& folder) {
    DIR* opened = opendir(folder.c_str());
    if (opened == nullptr)
        return nullptr;
    const FolderLock lock(opened, closedir);
    return flock(dirfd(opened), LOCK_EX | LOCK_NB) == 0 ? lock : nullptr;
}

FileDialog::FileDialog(const FileQuestion& question, const Reply& reply) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK) == 0) {
        for (const Command& command : dialogCommands(question))
            if (process_ == 0)
                process_ = spawn(command, ends[1]);
        close(ends[1]);
        if (process_ != 0) {
            reader_ = std::thread(awaitAnswer, process_, ends[0], reply);
            return;
        }
        close(ends[0]);
    }
    reply(Outcome::Unavailable, {});
}

FileDialog::~FileDialog() {
    if (process_ == 0)
        return;
    kill(process_, SIGKILL);
    reader_.join();
    waitpid(process_, nullptr, 0);
}

} // namespace orbfill::platform
