#pragma once

#include "tests/support/paths.hpp"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace orbfill::test {

/// Returns whether it came true. The limit is only there so that a failure ends; a busy machine may take long.
bool pollUntil(const std::function<bool()>& done);

/// A program that is killed with its owner.
class Child {
public:
    /// `command` is as for env. If `output` is given, that takes its standard output, and `errors` or nothing the rest.
    explicit Child(std::vector<std::string> command, const std::filesystem::path& output = {},
                   std::optional<int> errors = {});
    ~Child();
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    /// Its exit status once it has ended, or minus the signal that ended it.
    std::optional<int> status(bool waiting = false);
    int wait();
    void send(int signal);
    void end(int signal);
    double cpuSeconds() const;

private:
    int process_ = 0;
    std::optional<int> status_;
};

struct Outcome {
    int status = 0; ///< as Child gives it
    std::string out;
    std::string err;
};

/// The built program, running in `folder` with no display.
class ProgramRun {
public:
    /// With `onTerminal`, its standard error is a terminal.
    ProgramRun(const std::filesystem::path& folder, std::vector<std::string> arguments, bool onTerminal = false);
    ~ProgramRun();

    /// Waits until standard error has shown `text`. Returns false if the program ends first.
    bool await(std::string_view text);
    void send(int signal) { child_->send(signal); }
    Outcome finish();

private:
    bool readMore();

    ScratchFolder captured_;
    std::string err_;
    int errors_ = -1;
    std::optional<Child> child_;
};

inline Outcome runProgram(const std::filesystem::path& folder, const std::vector<std::string>& arguments) {
    return ProgramRun(folder, arguments).finish();
}

} // namespace orbfill::test
