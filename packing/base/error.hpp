#pragma once

#include <fmt/core.h>

#include <stdexcept>

namespace orbfill {

/// Bad input or a failed device or disk, as opposed to a bug. The message is shown to the user as it is, so it names
/// the file, key or limit.
class Error : public std::runtime_error {
public:
    template <class... Args>
    explicit Error(fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

} // namespace orbfill
