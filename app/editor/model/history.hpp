#pragma once

#include "packing/scene/scene.hpp"

#include <deque>

namespace orbfill::editor {

/// Makes `camera` follow a move of the view from `before` to `after`. Its lens stays its own.
void followView(Camera& camera, const Camera& before, const Camera& after);

/// Undo by snapshots.
class History {
public:
    static constexpr std::size_t maxSteps = 256; ///< older ones are forgotten

    explicit History(const Scene& scene = {}) : scenes_{scene} {}

    const Scene& current() const { return scenes_[at_]; }

    /// Adds a step and drops those that were undone, unless the scene is the current one.
    void record(const Scene& scene);

    /// Moving around is no step, and undo must not throw the view back: every snapshot takes this pose.
    void moveView(const Camera& camera);

    bool canUndo() const { return at_ > 0; }
    bool canRedo() const { return at_ + 1 < scenes_.size(); }
    void undo() { at_ -= canUndo() ? 1 : 0; }
    void redo() { at_ += canRedo() ? 1 : 0; }

private:
    std::deque<Scene> scenes_;
    std::size_t at_ = 0;
};

} // namespace orbfill::editor
