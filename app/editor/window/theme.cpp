#include "app/editor/window/theme.hpp"

#include "app/editor/assets.hpp"

#include <cmath>

namespace orbfill::editor {
namespace {

constexpr float bodySize = 16;

void addFont(std::string_view file, float pixels, const ImWchar* ranges, ImFontConfig config = {}) {
    const std::string_view bytes = findEmbedded(fontFiles(), file);
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()),
                                               std::round(pixels), &config, ranges);
}

void loadFonts(float pixelsPerPoint) {
    static constexpr ImWchar latin[] = {0x20, 0x17f, 0x2013, 0x2026, 0};
    static constexpr ImWchar european[] = {0x20, 0x17f, 0x370, 0x45f, 0x2013, 0x2026, 0};
    static constexpr ImWchar icons[] = {0xf000, 0xf24d, 0};
    ImFontConfig merged;
    merged.MergeMode = true;
    merged.GlyphMinAdvanceX = bodySize * pixelsPerPoint;

    ImGui::GetIO().Fonts->Clear();
    addFont("Inter-Regular.otf", bodySize * pixelsPerPoint, european);
    addFont("fontawesome-webfont.ttf", 13 * pixelsPerPoint, icons, merged);
    addFont("Inter-SemiBold.otf", bodySize * pixelsPerPoint, european);
    addFont("Inter-Regular.otf", 14 * pixelsPerPoint, latin);
    addFont("Inter-SemiBold.otf", 20 * pixelsPerPoint, latin);
}

void setColours(ImGuiStyle& style) {
    using namespace colour;
    const auto paint = [&](ImU32 with, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts)
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(with);
    };
    paint(colour::text, {ImGuiCol_Text});
    paint(faint, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
    paint(colour::pane, {ImGuiCol_WindowBg});
    paint(IM_COL32(39, 42, 48, 255), {ImGuiCol_PopupBg});
    paint(bar, {ImGuiCol_MenuBarBg});
    paint(well, {ImGuiCol_FrameBg, ImGuiCol_FrameBgActive});
    paint(IM_COL32(28, 31, 36, 255), {ImGuiCol_FrameBgHovered});
    paint(control, {ImGuiCol_Button, ImGuiCol_ScrollbarGrab});
    paint(hovered, {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_Border,
                    ImGuiCol_Separator});
    paint(selected, {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive, ImGuiCol_TextSelectedBg});
    paint(accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram,
                   ImGuiCol_DragDropTarget, ImGuiCol_NavHighlight});
    paint(0, {ImGuiCol_ScrollbarBg});
    paint(IM_COL32(10, 11, 13, 150), {ImGuiCol_ModalWindowDimBg});
}

} // namespace

void applyTheme(float scale, float density) {
    loadFonts(scale * density);
    ImGui::GetIO().FontGlobalScale = 1 / density;
    ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle();
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {6, 5};
    style.ItemInnerSpacing = {4, 4};
    style.IndentSpacing = 8;
    style.WindowBorderSize = 0;
    style.WindowMinSize = {1, 1};
    style.FrameRounding = style.GrabRounding = style.ChildRounding = 4;
    style.PopupRounding = style.WindowRounding = 7;
    style.ScrollbarSize = 10;
    style.DisabledAlpha = 0.4F;
    style.ScaleAllSizes(scale);
    setColours(style);
}

ImFont* fontOf(Font font) {
    return ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)];
}

float pt(float points) {
    return std::round(points * fontOf(Font::Body)->FontSize * ImGui::GetIO().FontGlobalScale / bodySize);
}

} // namespace orbfill::editor
