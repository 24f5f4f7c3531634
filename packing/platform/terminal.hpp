#pragma once

#include <optional>

namespace orbfill::platform {

/// How many characters fit on a line of standard error; none if that is no terminal.
std::optional<int> terminalWidth();

/// From now on, the first Ctrl+C or request to terminate only sets interrupted(); a second one ends the process.
void deferInterrupts();
bool interrupted();

/// Ends the process as the deferred interrupt would have, so that a calling script stops too.
[[noreturn]] void exitAsInterrupted();

} // namespace orbfill::platform
