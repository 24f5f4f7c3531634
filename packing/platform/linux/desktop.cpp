#include "packing/platform/desktop.hpp"

#include "packing/platform/linux/spawn.hpp"

#include <algorithm>
#include <array>
#include <csignal>

#include <dirent.h>
#include <fcntl.h>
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

std::filesystem::path homeFolder() {
    const std::string home = environment("HOME");
    return home.empty() ? std::filesystem::temp_directory_path() : std::filesystem::path(home);
}

std::filesystem::path configurationFolder() {
    const std::filesystem::path chosen = environment("XDG_CONFIG_HOME");
    return chosen.is_absolute() ? chosen : homeFolder() / ".config";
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
            if (dialog_ == 0)
                dialog_ = spawn(command, ends[1]);
        close(ends[1]);
        if (dialog_ != 0) {
            reader_ = std::thread(awaitAnswer, dialog_, ends[0], reply);
            return;
        }
        close(ends[0]);
    }
    reply(Outcome::Unavailable, {});
}

FileDialog::~FileDialog() {
    if (dialog_ == 0)
        return;
    kill(dialog_, SIGKILL);
    reader_.join();
    waitpid(dialog_, nullptr, 0);
}

} // namespace orbfill::platform
