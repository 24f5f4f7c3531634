#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace orbfill::editor {

/// What the editor remembers between runs. Lengths are in points: pixels at a scale of 1.
struct Settings {
    float windowWidth = 1280;
    float windowHeight = 720;
    float outlinerWidth = 224;
    float inspectorWidth = 330;
    float progressHeight = 138;
    float interfaceScale = 0; ///< 0: the monitor's
    float renderScale = 1;
    bool snap = false;
    bool nativeDialogs = true;
    std::string device;                   ///< as for gpu::chooseDevice()
    std::vector<std::string> recentFiles; ///< newest first

    void noteRecent(const std::filesystem::path& file);
    bool operator==(const Settings&) const = default;
};

/// The defaults if the file is missing or damaged.
Settings readSettings(const std::filesystem::path& file);
void writeSettings(const std::filesystem::path& file, const Settings& settings);

} // namespace orbfill::editor
