#include "app/cli/console.hpp"

#include "packing/base/error.hpp"
#include "packing/platform/terminal.hpp"

#include <algorithm>
#include <cstring>

namespace orbfill::cli {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view eraseLine = "\r\x1b[K";

void printToError(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

std::string timeLeft(Seconds spent, double fraction) {
    if (spent < 2s || fraction < 0.01)
        return "";
    const auto seconds = static_cast<std::uint64_t>(spent.count() * (1 - fraction) / fraction) + 1;
    return fmt::format("  {}:{:02} left", seconds / 60, seconds % 60);
}

/// Never as wide as the terminal: a line that wraps cannot be erased.
std::string barLine(std::string_view label, double fraction, std::string_view left, int width) {
    constexpr std::size_t cells = 24;
    const auto full = static_cast<std::size_t>(fraction * cells);
    const std::string line =
        fmt::format("{:3.0f}% [{:<{}}] {}{}", 100 * fraction, std::string(full, '='), cells, label, left);
    return fmt::format("{:.{}}", line, width - 1);
}

} // namespace

Console::Console(bool quiet) : quiet_(quiet), terminalWidth_(platform::terminalWidth()) {}

Console::~Console() {
    eraseBar();
}

Progress Console::task(std::string label) {
    label_ = std::move(label);
    began_ = shown_ = Clock::now();
    show(0);
    return [this](double fraction) { show(std::clamp(fraction, 0.0, 1.0)); };
}

void Console::cancelIfInterrupted(double /*fraction*/) {
    if (platform::interrupted())
        throw Cancelled();
}

void Console::show(double fraction) {
    cancelIfInterrupted(fraction);
    const auto now = Clock::now();
    const bool due = terminalWidth_ ? fraction == 0 || now - shown_ > 100ms : now - shown_ > 10s;
    if (quiet_ || !due)
        return;
    shown_ = now;
    const std::string left = timeLeft(now - began_, fraction);
    barVisible_ = terminalWidth_.has_value();
    printToError(barVisible_ ? fmt::format("{}{}", eraseLine, barLine(label_, fraction, left, *terminalWidth_))
                             : fmt::format("{}: {:.0f}%{}\n", label_, 100 * fraction, left));
}

void Console::eraseBar() {
    if (barVisible_)
        printToError(eraseLine);
    barVisible_ = false;
}

void Console::note(std::string_view sentence) {
    if (!quiet_)
        warn(sentence);
}

void Console::warn(std::string_view sentence) {
    eraseBar();
    printToError(fmt::format("{}\n", sentence));
}

void Console::result(std::string_view text) {
    eraseBar();
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
        throw Error("cannot write to standard output: {}", std::strerror(errno));
}

} // namespace orbfill::cli
