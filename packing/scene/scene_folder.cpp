#include "packing/scene/scene_folder.hpp"

#include "packing/platform/desktop.hpp"
#include "packing/platform/staged_file.hpp"

#include <algorithm>

namespace orbfill {
namespace {

namespace fs = std::filesystem;

fs::path resolved(const fs::path& folder) {
    std::error_code error;
    const fs::path whole = fs::weakly_canonical(fs::absolute(folder / ".", error), error);
    return error ? folder : whole;
}

/// Keeps the links that the user named, except where ".." follows one and so means the parent of its target.
fs::path normalised(const fs::path& path) {
    fs::path result;
    for (const fs::path& step : path)
        result = step == ".." ? resolved(result / step) : result / step;
    return result.lexically_normal();
}

std::ptrdiff_t stepsUp(const fs::path& from, const fs::path& to) {
    const fs::path way = to.lexically_relative(from);
    return way.empty() ? PTRDIFF_MAX : std::count(way.begin(), way.end(), "..");
}

} // namespace

SceneFolder::SceneFolder(const fs::path& folder) {
    if (!folder.empty())
        alsoSearch(folder);
}

SceneFolder SceneFolder::of(const fs::path& file) {
    SceneFolder folder;
    folder.alsoSearch(platform::followLinks(file).parent_path());
    folder.alsoSearch(file.parent_path());
    return folder;
}

void SceneFolder::alsoSearch(const fs::path& folder) {
    folders_.push_back(resolved(folder));
}

fs::path SceneFolder::locate(const fs::path& written) const {
    if (written.empty())
        return {};
    for (const fs::path& folder : folders_)
        if (std::error_code absent; exists(folder / written, absent))
            return normalised(folder / written);
    if (*written.begin() == "~")
        return normalised(platform::homeFolder() / written.lexically_relative("~"));
    return normalised((folders_.empty() ? resolved({}) : folders_.front()) / written);
}

fs::path SceneFolder::spell(const fs::path& file) const {
    if (file.empty() || folders_.empty())
        return file;
    const fs::path& folder = folders_.front();
    // The two may be neighbours that were reached through different links.
    const fs::path real = resolved(file.parent_path()) / file.filename();
    const fs::path& nearest = stepsUp(folder, real) < stepsUp(folder, file) ? real : file;
    for (const fs::path& home : {platform::homeFolder(), resolved(platform::homeFolder())})
        if (stepsUp(home, nearest) == 0 && stepsUp(home, folder) > 0)
            return "~" / nearest.lexically_relative(home);
    return nearest.lexically_proximate(folder);
}

} // namespace orbfill
