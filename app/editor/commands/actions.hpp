#pragma once

#include "app/editor/commands/workspace.hpp"

namespace orbfill::editor {

/// Something the user can do. The menus, the shortcuts, the buttons, the command palette and the shortcut help all
/// come from the one table of these.
struct Action {
    using Test = std::function<bool(Workspace&)>;

    std::string id;
    std::string menu; ///< such as "View", or "View/Look from" for a submenu
    std::string label;
    std::string_view icon;
    std::vector<std::string> chords; ///< such as "Ctrl+Shift+Z", with the modifiers in the order Ctrl, Alt, Shift
    std::function<void(Workspace&)> run;
    Test enabled{};
    Test checked{};
    bool startsGroup = false;

    bool isEnabled(Workspace& work) const { return !enabled || enabled(work); }
    bool isChecked(Workspace& work) const { return checked && checked(work); }
};

/// In the order of the menus.
std::span<const Action> actions();

const Action& actionNamed(std::string_view id);

/// Null if no action has that shortcut.
const Action* actionOfChord(std::string_view chord);

/// Runs it if it is enabled.
void perform(Workspace& work, const Action& action);

/// Those in whose menu and label every word of `query` occurs, in any letter case; labels that start with it come
/// first.
std::vector<const Action*> searchActions(std::string_view query);

/// The icon of a shape, a field or an operator on them.
std::string_view iconOf(const NodeType& type);

/// Whether it works on nodes of its own kind.
bool isOperator(const NodeType& type);

} // namespace orbfill::editor
