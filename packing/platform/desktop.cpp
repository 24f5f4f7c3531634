#include "packing/platform/desktop.hpp"

#include "packing/platform/paths.hpp"

#include <cstdlib>

namespace orbfill::platform {

std::filesystem::path settingsFolder() {
    const char* chosen = std::getenv("ORBFILL_SETTINGS");
    return chosen != nullptr && *chosen != '\0' ? wholePath(chosen) : configurationFolder() / "orbfill";
}

} // namespace orbfill::platform
