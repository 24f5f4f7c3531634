#pragma once

#include <optional>
#include <string>

namespace orbfill::platform {

/// Call it first. On Windows it joins the terminal that started us, if any, and lifts the limit on a path's length.
void prepareProcess();

/// Prints a line to standard error. On Windows after a double click, it shows it in a box.
void showFailure(const std::string& line);

/// How many characters fit on a line of standard error; none if that is no terminal.
std::optional<int> terminalWidth();

/// From now on, the first Ctrl+C or request to terminate only sets interrupted(); a second one ends the process.
void deferInterrupts();
bool interrupted();

/// Ends the process as the deferred interrupt would have, so that a calling script stops too.
[[noreturn]] void exitAsInterrupted();

} // namespace orbfill::platform
