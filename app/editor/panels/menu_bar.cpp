#include "app/editor/commands/actions.hpp"
#include "app/editor/commands/documents.hpp"
#include "app/editor/commands/icons.hpp"
#include "app/editor/panels/panels.hpp"
#include "app/editor/widgets/basics.hpp"

#include <set>

namespace orbfill::editor {
namespace {

/// Its label lines up with those of the items, which have an icon before them.
bool beginSubmenu(std::string_view label, bool enabled = true) {
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos()) + glm::vec2(pt(24), 0);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    ImGui::Dummy({pt(48) + textSize(label).x, 0});
    ImGui::SetCursorScreenPos({corner.x - pt(24), corner.y});
    const bool open = ImGui::BeginMenu(fmt::format("##{}", label).c_str(), enabled);
    list.AddText(im(corner), enabled ? colour::text : colour::faint, label.data(), label.data() + label.size());
    return open;
}

void recentFiles(Ui& ui) {
    if (!beginSubmenu("Open recent", !ui.work.settings.recentFiles.empty()))
        return;
    for (const std::string& file : ui.work.settings.recentFiles) {
        ImGui::PushID(file.c_str());
        if (menuItem({}, std::filesystem::path(file).filename().string()))
            openFile(ui.work, file);
        tooltip(ui, file);
        ImGui::PopID();
    }
    ImGui::EndMenu();
}

void shortcutButtons(Ui& ui) {
    constexpr std::pair<std::string_view, std::string_view> buttons[] = {
        {"gallery", "Presets"},       {"fill-mesh", "Fill a mesh"}, {"save-cache", "Save cache"},
        {"screenshot", "Screenshot"}, {"export", "Export"},         {"render", "Render"}};
    const float space = pt(4);
    float width = pt(6);
    for (const auto& [id, label] : buttons)
        width += buttonWidth(actionNamed(id).icon, label) + space;
    float left = ImGui::GetWindowWidth() - width;
    const float menusEnd = ImGui::GetCursorPosX();
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {pt(8), pt(5)});
    for (const auto& [id, label] : buttons) {
        if (left >= menusEnd) { // in a narrow window the first give way
            ImGui::SetCursorPos({left, (ImGui::GetWindowHeight() - ImGui::GetFrameHeight()) / 2});
            actionButton(ui, id, label, id == "render" ? ButtonStyle::Primary : ButtonStyle::Flat);
        }
        left += buttonWidth(actionNamed(id).icon, label) + space;
    }
    ImGui::PopStyleVar();
}

} // namespace

void menuItems(Ui& ui, std::string_view menu) {
    std::string_view submenu;
    for (const Action& action : actions()) {
        if (!action.menu.starts_with(menu) || action.menu == submenu)
            continue;
        if (action.startsGroup)
            ImGui::Separator();
        if (action.menu != menu) {
            submenu = action.menu;
            if (beginSubmenu(submenu.substr(menu.size() + 1))) {
                menuItems(ui, submenu);
                ImGui::EndMenu();
            }
            continue;
        }
        if (menuItem(action.icon, action.label, action.chords.empty() ? "" : action.chords.front(),
                     action.isChecked(ui.work), action.isEnabled(ui.work)))
            ui.later.emplace_back([&work = ui.work, &action] { perform(work, action); });
        ui.mark("menu/" + action.id);
        if (action.id == "open")
            recentFiles(ui);
    }
}

void menuBar(Ui& ui) {
    if (!ImGui::BeginMenuBar())
        return;
    std::set<std::string> listed;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {pt(14), pt(6)});
    for (const Action& action : actions()) {
        const std::string menu = action.menu.substr(0, action.menu.find('/'));
        if (!listed.insert(menu).second)
            continue;
        if (ImGui::BeginMenu(menu.c_str())) {
            menuItems(ui, menu);
            ImGui::EndMenu();
        } else {
            ui.mark(menu);
        }
    }
    ImGui::PopStyleVar();
    shortcutButtons(ui);
    ImGui::EndMenuBar();
}

} // namespace orbfill::editor
