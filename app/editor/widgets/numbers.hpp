#pragma once

#include "app/editor/window/ui.hpp"

namespace orbfill::editor {

/// A number to drag or to type, held to the range's limits. `unit` is the length of which a world-length range gives
/// fractions. Each returns whether the value changed.
bool numberField(Ui& ui, double& value, const Range& range, float unit, float width);
bool numberField(Ui& ui, float& value, const Range& range, float unit, float width);
bool numberField(Ui& ui, std::uint32_t& value, const Range& range, float unit, float width);
bool numberField(Ui& ui, glm::vec3& value, const Range& range, float unit, float width);
bool numberField(Ui& ui, glm::dvec3& value, const Range& range, float unit, float width);

} // namespace orbfill::editor
