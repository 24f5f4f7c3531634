#include "packing/platform/fed_program.hpp"

#include "packing/base/error.hpp"
#include "packing/platform/linux/spawn.hpp"

#include <array>
#include <csignal>
#include <sstream>

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace orbfill::platform {

bool hasProgram(const std::string& name) {
    const char* folders = std::getenv("PATH");
    std::istringstream rest(folders != nullptr ? folders : "/bin:/usr/bin");
    for (std::string folder; std::getline(rest, folder, ':');)
        if (access((std::filesystem::path(folder) / name).c_str(), X_OK) == 0)
            return true;
    return false;
}

FedProgram::FedProgram(std::vector<std::string> command) {
    const std::string name = command.front();
    // Unlike a pipe, a socket can be written to without a signal if its reader has gone.
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0) {
        process_ = spawn(std::move(command), messages_.descriptor(), messages_.descriptor(), ends[1]);
        close(ends[1]);
        input_ = ends[0];
    }
    if (process_ == 0) {
        close(input_);
        throw Error("{} could not be started", name);
    }
}

FedProgram::~FedProgram() {
    close(input_);
    if (succeeded_)
        return;
    kill(process_, SIGKILL);
    waitpid(process_, nullptr, 0);
}

bool FedProgram::feed(std::span<const std::byte> bytes) const {
    while (!bytes.empty()) {
        const ssize_t sent = send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        bytes = bytes.subspan(static_cast<std::size_t>(std::max<ssize_t>(sent, 0)));
    }
    return true;
}

std::optional<bool> FedProgram::finish() {
    shutdown(input_, SHUT_WR);
    if (int status = 0; !succeeded_ && waitpid(process_, &status, WNOHANG) != 0)
        succeeded_ = WIFEXITED(status) && WEXITSTATUS(status) == 0;
    return succeeded_;
}

} // namespace orbfill::platform
