#pragma once

#include "app/editor/commands/actions.hpp"

namespace orbfill::editor {

std::vector<Action> makeActionTable();

/// The icon of a shape, a field or an operator on them.
std::string_view iconOf(const NodeType& type);

/// Whether it works on nodes of its own kind.
bool isOperator(const NodeType& type);

} // namespace orbfill::editor
