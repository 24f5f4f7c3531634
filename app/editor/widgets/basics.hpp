#pragma once

#include "app/editor/window/ui.hpp"

namespace orbfill::editor {

/// Text that is shown as it is, whatever signs it holds.
void text(std::string_view words, ImU32 tint = colour::text, Font font = Font::Body);
void paragraph(std::string_view words, ImU32 tint = colour::label, Font font = Font::Body);

glm::vec2 textSize(std::string_view words, Font font = Font::Body);

/// Paints one line into a box, cut short with an ellipsis. `align` runs from 0 (left) to 1 (right).
void paintText(const Rect& box, std::string_view words, ImU32 tint, float align = 0, Font font = Font::Body);
void paintBox(const Rect& box, ImU32 tint, float rounding = pt(4));

/// Reserves room in the layout, and tells where it is.
Rect reserve(glm::vec2 size);

/// For the last item.
void tooltip(Ui& ui, std::string_view words, std::string_view aside = {});

enum class ButtonStyle { Plain, Flat, Selected, Primary };

/// With no label it is square. A `width` of 0 fits the contents.
bool button(std::string_view icon, std::string_view label, ButtonStyle style = ButtonStyle::Plain, float width = 0);
float buttonWidth(std::string_view icon, std::string_view label);

/// A button for one of the table's actions. An empty `label` shows only its icon; an empty `icon` is the action's.
void actionButton(Ui& ui, std::string_view id, std::string_view label = {}, ButtonStyle style = ButtonStyle::Flat,
                  std::string_view icon = {});

/// Side by side where they fit, otherwise a drop-down list. Returns what was chosen, if anything.
std::optional<std::size_t> choose(std::span<const std::string_view> names, std::size_t chosen, float width);

/// As ImGui::BeginCombo; end it with ImGui::EndCombo.
bool beginDropDown(std::string_view shown, float width);

bool menuItem(std::string_view icon, std::string_view label, std::string_view chord = {}, bool checked = false,
              bool enabled = true);

/// A line of text. Returns whether Enter was pressed.
bool textField(const char* id, std::string& value, float width, const char* hint = "", bool selectAll = false);

/// A few lines of text. Enter starts another.
void textArea(std::string& value, float width);

void heading(std::string_view title);

/// Three digits and a prefix, such as "12.3 M".
std::string formatLarge(double number);

} // namespace orbfill::editor
