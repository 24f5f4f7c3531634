#include "app/editor/model/recovery.hpp"

#include "packing/files/atomic_file.hpp"
#include "packing/scene/scene_json.hpp"

#include <fmt/core.h>

#include <chrono>
#include <set>

namespace orbfill::editor {
namespace {

constexpr std::string_view sceneName = "scene.json";
constexpr std::string_view originName = "origin.txt";
constexpr std::string_view originTextName = "origin.json";

} // namespace

Autosave::Autosave(const std::filesystem::path& root)
    : folder_(root / fmt::format("{:020}", std::chrono::system_clock::now().time_since_epoch().count())) {}

std::unique_ptr<Autosave> Autosave::findAbandoned(const std::filesystem::path& root) {
    std::error_code ignored;
    const std::set<std::filesystem::path, std::greater<>> newestFirst(
        std::filesystem::directory_iterator(root, ignored), std::filesystem::directory_iterator());
    for (const std::filesystem::path& folder : newestFirst) {
        if (!exists(folder / sceneName, ignored))
            continue;
        auto found = std::make_unique<Autosave>(root);
        found->folder_ = folder;
        found->lock_ = platform::lockFolder(folder);
        if (found->lock_)
            return found;
    }
    return nullptr;
}

void Autosave::write(const Document& document) {
    create_directories(folder_);
    if (!lock_)
        lock_ = platform::lockFolder(folder_);
    writeFile(folder_ / originName, document.file.string());
    writeFile(folder_ / originTextName, document.text.value_or(""));
    writeSceneFile(folder_ / sceneName, document.scene);
}

void Autosave::discard() {
    std::error_code ignored;
    remove_all(folder_, ignored);
    lock_.reset();
}

Document Autosave::document() const {
    Document document{.scene = readSceneFile(folder_ / sceneName), .file = origin()};
    if (std::error_code absent; exists(folder_ / originTextName, absent))
        document.text = readFile(folder_ / originTextName, maxSceneBytes);
    return document;
}

std::filesystem::path Autosave::origin() const {
    std::error_code ignored;
    return exists(folder_ / originName, ignored) ? readFile(folder_ / originName, 1 << 16) : "";
}

} // namespace orbfill::editor
