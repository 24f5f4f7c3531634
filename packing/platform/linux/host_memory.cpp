#include "packing/platform/host_memory.hpp"

#include <unistd.h>

namespace orbfill {

std::uint64_t hostMemoryBytes() {
    return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

} // namespace orbfill
