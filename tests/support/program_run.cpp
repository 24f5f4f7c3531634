#include "tests/support/program_run.hpp"

#include "packing/base/clock.hpp"
#include "packing/base/error.hpp"
#include "packing/files/atomic_file.hpp"
#include "packing/platform/linux/spawn.hpp"

#include <fcntl.h>
#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>
#include <thread>

namespace orbfill::test {

bool pollUntil(const std::function<bool()>& done) {
    using namespace std::chrono_literals;
    for (const auto limit = Clock::now() + 180s; Clock::now() < limit; std::this_thread::sleep_for(5ms))
        if (done())
            return true;
    return false;
}

Child::Child(std::vector<std::string> command, const std::filesystem::path& output, std::optional<int> errors) {
    command.insert(command.begin(), "env");
    const int file = output.empty() ? dup(STDOUT_FILENO) : open(output.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    process_ = platform::spawn(std::move(command), file, output.empty() ? STDERR_FILENO : errors);
    close(file);
    if (process_ == 0)
        throw Error("a program could not be started");
}

Child::~Child() {
    end(SIGKILL);
}

std::optional<int> Child::status(bool waiting) {
    if (int how = 0; !status_ && waitpid(process_, &how, waiting ? 0 : WNOHANG) == process_)
        status_ = WIFEXITED(how) ? WEXITSTATUS(how) : -WTERMSIG(how);
    return status_;
}

int Child::wait() {
    if (!pollUntil([this] { return status().has_value(); }))
        throw Error("a program did not end");
    return *status_;
}

void Child::send(int signal) {
    if (!status())
        kill(process_, signal);
}

void Child::end(int signal) {
    send(signal);
    status(true);
}

double Child::cpuSeconds() const {
    clockid_t clock{};
    timespec time{};
    clock_getcpuclockid(process_, &clock);
    clock_gettime(clock, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

ProgramRun::ProgramRun(const std::filesystem::path& folder, std::vector<std::string> arguments, bool onTerminal) {
    std::array<int, 2> ends{};
    if ((onTerminal ? openpty(&ends[0], &ends[1], nullptr, nullptr, nullptr) : pipe(ends.data())) != 0)
        throw std::system_error(errno, std::generic_category(), "no pipe for the program's errors");
    errors_ = ends[0];

    // A test runner started in the background ignores Ctrl+C, and would pass that on.
    arguments.insert(arguments.begin(), {"--default-signal", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-C", folder,
                                         absolute(programPath())});
    child_.emplace(arguments, captured_ / "out", ends[1]);
    close(ends[1]);
}

ProgramRun::~ProgramRun() {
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

Outcome ProgramRun::finish() {
    while (readMore()) {
    }
    return {child_->status(true).value(), readFile(captured_ / "out", 1 << 24), err_};
}

} // namespace orbfill::test
