#pragma once

namespace orbfill::platform {

/// How the system names an open file or a process.
#ifdef _WIN32
using Handle = void*;
constexpr Handle noHandle = nullptr;
#else
using Handle = int;
constexpr Handle noHandle = -1;
#endif

} // namespace orbfill::platform
