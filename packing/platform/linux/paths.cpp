#include "packing/platform/paths.hpp"

namespace orbfill::platform {

namespace fs = std::filesystem;

fs::path followLinks(fs::path path) {
    constexpr int mostLinks = 40;
    std::error_code unreadable;
    for (int links = 0; links < mostLinks && is_symlink(path, unreadable); ++links)
        path = path.parent_path() / read_symlink(path, unreadable);
    return path;
}

fs::path wholePath(const fs::path& path) {
    fs::path result = path.is_absolute() ? fs::path() : realFolder({});
    // After a link, ".." means the parent of its target.
    for (const fs::path& step : path)
        result = step == ".." ? realFolder(result / step) : result / step;
    return result.lexically_normal();
}

fs::path realFolder(const fs::path& folder) {
    std::error_code error;
    const fs::path whole = fs::weakly_canonical(fs::absolute(folder / ".", error), error);
    return error ? folder : whole;
}

} // namespace orbfill::platform
