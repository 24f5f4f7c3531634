#pragma once

#include <fmt/core.h>

#include <cstdint>

namespace orbfill {

/// 1234567 gives "1,234,567", whatever the locale.
inline std::string withThousands(std::uint64_t number) {
    return number < 1000 ? fmt::format("{}", number)
                         : fmt::format("{},{:03}", withThousands(number / 1000), number % 1000);
}

} // namespace orbfill
