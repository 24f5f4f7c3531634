#include "app/editor/widgets/numbers.hpp"

#include "app/editor/widgets/basics.hpp"

#include <imgui_internal.h>

namespace orbfill::editor {
namespace {

/// How a drag changes a number.
struct Travel {
    double low = 0; ///< equal ends: without bounds
    double high = 0;
    bool logarithmic = false;
    double speed = 1; ///< for each unit that the mouse moves

    double shareOf(double value) const {
        const double share =
            logarithmic ? std::log(std::max(value, low) / low) / std::log(high / low) : (value - low) / (high - low);
        return std::clamp(share, 0.0, 1.0);
    }
};

Travel travelOf(const Range& range, double unit, float width, bool whole) {
    const double scale = range.worldLength ? unit : 1;
    Travel travel{range.sliderMin * scale, range.sliderMax * scale};
    if (travel.low == travel.high) {
        travel.speed = (range.worldLength ? unit / 300 : whole ? 0.25 : 0.5) / pt(1);
        return travel;
    }
    travel.logarithmic = range.logarithmic && travel.low > 0;
    travel.speed = (travel.high - travel.low) / std::max(width, pt(160));
    return travel;
}

/// Half-typed text must not reach the scene: on its way to 0.5, a radius is 0.
bool settleTyping(Ui& ui, ImGuiID id, bool changed, double& value) {
    if (ImGui::TempInputIsActive(id)) {
        if (changed)
            ui.typed = {id, value};
        return false;
    }
    if (ui.typed && ui.typed->first == id) {
        value = changed ? value : ui.typed->second;
        ui.typed.reset();
        return true;
    }
    return changed;
}

bool dragNumber(Ui& ui, double& value, const Range& range, const Travel& travel, const char* format, float width) {
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    const Rect box{corner, corner + glm::vec2(width, ImGui::GetFrameHeight())};
    const ImGuiID id = ImGui::GetID("##number");
    const bool typing = ImGui::TempInputIsActive(id);
    const bool hot = ImGui::GetActiveID() == id || ImGui::GetHoveredID() == id;
    paintBox(box, colour::well);
    if (!typing && travel.low < travel.high) {
        const auto share = static_cast<float>(travel.shareOf(value));
        ImGui::PushClipRect(im(box.low), im(box.at({share, 1})), true);
        paintBox(box, hot ? IM_COL32(54, 104, 118, 255) : colour::selected);
        ImGui::PopClipRect();
    }
    ImGui::PushStyleColor(ImGuiCol_FrameBg, 0U);
    ImGui::PushStyleColor(ImGuiCol_FrameBgActive, 0U);
    ImGui::PushStyleColor(ImGuiCol_FrameBgHovered, colour::withAlpha(colour::text, 10));
    ImGui::SetNextItemWidth(width);
    const bool changed =
        ImGui::DragScalar("##number", ImGuiDataType_Double, &value, static_cast<float>(travel.speed), &travel.low,
                          &travel.high, format, travel.logarithmic ? ImGuiSliderFlags_Logarithmic : 0);
    ImGui::PopStyleColor(3);
    if (ImGui::IsItemHovered() && !typing)
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (!settleTyping(ui, id, changed, value) || std::isnan(value))
        return false;
    value = std::clamp(value, range.min, range.max);
    return true;
}

} // namespace

bool numberField(Ui& ui, double& value, const Range& range, float unit, float width) {
    const Travel travel = travelOf(range, unit, width, false);
    // Decimals fine enough for a pixel's drag; ImGui rounds to them, and takes them as the start of a logarithmic
    // scale.
    const double finest = travel.logarithmic ? travel.low / 3 : travel.speed * pt(1) * 2;
    const int decimals = std::clamp(static_cast<int>(std::ceil(-std::log10(finest))), 0, 9);
    const bool typing = ImGui::TempInputIsActive(ImGui::GetID("##number"));
    const bool dragged =
        ImGui::GetActiveID() == ImGui::GetID("##number") && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1);
    const std::string format = dragged && !typing          ? fmt::format("%.{}f", decimals)
                               : width < pt(80) && !typing ? "%.4g"
                                                           : "%.6g";
    return dragNumber(ui, value, range, travel, format.c_str(), width);
}

bool numberField(Ui& ui, float& value, const Range& range, float unit, float width) {
    double number = value;
    if (!numberField(ui, number, range, unit, width))
        return false;
    value = static_cast<float>(number);
    return true;
}

bool numberField(Ui& ui, std::uint32_t& value, const Range& range, float unit, float width) {
    double number = value;
    if (!dragNumber(ui, number, range, travelOf(range, unit, width, true), "%.0f", width))
        return false;
    value = static_cast<std::uint32_t>(std::clamp(std::round(number), 0.0, double{UINT32_MAX}));
    return true;
}

namespace {

template <class Vector>
bool vectorField(Ui& ui, Vector& value, const Range& range, float unit, float width) {
    const float space = pt(3);
    const float each = (width - 2 * space) / 3;
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    Range free = range; // places and angles have no natural ends
    if (range.worldLength || range.sliderMin < -1)
        free.sliderMin = free.sliderMax = 0;
    bool changed = false;
    ImGui::BeginGroup();
    for (int axis = 0; axis < 3; ++axis) {
        ImGui::SetCursorScreenPos({std::round(corner.x + static_cast<float>(axis) * (each + space)), corner.y});
        ImGui::PushID(axis);
        changed = numberField(ui, value[axis], free, unit, std::round(each)) || changed;
        ImGui::PopID();
        const Rect box = lastItem().inset({0, pt(6)});
        paintBox({box.low, {box.low.x + pt(2), box.high.y}}, colour::withAlpha(colour::axes[axis], 200), 0);
    }
    ImGui::EndGroup();
    return changed;
}

} // namespace

bool numberField(Ui& ui, glm::vec3& value, const Range& range, float unit, float width) {
    return vectorField(ui, value, range, unit, width);
}

bool numberField(Ui& ui, glm::dvec3& value, const Range& range, float unit, float width) {
    return vectorField(ui, value, range, unit, width);
}

} // namespace orbfill::editor
