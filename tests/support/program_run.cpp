#include "tests/support/program_run.hpp"

#include "packing/files/atomic_file.hpp"

#include <fcntl.h>
#include <pty.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>

namespace orbfill::test {

ProgramRun::ProgramRun(const std::filesystem::path& folder, const std::vector<std::string>& arguments,
                       bool onTerminal) {
    std::array<int, 2> ends{};
    if ((onTerminal ? openpty(&ends[0], &ends[1], nullptr, nullptr, nullptr) : pipe(ends.data())) != 0)
        throw std::system_error(errno, std::generic_category(), "no pipe for the program's errors");
    errors_ = ends[0];

    // A test runner started in the background ignores Ctrl+C, and would pass that on.
    std::vector<std::string> words{"env", "--default-signal", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-C", folder};
    words.push_back(absolute(programPath()));
    words.insert(words.end(), arguments.begin(), arguments.end());
    std::vector<char*> argv(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i)
        argv[i] = words[i].data();

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (captured_ / "out").c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    const int failure = posix_spawnp(&process_, argv[0], &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (failure != 0)
        throw std::system_error(failure, std::generic_category(), "cannot start the program");
}

ProgramRun::~ProgramRun() {
    if (process_ > 0) {
        kill(process_, SIGKILL);
        waitpid(process_, nullptr, 0);
    }
    close(errors_);
}

bool ProgramRun::readMore() {
    std::array<char, 4096> bytes{};
    const ssize_t count = read(errors_, bytes.data(), bytes.size());
    if (count > 0)
        err_.append(bytes.data(), count);
    return count > 0;
}

bool ProgramRun::await(std::string_view text) {
    while (err_.find(text) == std::string::npos)
        if (!readMore())
            return false;
    return true;
}

void ProgramRun::send(int signal) const {
    if (process_ > 0)
        kill(process_, signal);
}

Outcome ProgramRun::finish() {
    while (readMore()) {
    }
    int state = 0;
    waitpid(process_, &state, 0);
    process_ = -1;
    return {WIFEXITED(state) ? WEXITSTATUS(state) : -1, WIFSIGNALED(state) ? WTERMSIG(state) : 0,
            readFile(captured_ / "out", 1 << 24), err_};
}

} // namespace orbfill::test
