#include "packing/platform/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>

namespace orbfill::platform {
namespace {

// A signal handler can report through nothing but a global.
std::atomic<int> deferredSignal{0};

void defer(int signal) {
    deferredSignal = signal;
}

} // namespace

void prepareProcess() {}

void showFailure(const std::string& line) {
    std::fprintf(stderr, "%s\n", line.c_str());
}

std::optional<int> terminalWidth() {
    constexpr int usualWidth = 80;
    winsize size{};
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0)
        return std::nullopt;
    return size.ws_col > 0 ? size.ws_col : usualWidth;
}

void deferInterrupts() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction action {};
        sigaction(signal, nullptr, &action);
        if (action.sa_handler == SIG_IGN) // as nohup leaves it
            continue;
        action.sa_handler = defer;
        action.sa_flags = static_cast<int>(SA_RESETHAND);
        sigaction(signal, &action, nullptr);
    }
}

bool interrupted() {
    return deferredSignal != 0;
}

void exitAsInterrupted() {
    std::raise(deferredSignal);
    std::_Exit(128 + deferredSignal);
}

} // namespace orbfill::platform
