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
};

/// Sets up a still or a sequence.
class RenderDialog {
public:
    bool draw(Ui& ui);

private:
    std::size_t kind_ = 0; ///< a still, a turntable, growth, or both
    std::uint32_t frames_ = Sequence{}.frames;
};

} // namespace orbfill::editor
