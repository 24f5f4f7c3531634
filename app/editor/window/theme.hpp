#pragma once

#include <imgui.h>

namespace orbfill::editor {

namespace colour {

constexpr ImU32 bar = IM_COL32(24, 26, 30, 255);
constexpr ImU32 pane = IM_COL32(33, 36, 41, 255);
constexpr ImU32 well = IM_COL32(22, 24, 28, 255);
constexpr ImU32 control = IM_COL32(50, 54, 62, 255);
constexpr ImU32 hovered = IM_COL32(64, 69, 79, 255);
constexpr ImU32 line = IM_COL32(47, 51, 58, 255);
constexpr ImU32 text = IM_COL32(228, 230, 234, 255);
constexpr ImU32 label = IM_COL32(176, 181, 190, 255);
constexpr ImU32 faint = IM_COL32(128, 134, 145, 255);
constexpr ImU32 accent = IM_COL32(245, 168, 60, 255);
constexpr ImU32 accentHovered = IM_COL32(255, 190, 96, 255);
constexpr ImU32 onAccent = IM_COL32(30, 24, 14, 255);
constexpr ImU32 selected = IM_COL32(44, 84, 96, 255);
constexpr ImU32 plot = IM_COL32(72, 176, 190, 255);
constexpr ImU32 warning = IM_COL32(255, 128, 104, 255);
constexpr ImU32 axes[] = {IM_COL32(236, 84, 78, 255), IM_COL32(104, 190, 72, 255), IM_COL32(66, 140, 244, 255)};

constexpr ImU32 withAlpha(ImU32 opaque, unsigned alpha) {
    return (opaque & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}

} // namespace colour

enum class Font { Body, Strong, Small, Large };

/// Sets the style and the fonts for `scale` window units to a point, and `density` pixels to a window unit.
void applyTheme(float scale, float density);

ImFont* fontOf(Font font);

/// Points to window units.
float pt(float points);

} // namespace orbfill::editor
