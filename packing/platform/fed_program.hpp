#pragma once

#include "packing/platform/scratch_file.hpp"

#include <optional>
#include <string>
#include <vector>

namespace orbfill::platform {

/// Whether a program of this name is on the search path, or on Windows beside ours.
bool hasProgram(const std::string& name);

/// Another program, whose standard input we write. No shell reads the command. Destroying this ends the program.
class FedProgram {
public:
    /// Throws an Error if it cannot be started.
    explicit FedProgram(std::vector<std::string> command);
    ~FedProgram();
    FedProgram(const FedProgram&) = delete;
    FedProgram& operator=(const FedProgram&) = delete;

    /// Gives false if it has stopped reading.
    bool feed(std::span<const std::byte> bytes) const;

    /// Ends its input. Gives whether it has succeeded, or nothing while it still runs.
    std::optional<bool> finish();

    /// The start of what it has printed.
    std::string messages() const;

private:
    ScratchFile messages_;
    Handle process_{};
    Handle input_ = noHandle;
    std::optional<bool> succeeded_;
};

} // namespace orbfill::platform
