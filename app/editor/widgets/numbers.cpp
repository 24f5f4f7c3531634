#include "app/editor/widgets/numbers.hpp"

#include "app/editor/model/typed_number.hpp"
#include "app/editor/widgets/basics.hpp"
#include "packing/scene/scene_checks.hpp"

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

/// As printf spells them.
struct Formats {
    std::string shown;
    std::string edited;  ///< what typing starts from
    std::string dragged; ///< ImGui rounds to it, and takes its last decimal as the start of a logarithmic scale
    bool whole = false;
};

std::string print(const std::string& format, double value) {
    std::array<char, 64> text{};
    std::snprintf(text.data(), text.size(), format.c_str(), value);
    return text.data();
}

/// In place of ImGui's own field, which drops the letters that it does not expect and ignores what follows a number.
void typeInto(Ui& ui, ImGuiID id, const Rect& box) {
    const ImRect frame(im(box.low), im(box.high));
    Ui::Typing& typing = ui.typing[id];
    typing.lastFrame = ImGui::GetFrameCount();
    ImGui::ItemSize(frame, ImGui::GetStyle().FramePadding.y);
    ImGui::ItemAdd(frame, id, &frame, ImGuiItemFlags_Inputable);
    ImGui::TempInputText(frame, id, "##number", typing.text.data(), static_cast<int>(typing.text.size()),
                         ImGuiInputTextFlags_AutoSelectAll);
    if (ui.takeChord("Escape"))
        ui.typing.erase(id);
}

/// The number whose typing has just ended, if it was changed.
std::optional<double> takeTyped(Ui& ui, ImGuiID id, const Range& range, bool whole, const KeyPath& key) {
    const auto entry = ui.typing.extract(id);
    if (!entry || entry.mapped().lastFrame + 1 < ImGui::GetFrameCount() ||
        entry.mapped().initial == entry.mapped().text.data())
        return std::nullopt;
    try {
        const double number = parseTypedNumber(entry.mapped().text.data());
        checkNumber(number, range);
        if (whole && number != std::round(number))
            throw Error("{:.12g} is not a whole number", number);
        return number;
    } catch (const Error& error) {
        ui.work.refuse(key.empty() ? error.message() : Message("{}: {}", key, error.message()));
        return std::nullopt;
    }
}

bool drag(Ui& ui, ImGuiID id, const Rect& box, double& value, const Travel& travel, const Formats& formats) {
    const bool dragged = ImGui::GetActiveID() == id && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1);
    if (travel.low < travel.high) {
        const bool hot = ImGui::GetActiveID() == id || ImGui::GetHoveredID() == id;
        ImGui::PushClipRect(im(box.low), im(box.at({static_cast<float>(travel.shareOf(value)), 1})), true);
        paintBox(box, hot ? IM_COL32(54, 104, 118, 255) : colour::selected);
        ImGui::PopClipRect();
    }
    ImGui::SetNextItemWidth(box.size().x);
    ImGui::PushStyleColor(ImGuiCol_Text, 0U);
    double moved = value;
    const bool changed = ImGui::DragScalar(
        "##number", ImGuiDataType_Double, &moved, static_cast<float>(travel.speed), &travel.low, &travel.high,
        (dragged ? formats.dragged : formats.edited).c_str(), travel.logarithmic ? ImGuiSliderFlags_Logarithmic : 0);
    ImGui::PopStyleColor();
    if (ImGui::IsItemHovered())
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    const bool startsTyping = ImGui::TempInputIsActive(id);
    if (startsTyping) {
        Ui::Typing& typing =
            ui.typing[id] = {.initial = print(formats.edited, value), .lastFrame = ImGui::GetFrameCount()};
        typing.initial.copy(typing.text.data(), typing.text.size() - 1);
    } else {
        value = moved;
    }
    paintText(box, print(dragged ? formats.dragged : formats.shown, value), colour::text, 0.5F);
    return changed && !startsTyping;
}

bool editNumber(Ui& ui, double& value, const Range& range, const Travel& travel, const Formats& formats, float width,
                const KeyPath& key) {
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    const Rect box{corner, corner + glm::vec2(width, ImGui::GetFrameHeight())};
    const ImGuiID id = ImGui::GetID("##number");
    paintBox(box, colour::well);
    ImGui::PushStyleColor(ImGuiCol_FrameBg, 0U);
    ImGui::PushStyleColor(ImGuiCol_FrameBgActive, 0U);
    ImGui::PushStyleColor(ImGuiCol_FrameBgHovered, colour::withAlpha(colour::text, 10));
    const bool typing = ImGui::TempInputIsActive(id);
    if (typing)
        typeInto(ui, id, box);
    const std::optional<double> typed =
        ImGui::TempInputIsActive(id) ? std::nullopt : takeTyped(ui, id, range, formats.whole, key);
    value = typed.value_or(value);
    const bool changed = (!typing && drag(ui, id, box, value, travel, formats)) || typed;
    ImGui::PopStyleColor(3);
    if (changed)
        value = std::clamp(value, range.min, range.max);
    return changed;
}

Formats realFormats(const Travel& travel, float width, std::string edited) {
    // Decimals fine enough for a pixel's drag.
    const double finest = travel.logarithmic ? travel.low / 3 : travel.speed * pt(1) * 2;
    const int decimals = std::clamp(static_cast<int>(std::ceil(-std::log10(finest))), 0, 9);
    return {width < pt(80) ? "%.4g" : "%.6g", std::move(edited), fmt::format("%.{}f", decimals)};
}

template <class Vector>
void vectorField(Ui& ui, Vector& value, const Range& range, float unit, float width, const KeyPath& key) {
    const float space = pt(3);
    const float each = (width - 2 * space) / 3;
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    Range free = range; // places and angles have no natural ends
    if (range.worldLength || range.sliderMin < -1)
        free.sliderMin = free.sliderMax = 0;
    ImGui::BeginGroup();
    for (int axis = 0; axis < 3; ++axis) {
        ImGui::SetCursorScreenPos({std::round(corner.x + static_cast<float>(axis) * (each + space)), corner.y});
        ImGui::PushID(axis);
        numberField(ui, value[axis], free, unit, std::round(each), key);
        ImGui::PopID();
        const Rect box = lastItem().inset({0, pt(6)});
        paintBox({box.low, {box.low.x + pt(2), box.high.y}}, colour::withAlpha(colour::axes[axis], 200), 0);
    }
    ImGui::EndGroup();
}

} // namespace

template <class Number>
void numberField(Ui& ui, Number& value, const Range& range, float unit, float width, const KeyPath& key) {
    if constexpr (std::is_arithmetic_v<Number>) {
        constexpr bool whole = std::is_integral_v<Number>;
        const Travel travel = travelOf(range, unit, width, whole);
        const Formats formats = whole ? Formats{"%.0f", "%.0f", "%.0f", true}
                                      : realFormats(travel, width, std::is_same_v<Number, float> ? "%.6g" : "%.12g");
        if (double number = value; editNumber(ui, number, range, travel, formats, width, key))
            value = static_cast<Number>(whole ? std::clamp(std::round(number), 0.0, double{UINT32_MAX}) : number);
    } else {
        vectorField(ui, value, range, unit, width, key);
    }
}

template void numberField(Ui&, float&, const Range&, float, float, const KeyPath&);
template void numberField(Ui&, double&, const Range&, float, float, const KeyPath&);
template void numberField(Ui&, std::uint32_t&, const Range&, float, float, const KeyPath&);
template void numberField(Ui&, glm::vec3&, const Range&, float, float, const KeyPath&);
template void numberField(Ui&, glm::dvec3&, const Range&, float, float, const KeyPath&);

} // namespace orbfill::editor
