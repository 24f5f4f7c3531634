#pragma once

#include "tests/support/paths.hpp"

#include <string>
#include <vector>

namespace orbfill::test {

struct Outcome {
    int status = -1; ///< -1 if a signal ended it
    int signal = 0;
    std::string out;
    std::string err;
};

/// The built program, running in `folder` with no display.
class ProgramRun {
public:
    /// With `onTerminal`, its standard error is a terminal.
    ProgramRun(const std::filesystem::path& folder, const std::vector<std::string>& arguments, bool onTerminal = false);
    ~ProgramRun();
    ProgramRun(const ProgramRun&) = delete;
    ProgramRun& operator=(const ProgramRun&) = delete;

    /// Waits until standard error has shown `text`. Returns false if the program ends first.
    bool await(std::string_view text);
    void send(int signal) const;
    Outcome finish();

private:
    bool readMore();

    ScratchFolder captured_;
    std::string err_;
    int errors_ = -1;
    int process_ = -1;
};

inline Outcome runProgram(const std::filesystem::path& folder, const std::vector<std::string>& arguments) {
    return ProgramRun(folder, arguments).finish();
}

} // namespace orbfill::test
