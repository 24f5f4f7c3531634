#pragma once

#include <filesystem>
#include <vector>

namespace orbfill {

/// Where a scene's paths start. In memory they are whole; in a file they are relative to it, or to "~".
class SceneFolder {
public:
    /// Paths are then read from the working folder, and written whole.
    SceneFolder() = default;
    SceneFolder(const std::filesystem::path& folder);
    SceneFolder(const char* folder) : SceneFolder(std::filesystem::path(folder)) {}

    /// That of a scene or cache. If the name is a link, this is the folder that really holds it, and then the link's.
    static SceneFolder of(const std::filesystem::path& file);

    /// From now on, a file that is missing may be in this folder.
    void alsoSearch(const std::filesystem::path& folder);

    /// Either slash separates folders, on every system.
    std::filesystem::path locate(const std::filesystem::path& typed) const;

    /// What locate() turns back into this path. It never names the user's home folder.
    std::filesystem::path spell(const std::filesystem::path& file) const;

private:
    std::vector<std::filesystem::path> folders_; ///< with their links resolved
};

} // namespace orbfill
