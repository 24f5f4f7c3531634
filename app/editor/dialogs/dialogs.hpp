#pragma once

#include "app/editor/dialogs/file_chooser.hpp"
#include "app/editor/dialogs/help.hpp"
#include "app/editor/dialogs/output_dialogs.hpp"
#include "app/editor/dialogs/render_viewer.hpp"

namespace orbfill::editor {

/// The presets, to be picked by their thumbnails. Returns whether it is done.
bool gallery(Ui& ui);

/// Shows one dialog at a time: a prompt before a file request, and that before the rest.
class Dialogs {
public:
    /// Returns whether one was shown.
    bool draw(Ui& ui);

private:
    /// Returns whether it is done.
    bool drawChosen(Ui& ui);

    FileChooser fileChooser_;
    CommandPalette commands_;
    ExportDialog export_;
    RenderDialog render_;
    RenderViewer viewer_;
};

} // namespace orbfill::editor
