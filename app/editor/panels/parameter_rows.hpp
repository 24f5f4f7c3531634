#pragma once

#include "app/editor/model/selection.hpp"
#include "app/editor/window/ui.hpp"

namespace orbfill::editor {

/// Where some rows of the parameter table stand in the scene.
struct RowScope {
    KeyPath path{};                 ///< of what they are members of
    std::optional<NodePath> node{}; ///< if they are a node's
};

/// A label and the control that suits the parameter's type; for a group, a list or a tree, all that is in it.
void parameterRow(Ui& ui, const Parameter& parameter, const RowScope& scope = {});
void parameterRows(Ui& ui, const Parameters& parameters, const RowScope& scope = {});

/// A node's thumbnail and arguments.
void nodeRows(Ui& ui, const NodePath& path);

/// Starts a row of the same layout for a control of one's own, and returns the width that this should have. The
/// row is marked while its key is at fault.
float beginRow(Ui& ui, std::string_view label, std::string_view tooltip = {}, const KeyPath& key = {});

/// Lists the types of one kind in an open menu, and returns the one that was clicked.
const NodeType* nodeTypeMenu(Ui& ui, NodeKind kind);

} // namespace orbfill::editor
