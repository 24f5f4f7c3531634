#include "app/editor/commands/icons.hpp"
#include "app/editor/panels/panels.hpp"
#include "app/editor/widgets/basics.hpp"

namespace orbfill::editor {

void toolbar(Ui& ui) {
    for (const std::string_view id :
         {"tool-move", "tool-rotate", "tool-scale", "snap", "tool-pin", "tool-focus", "frame"}) {
        actionButton(ui, id);
        ImGui::SameLine(0, id == "snap" || id == "tool-focus" ? pt(14) : pt(2));
    }
    if (button(icon::container, {}, ButtonStyle::Flat))
        ImGui::OpenPopup("container");
    tooltip(ui, "How the container is shown");
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {pt(12), pt(10)});
    if (ImGui::BeginPopup("container")) {
        menuItems(ui, "View/Container");
        ImGui::EndPopup();
    }
    ImGui::PopStyleVar();

    ImGui::SameLine(0, 0);
    const bool narrow = ImGui::GetContentRegionAvail().x < pt(ui.scene().rules.place == Place::Flat ? 350 : 300);
    std::vector<std::pair<std::string_view, std::string_view>> modes{{"shaded", "Shaded"},
                                                                     {"seed-grid", narrow ? "Grid" : "Seed grid"},
                                                                     {"path-traced", narrow ? "Traced" : "Path traced"},
                                                                     {"slice", "Slice"}};
    if (ui.scene().rules.place == Place::Flat || ui.work.view.options.mode == ViewportMode::Flat)
        modes.insert(modes.begin(), {"flat", "Flat"});
    float width = 0;
    for (const auto& mode : modes)
        width += buttonWidth({}, mode.second);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, ImGui::GetContentRegionAvail().x - width));
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    paintBox({corner, corner + glm::vec2(width, ImGui::GetFrameHeight())}, colour::well);
    for (const auto& [id, label] : modes) {
        actionButton(ui, id, label);
        ImGui::SameLine(0, 0);
    }
}

} // namespace orbfill::editor
