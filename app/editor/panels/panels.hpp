#pragma once

#include "app/editor/window/ui.hpp"

namespace orbfill::editor {

// The panels that keep no state. Each fills the current ImGui window.

void menuBar(Ui& ui);
void toolbar(Ui& ui);
void inspector(Ui& ui);
void progressPane(Ui& ui);
void statusLine(Ui& ui);

/// What floats over the picture: the picked sphere, problems, notices and a job's progress.
void viewportCards(Ui& ui, const Rect& picture);

/// Lists the actions of one menu, such as "View/Container", in an open popup.
void menuItems(Ui& ui, std::string_view menu);

/// A page of the inspector for part of the look.
struct LookPage {
    std::string_view key;
    std::string_view label;
    std::string_view tooltip;
    std::string_view icon;
    Parameters rows;
};

/// One for each group or list of the parameter table; a lone parameter joins the page before it.
std::vector<LookPage> lookPages(Look& look);

} // namespace orbfill::editor
