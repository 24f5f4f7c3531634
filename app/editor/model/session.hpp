#pragma once

#include "app/editor/model/history.hpp"
#include "app/editor/model/selection.hpp"
#include "app/pipeline/document.hpp"
#include "packing/base/message.hpp"
#include "packing/files/atomic_file.hpp"

#include <memory>

namespace orbfill::editor {

/// The open scene. Panels edit `draft` directly; settle() then accepts the result or takes it back.
class Session {
public:
    /// Throws an Error to refuse a change from the first scene to the second.
    using Check = std::function<void(const Scene& before, const Scene& after)>;

    /// `name` is for a document with no file.
    explicit Session(Document document = {}, std::string name = "Untitled");

    Scene draft; ///< posed at frame(), where an edit to a keyed value sets a keyframe
    Selection selection;
    bool fileIsGone = false; ///< so this may be the only copy

    /// Accepts the draft if `check` does; otherwise restores the last good scene and returns the reason. All that is
    /// accepted while a gesture lasts becomes one step of undo.
    std::optional<Message> settle(bool gestureLasts, const Check& check);

    /// The last accepted scene. It is replaced, never changed, so other threads may hold it.
    const std::shared_ptr<const Scene>& scene() const { return scene_; }

    std::uint32_t frame() const { return frame_; }
    /// It is taken on by the next settle().
    void goToFrame(std::uint32_t frame) { wantedFrame_ = frame; }
    /// The draft as it was last accepted.
    const Scene& posed() const { return posed_; }

    const CachedPacking& cache() const { return cache_; }
    void dropCache() { cache_ = {}; }

    /// Orbits, pans or zooms, which is not a step of undo.
    void moveView(const Camera& camera);

    bool canUndo() const { return history_.canUndo(); }
    bool canRedo() const { return history_.canRedo(); }
    void undo();
    void redo();

    const std::string& name() const { return name_; }
    /// Where Save writes; empty for a preset or a cache.
    const std::filesystem::path& file() const { return file_; }
    /// What that file held when it was last read or written here, if that is known.
    const std::optional<std::string>& savedText() const { return savedText_; }

    /// A file to write that spares those that were opened.
    Destination destination(const std::filesystem::path& file) const {
        return Destination(file, sources_).sparing({file_});
    }

    bool modified() const { return fileIsGone || saved_ != *scene_; }
    void markSaved(const Scene& scene, const std::filesystem::path& file, std::string text);
    void markUnsaved() { saved_.reset(); }

    enum class Unsaved { Keep, Discard };

    /// Takes on what the file now holds, as a step of undo. Returns false, and changes nothing, if that would lose work
    /// that is to be kept. Throws an Error if the text is no scene or `check` refuses it.
    bool reload(const std::string& text, Unsaved unsaved, const Check& check);

private:
    void accept(const Check& check);
    void restore();
    void poseDraft();

    std::shared_ptr<const Scene> scene_;
    Scene posed_;
    std::uint32_t frame_ = 1;
    std::uint32_t wantedFrame_ = 1;
    History history_;
    std::optional<Scene> saved_;
    std::string name_;
    std::vector<std::filesystem::path> sources_;
    std::filesystem::path file_;
    std::optional<std::string> savedText_;
    std::vector<std::string> overrides_; ///< which the file does not hold yet
    CachedPacking cache_;
};

} // namespace orbfill::editor
