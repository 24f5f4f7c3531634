#pragma once

#include "app/pipeline/document.hpp"
#include "packing/platform/desktop.hpp"

namespace orbfill::editor {

/// One editor's autosave: a folder that it locks for as long as it runs. An unlocked one was left by a crash.
class Autosave {
public:
    /// A new one below `root`. It touches the disk only once written to.
    explicit Autosave(const std::filesystem::path& root);

    /// The newest autosave that a crashed editor left below `root`, now locked by us; null if there is none.
    static std::unique_ptr<Autosave> findAbandoned(const std::filesystem::path& root);

    /// The document's file is the scene's own, or empty.
    void write(const Document& document);
    void discard();

    Document document() const;
    std::filesystem::path origin() const;

private:
    std::filesystem::path folder_;
    platform::FolderLock lock_;
};

} // namespace orbfill::editor
