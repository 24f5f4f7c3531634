#pragma once

#include "packing/base/clock.hpp"
#include "packing/base/progress.hpp"

#include <optional>
#include <string>

namespace orbfill::cli {

/// All that a command prints. Results go to standard output; progress, notes and warnings to standard error.
class Console {
public:
    /// A quiet console leaves out progress and notes.
    explicit Console(bool quiet);
    ~Console();
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;

    /// Begins a step of the work: a bar on a terminal, elsewhere a line now and then. It throws Cancelled after Ctrl+C.
    Progress task(std::string label);

    /// A Progress that shows nothing, for what goes on within a task.
    static void cancelIfInterrupted(double /*fraction*/);

    void note(std::string_view sentence);
    void warn(std::string_view sentence);

    /// Throws an Error if standard output cannot take it.
    void result(std::string_view text);

private:
    void show(double fraction);
    void eraseBar();

    bool quiet_;
    std::optional<int> terminalWidth_;
    std::string label_;
    Clock::time_point began_;
    Clock::time_point shown_;
    bool barVisible_ = false;
};

} // namespace orbfill::cli
