#pragma once

#include "app/editor/commands/outputs.hpp"
#include "app/editor/window/ui.hpp"

namespace orbfill::editor {

// Each remembers its choices, and its draw() returns whether it is done.

/// Picks a format for the spheres; for triangles it also picks the detail and shows the file's size.
class ExportDialog {
public:
    bool draw(Ui& ui);

private:
    void meshRows(Ui& ui, const OutputFormat& format);

    std::size_t format_ = 0;
    MeshOptions options_;
    Frames frames_ = Frames::Present;
};

/// Sets up a still or a sequence.
class RenderDialog {
public:
    bool draw(Ui& ui);

private:
    enum class Make { Picture, Video, Pictures };

    void sequenceRows(Ui& ui);
    bool turns(const Scene& scene) const {
        return turntable_.value_or(!scene.isAnimated && making_ == Making::Finished);
    }

    Make make_ = Make::Picture;
    std::optional<bool> turntable_; ///< none: if nothing else would move
    Making making_ = Making::Finished;
    std::uint32_t frames_ = Sequence{}.frames;
};

} // namespace orbfill::editor
