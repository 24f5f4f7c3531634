#include "app/editor/dialogs/help.hpp"

#include "app/editor/commands/actions.hpp"
#include "app/editor/dialogs/modal.hpp"
#include "app/editor/widgets/basics.hpp"

namespace orbfill::editor {
namespace {

bool resultRow(Ui& ui, const Action& action, bool chosen) {
    ImGui::BeginDisabled(!action.isEnabled(ui.work));
    const bool clicked = ImGui::InvisibleButton(action.id.c_str(), {ImGui::GetContentRegionAvail().x, pt(24)});
    if (chosen || ImGui::IsItemHovered())
        paintBox(lastItem(), chosen ? colour::selected : colour::control);
    const Rect row = lastItem().inset({pt(8), 0});
    paintText(row, action.icon, colour::faint);
    paintText(row.inset({pt(24), 0}), action.label, colour::text);
    paintText({row.low + glm::vec2(pt(34) + textSize(action.label).x, 0), row.high}, action.menu, colour::faint, 0,
              Font::Small);
    paintText(row, action.chords.empty() ? "" : action.chords.front(), colour::label, 1, Font::Small);
    ImGui::EndDisabled();
    return clicked;
}

void helpRow(std::string_view what, std::string_view how) {
    const Rect row = reserve({ImGui::GetContentRegionAvail().x, pt(16)});
    paintText(row, how, colour::accent, 1, Font::Small);
    paintText({row.low, row.high - glm::vec2(textSize(how, Font::Small).x, 0)}, what, colour::label);
}

void helpRows(std::string_view menu) {
    heading(menu);
    for (const Action& action : actions())
        if (action.menu.starts_with(menu) && !action.chords.empty())
            helpRow(action.label,
                    action.chords.front() + (action.chords.size() > 1 ? ", " + action.chords.back() : ""));
}

} // namespace

bool CommandPalette::draw(Ui& ui) {
    constexpr std::size_t rows = 10;
    const Action* picked = nullptr;
    const bool left = modal(ui, "commands", "Find a command", 480, [&] {
        if (!ImGui::IsAnyItemActive() && !ImGui::IsMouseDown(ImGuiMouseButton_Left))
            ImGui::SetKeyboardFocusHere();
        const std::string before = query_;
        textField("##query", query_, ImGui::GetContentRegionAvail().x, "Type a few letters");
        const std::vector<const Action*> found = searchActions(query_);
        chosen_ = query_ != before ? 0 : chosen_;
        chosen_ += ui.takeChord("Down") && chosen_ + 1 < found.size() ? 1 : 0;
        chosen_ -= ui.takeChord("Up") && chosen_ > 0 ? 1 : 0;
        const std::size_t first = chosen_ - std::min(chosen_, rows - 1);
        for (std::size_t index = first; index < first + rows; ++index) {
            if (index >= found.size())
                reserve({1, pt(24)});
            else if (resultRow(ui, *found[index], index == chosen_) || (index == chosen_ && ui.takeChord("Enter")))
                picked = found[index];
        }
    });
    if (picked != nullptr)
        ui.later.emplace_back([&work = ui.work, picked] { perform(work, *picked); });
    if (left || picked != nullptr)
        *this = {};
    return left || picked != nullptr;
}

bool shortcutHelp(Ui& ui) {
    return modal(ui, "shortcuts", "Mouse and keys", 900, [] {
        ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {pt(12), 0});
        if (ImGui::BeginTable("columns", 3, ImGuiTableFlags_SizingStretchSame)) {
            ImGui::TableNextColumn();
            heading("Mouse");
            helpRow("Orbit", "Drag");
            helpRow("Pan", "Right drag, Shift+drag");
            helpRow("Zoom", "Wheel, Ctrl+drag");
            helpRow("Select", "Click");
            helpRow("Type a number", "Click it");
            helpRow("Change it finely", "Alt+drag");
            helpRows("File");
            ImGui::TableNextColumn();
            helpRows("Edit");
            helpRows("Help");
            ImGui::TableNextColumn();
            helpRows("Packing");
            helpRows("View");
            ImGui::EndTable();
        }
        ImGui::PopStyleVar();
    });
}

} // namespace orbfill::editor
