#include "packing/platform/host_memory.hpp"

#include "packing/platform/windows/system.hpp"

namespace orbfill {

std::uint64_t hostMemoryBytes() {
    MEMORYSTATUSEX status{sizeof status};
    GlobalMemoryStatusEx(&status);
    return status.ullTotalPhys;
}

} // namespace orbfill
