#include "packing/scene/scene_folder.hpp"

#include "packing/platform/desktop.hpp"
#include "packing/platform/paths.hpp"

#include <algorithm>

namespace orbfill {
namespace {

namespace fs = std::filesystem;
using platform::realFolder;
using platform::wholePath;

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
    folders_.push_back(realFolder(folder));
}

fs::path SceneFolder::locate(const fs::path& typed) const {
    if (typed.empty())
        return {};
    // A backslash is Windows' separator, unless a file really has one in its name.
    std::string slashed = typed.string();
    std::replace(slashed.begin(), slashed.end(), '\\', '/');
    const fs::path written = slashed;
    for (const fs::path& folder : folders_)
        for (const fs::path& file : {wholePath(folder / typed), wholePath(folder / written)})
            if (std::error_code absent; exists(file, absent))
                return file;
    if (*written.begin() == "~")
        return wholePath(platform::homeFolder() / written.lexically_relative("~"));
    return wholePath((folders_.empty() ? realFolder({}) : folders_.front()) / written);
}

fs::path SceneFolder::spell(const fs::path& file) const {
    if (file.empty() || folders_.empty())
        return file;
    const fs::path& folder = folders_.front();
    // The two may be neighbours that were reached through different links.
    const fs::path real = realFolder(file.parent_path()) / file.filename();
    const fs::path& nearest = stepsUp(folder, real) < stepsUp(folder, file) ? real : file;
    for (const fs::path& home : {platform::homeFolder(), realFolder(platform::homeFolder())})
        if (stepsUp(home, nearest) == 0 && stepsUp(home, folder) > 0)
            return "~" / nearest.lexically_relative(home);
    return nearest.lexically_proximate(folder);
}

} // namespace orbfill
