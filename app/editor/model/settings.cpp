#include "app/editor/model/settings.hpp"

#include "packing/files/atomic_file.hpp"
#include "packing/platform/paths.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace orbfill::editor {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Settings, windowWidth, windowHeight, outlinerWidth, inspectorWidth,
                                                progressHeight, interfaceScale, renderScale, snap, nativeDialogs,
                                                device, recentFiles)

void Settings::noteRecent(const std::filesystem::path& file) {
    constexpr std::size_t kept = 10;
    const std::string path = platform::wholePath(file).string();
    std::erase(recentFiles, path);
    recentFiles.insert(recentFiles.begin(), path);
    recentFiles.resize(std::min(recentFiles.size(), kept));
}

Settings readSettings(const std::filesystem::path& file) try {
    auto settings = nlohmann::json::parse(readFile(file, 1 << 20)).get<Settings>();
    settings.interfaceScale = settings.interfaceScale > 0 ? std::clamp(settings.interfaceScale, 0.75F, 4.0F) : 0;
    settings.renderScale = std::clamp(settings.renderScale, 0.25F, 2.0F);
    return settings;
} catch (const std::exception&) {
    return {};
}

void writeSettings(const std::filesystem::path& file, const Settings& settings) {
    create_directories(file.parent_path());
    writeFile(file, nlohmann::json(settings).dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

} // namespace orbfill::editor
