#pragma once

#include <optional>
#include <string>
#include <vector>

namespace orbfill::platform {

/// Starts a program with these descriptors. Returns its process, or 0 if there is no such program.
int spawn(std::vector<std::string> command, int output, std::optional<int> errors = {}, std::optional<int> input = {});

} // namespace orbfill::platform
