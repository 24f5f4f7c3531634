#include "app/editor/panels/layout.hpp"

#include "app/editor/panels/panels.hpp"
#include "app/editor/widgets/basics.hpp"

namespace orbfill::editor {
namespace {

constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

/// `padding` is in points. A pane has no background of its own: the window is cleared to its colour.
void pane(const char* name, const Rect& area, glm::vec2 padding, ImGuiWindowFlags flags, const Task& contents) {
    if (!ImGui::GetIO().WantTextInput)
        flags |= ImGuiWindowFlags_NoNavInputs; // Tab is ours, except between text fields
    ImGui::SetNextWindowPos(im(area.low));
    ImGui::SetNextWindowSize(im(area.size()));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {pt(padding.x), pt(padding.y)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar(2);
    contents();
    ImGui::End();
}

/// A border that resizes a pane: `points` grows as the mouse moves along `towards`.
void border(Ui& ui, const char* name, const Rect& area, glm::vec2 towards, float& points) {
    pane(name, area, {0, 0}, fixed, [&] {
        ImGui::InvisibleButton("border", im(area.size()));
        ui.mark(name);
        const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
        if (lit)
            ImGui::SetMouseCursor(towards.x != 0 ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
        const glm::vec2 offset = (vec(ImGui::GetMousePos()) - area.at(glm::vec2(0.5F))) * towards;
        if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2))
            points += std::round((offset.x + offset.y) * 100 / pt(100));
        paintBox(area, lit ? colour::selected : colour::bar, 0);
    });
}

/// In window units. The wish is kept as it is unless it is being dragged, so a small window does not shrink it for
/// good.
float paneSize(float& wish, float least, float mostUnits) {
    const float size = std::clamp(pt(wish), pt(least), std::max(pt(least), std::floor(mostUnits)));
    if (ImGui::IsAnyItemActive() && size != pt(wish))
        wish = std::round(size * 100 / pt(100));
    return size;
}

} // namespace

void Layout::picture(Ui& ui, const Rect& area) {
    pane("picture", area, {0, 0}, fixed, [&] { viewport_.draw(ui); });
    viewportCards(ui, area);
}

void Layout::draw(Ui& ui) {
    const glm::vec2 size = vec(ImGui::GetIO().DisplaySize);
    ui.work.view.thumbnails.clear();
    if (ui.work.view.panesHidden)
        return picture(ui, {{0, 0}, size});

    Settings& settings = ui.work.settings;
    const float gap = pt(4);
    const float top = pt(36);
    const float bottom = size.y - pt(24);
    const float right = size.x - paneSize(settings.inspectorWidth, 300, std::min(size.x * 0.4F, size.x - pt(660)));
    const float left = paneSize(settings.outlinerWidth, 160, std::min(size.x * 0.3F, right - pt(500)));
    const float shelf = bottom - paneSize(settings.progressHeight, ui.scene().isAnimated ? 76 : 44, size.y * 0.4F);
    const Rect middle{{left + gap, top + pt(36)}, {right - gap, shelf - gap}};

    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {pt(8), (top - ImGui::GetTextLineHeight()) / 2});
    pane("menus", {{0, 0}, {size.x, top}}, {10, 0}, fixed | ImGuiWindowFlags_MenuBar, [&] { menuBar(ui); });
    ImGui::PopStyleVar();
    pane("outliner", {{0, top}, {left, bottom}}, {6, 6}, 0, [&] { outliner_.draw(ui); });
    pane("tools", {{middle.low.x, top}, middle.at({1, 0})}, {8, 6}, fixed, [&] { toolbar(ui); });
    picture(ui, middle);
    pane("progress", {{middle.low.x, shelf}, {middle.high.x, bottom}}, {12, 10}, fixed, [&] { progressPane(ui); });
    pane("inspector", {{right, top}, {size.x, bottom}}, {10, 10}, ImGuiWindowFlags_AlwaysVerticalScrollbar, [&] {
        if (std::exchange(inspected_, ui.work.session.selection) != ui.work.session.selection)
            ImGui::SetScrollY(0);
        inspector(ui);
    });
    ImGui::GetBackgroundDrawList()->AddRectFilled({0, bottom}, im(size), colour::bar);
    ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, {size.x, top}, colour::bar);
    pane("status", {{0, bottom}, size}, {12, 0}, fixed, [&] { statusLine(ui); });

    border(ui, "border/outliner", {{left, top}, {left + gap, bottom}}, {1, 0}, settings.outlinerWidth);
    border(ui, "border/inspector", {{right - gap, top}, {right, bottom}}, {-1, 0}, settings.inspectorWidth);
    border(ui, "border/progress", {middle.at({0, 1}), {middle.high.x, shelf}}, {0, -1}, settings.progressHeight);
}

} // namespace orbfill::editor
