#include "packing/platform/linux/spawn.hpp"

#include <algorithm>

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

namespace orbfill::platform {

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

} // namespace orbfill::platform
