#pragma once

#include "app/editor/window/ui.hpp"

namespace orbfill::editor {

/// Answers Workspace::fileRequest: through the desktop's dialog if there is one, otherwise with a typed path above a
/// list of the folder.
class FileChooser {
public:
    void draw(Ui& ui);

private:
    struct Entry {
        bool isFile;
        std::string name;
        bool operator<(const Entry& other) const { return std::tie(isFile, name) < std::tie(other.isFile, other.name); }
    };
    struct NativeAnswer {
        platform::FileDialog::Outcome outcome;
        std::filesystem::path file;
    };

    void start(Workspace& work);
    void finish(Workspace& work, const std::optional<std::filesystem::path>& file, bool confirmed);
    void drawNative(Ui& ui);
    void drawTyped(Ui& ui);
    /// Returns whether a file was double-clicked.
    bool drawFolder(const platform::FileQuestion& question);
    std::filesystem::path typedPath(const platform::FileQuestion& question) const;

    bool started_ = false;
    std::unique_ptr<platform::FileDialog> native_;
    std::shared_ptr<std::optional<NativeAnswer>> answer_;
    std::string typed_;
    bool needsFocus_ = false;
    std::filesystem::path listed_;
    std::vector<Entry> entries_;
};

} // namespace orbfill::editor
