#include "app/editor/dialogs/modal.hpp"

#include "app/editor/commands/icons.hpp"
#include "app/editor/widgets/basics.hpp"

namespace orbfill::editor {

bool modal(Ui& ui, const char* id, std::string_view title, float width, const Task& contents) {
    const glm::vec2 screen = vec(ImGui::GetIO().DisplaySize);
    const float fitted = std::min(pt(width), screen.x - pt(24));
    if (!ImGui::IsPopupOpen(id))
        ImGui::OpenPopup(id);
    ImGui::SetNextWindowPos(im(screen / 2.0F), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSizeConstraints({fitted, 0}, {fitted, screen.y - pt(24)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {pt(20), pt(16)});
    const bool open = ImGui::BeginPopupModal(
        id, nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    if (!open)
        return false;
    const float room = fitted - pt(40) - buttonWidth(icon::close, {}) -
                       ImGui::GetStyle().ScrollbarSize * (ImGui::GetScrollMaxY() > 0 ? 1.0F : 0.0F);
    paintText(reserve({room, ImGui::GetFrameHeight()}), title, colour::text, 0, Font::Large);
    ImGui::SameLine(0, 0);
    const bool closed = button(icon::close, {}, ButtonStyle::Flat);
    ImGui::Spacing();
    contents();
    ImGui::EndPopup();
    return ui.takeChord("Escape") || closed;
}

std::optional<std::size_t> answerButtons(Ui& ui, std::span<const std::string> labels) {
    const auto widthOf = [](const std::string& label) { return std::max(buttonWidth({}, label), pt(76)); };
    reserve({1, pt(6)});
    const float room = ImGui::GetContentRegionAvail().x;
    const float space = ImGui::GetStyle().ItemSpacing.x;
    float total = -space;
    for (const std::string& label : labels)
        total += widthOf(label) + space;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(room - total, 0.0F));

    std::optional<std::size_t> pressed;
    for (std::size_t index = 0; index < labels.size(); ++index) {
        if (index > 0 && lastItem().high.x + widthOf(labels[index]) < ImGui::GetCursorScreenPos().x + room)
            ImGui::SameLine();
        if (button({}, labels[index], index == 0 ? ButtonStyle::Primary : ButtonStyle::Plain, widthOf(labels[index])))
            pressed = index;
        ui.mark("answer/" + labels[index]);
    }
    // An Enter that ends the typing of a number is not an answer.
    return !ImGui::GetIO().WantTextInput && ui.takeChord("Enter") ? 0 : pressed;
}

} // namespace orbfill::editor
