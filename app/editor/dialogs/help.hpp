#pragma once

#include "app/editor/window/ui.hpp"

namespace orbfill::editor {

/// Finds any action by a few of its letters.
class CommandPalette {
public:
    /// Returns whether it is done.
    bool draw(Ui& ui);

private:
    std::string query_;
    std::size_t chosen_ = 0;
};

/// Lists what the mouse and every shortcut do. Returns whether it is done.
bool shortcutHelp(Ui& ui);

} // namespace orbfill::editor
