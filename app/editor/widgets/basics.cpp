#include "app/editor/widgets/basics.hpp"

#include "app/editor/commands/actions.hpp"
#include "app/editor/commands/icons.hpp"

#include <glm/common.hpp>
#include <imgui_stdlib.h>

namespace orbfill::editor {
namespace {

std::string capitalised(std::string_view name) {
    std::string shown(name);
    std::replace(shown.begin(), shown.end(), '-', ' ');
    shown.front() = static_cast<char>(std::toupper(shown.front()));
    return shown;
}

std::string withIcon(std::string_view icon, std::string_view label) {
    return fmt::format("{}{}{}", icon, icon.empty() || label.empty() ? "" : "  ", label);
}

ImU32 faded(ImU32 tint) {
    return ImGui::GetColorU32(tint); // by the style's alpha, as when disabled
}

/// ImGui takes a null end as leave to look for a terminator, and an empty view may be null.
std::string_view neverNull(std::string_view words) {
    return words.empty() ? "" : words;
}

} // namespace

void text(std::string_view words, ImU32 tint, Font font) {
    words = neverNull(words);
    ImGui::PushFont(fontOf(font));
    ImGui::PushStyleColor(ImGuiCol_Text, tint);
    ImGui::TextUnformatted(words.data(), words.data() + words.size());
    ImGui::PopStyleColor();
    ImGui::PopFont();
}

void paragraph(std::string_view words, ImU32 tint, Font font) {
    ImGui::PushTextWrapPos(0);
    text(words, tint, font);
    ImGui::PopTextWrapPos();
}

glm::vec2 textSize(std::string_view words, Font font) {
    words = neverNull(words);
    const ImFont& face = *fontOf(font);
    return vec(face.CalcTextSizeA(face.FontSize * ImGui::GetIO().FontGlobalScale, FLT_MAX, 0, words.data(),
                                  words.data() + words.size()));
}

void paintText(const Rect& box, std::string_view words, ImU32 tint, float align, Font font) {
    if (words.empty())
        return;
    ImFont* face = fontOf(font);
    const float height = face->FontSize * ImGui::GetIO().FontGlobalScale;
    std::string shown(words.substr(0, words.find('\n')));
    if (textSize(shown, font).x > box.size().x + 1) {
        const char* end = nullptr;
        face->CalcTextSizeA(height, box.size().x - textSize("…", font).x, 0, shown.c_str(), nullptr, &end);
        shown.replace(static_cast<std::size_t>(end - shown.c_str()), std::string::npos, "…");
    }
    const glm::vec2 corner = box.low + (box.size() - textSize(shown, font)) * glm::vec2(align, 0.5F);
    ImGui::GetWindowDrawList()->AddText(face, height, im(glm::floor(corner)), faded(tint), shown.c_str());
}

void paintBox(const Rect& box, ImU32 tint, float rounding) {
    ImGui::GetWindowDrawList()->AddRectFilled(im(box.low), im(box.high), faded(tint), rounding);
}

Rect reserve(glm::vec2 size) {
    ImGui::Dummy(im(size));
    return lastItem();
}

void tooltip(Ui& ui, std::string_view words, std::string_view aside) {
    if (!ui.resting || words.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) ||
        ImGui::IsAnyItemActive())
        return;
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {pt(10), pt(7)});
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(pt(300));
    text(words);
    if (!aside.empty())
        text(aside, colour::faint, Font::Small);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
    ImGui::PopStyleVar(2);
}

float buttonWidth(std::string_view icon, std::string_view label) {
    return label.empty() ? ImGui::GetFrameHeight() + pt(2) : std::ceil(textSize(withIcon(icon, label)).x) + pt(20);
}

bool button(std::string_view icon, std::string_view label, ButtonStyle style, float width) {
    const std::string caption = withIcon(icon, label);
    const bool pressed = ImGui::InvisibleButton(
        caption.c_str(), {width > 0 ? width : buttonWidth(icon, label), ImGui::GetFrameHeight()});
    struct Colours {
        ImU32 resting, hovered, text;
    };
    constexpr Colours styles[] = {{colour::control, colour::hovered, colour::text},
                                  {0, colour::control, colour::label},
                                  {colour::selected, colour::selected, colour::text},
                                  {colour::accent, colour::accentHovered, colour::onAccent}};
    const Colours& colours = styles[static_cast<int>(style)];
    paintBox(lastItem(), ImGui::IsItemHovered() ? colours.hovered : colours.resting);
    paintText(lastItem(), caption, colours.text, 0.5F);
    return pressed;
}

void actionButton(Ui& ui, std::string_view id, std::string_view label, ButtonStyle style, std::string_view icon) {
    const Action& action = actionNamed(id);
    ImGui::BeginDisabled(!action.isEnabled(ui.work));
    if (button(icon.empty() ? action.icon : icon, label, action.isChecked(ui.work) ? ButtonStyle::Selected : style))
        ui.later.emplace_back([&work = ui.work, &action] { perform(work, action); });
    ImGui::EndDisabled();
    ui.mark(id);
    tooltip(ui, action.label, action.chords.empty() ? "" : action.chords.front());
}

bool beginDropDown(std::string_view shown, float width) {
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    const Rect box{corner, corner + glm::vec2(width, ImGui::GetFrameHeight())};
    paintBox(box, ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(im(box.low), im(box.high)) ? colour::hovered
                                                                                                    : colour::control);
    paintText({box.low + glm::vec2(pt(8), 0), box.high - glm::vec2(pt(20), 0)}, shown, colour::text);
    paintText(box.inset({pt(4), 0}), icon::expanded, colour::faint, 1);
    ImGui::SetNextItemWidth(width);
    for (const ImGuiCol part : {ImGuiCol_FrameBg, ImGuiCol_FrameBgHovered})
        ImGui::PushStyleColor(part, 0U);
    const bool open =
        ImGui::BeginCombo("##list", nullptr, ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLargest);
    ImGui::PopStyleColor(2);
    return open;
}

std::optional<std::size_t> choose(std::span<const std::string_view> names, std::size_t chosen, float width) {
    std::optional<std::size_t> picked;
    const float share = width / static_cast<float>(names.size());
    const auto fits = [&](std::string_view name) { return textSize(capitalised(name)).x + pt(8) < share; };
    if (!std::all_of(names.begin(), names.end(), fits)) {
        if (beginDropDown(capitalised(names[chosen]), width)) {
            for (std::size_t index = 0; index < names.size(); ++index)
                if (ImGui::Selectable(capitalised(names[index]).c_str(), index == chosen))
                    picked = index;
            ImGui::EndCombo();
        }
        return picked;
    }
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    paintBox({corner, corner + glm::vec2(width, ImGui::GetFrameHeight())}, colour::well);
    ImGui::BeginGroup();
    for (std::size_t index = 0; index < names.size(); ++index) {
        ImGui::SetCursorScreenPos({corner.x + share * static_cast<float>(index), corner.y});
        if (button({}, capitalised(names[index]), index == chosen ? ButtonStyle::Selected : ButtonStyle::Flat, share))
            picked = index;
    }
    ImGui::EndGroup();
    return picked;
}

bool menuItem(std::string_view icon, std::string_view label, std::string_view chord, bool checked, bool enabled) {
    const float gutter = pt(24);
    const float least = gutter + textSize(label).x + pt(28) + textSize(chord, Font::Small).x;
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    ImGui::BeginDisabled(!enabled);
    ImGui::PushID(label.data(), label.data() + label.size());
    const Rect row{corner, corner + glm::vec2(std::max(least, ImGui::GetContentRegionAvail().x),
                                              ImGui::GetTextLineHeight() + pt(2))};
    ImGui::Dummy({least, 0});
    ImGui::SetCursorScreenPos(im(corner));
    const bool pressed = ImGui::Selectable("##item", false, 0, {0, row.size().y});
    paintText(row, checked ? icon::check : icon, checked ? colour::accent : colour::faint);
    paintText({row.low + glm::vec2(gutter, 0), row.high}, label, colour::text);
    paintText(row, chord, colour::faint, 1, Font::Small);
    ImGui::PopID();
    ImGui::EndDisabled();
    return pressed;
}

bool textField(const char* id, std::string& value, float width, const char* hint, bool selectAll) {
    ImGui::SetNextItemWidth(width);
    const auto edited = [](ImGuiInputTextCallbackData* data) {
        static_cast<std::string*>(data->UserData)->assign(data->Buf, static_cast<std::size_t>(data->BufTextLen));
        return 0;
    };
    // With EnterReturnsTrue alone, ImGui would hand the text over only on Enter.
    std::string buffer = value;
    return ImGui::InputTextWithHint(id, hint, &buffer,
                                    ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackAlways |
                                        (selectAll ? ImGuiInputTextFlags_AutoSelectAll : 0),
                                    edited, &value);
}

void textArea(std::string& value, float width) {
    const auto lines = static_cast<float>(std::clamp<std::ptrdiff_t>(std::ranges::count(value, '\n'), 1, 5));
    ImGui::InputTextMultiline("##text", &value, {width, ImGui::GetFrameHeight() + lines * ImGui::GetTextLineHeight()});
}

void heading(std::string_view title) {
    const Rect row = reserve({ImGui::GetContentRegionAvail().x, pt(24)});
    const Rect line{row.low + glm::vec2(0, pt(4)), row.high};
    paintText(line, title, colour::text, 0, Font::Strong);
    const glm::vec2 start(line.low.x + textSize(title, Font::Strong).x + pt(8), std::floor(line.at({0, 0.55F}).y));
    paintBox({start, {line.high.x, start.y + pt(1)}}, colour::line, 0);
}

std::string formatLarge(double number) {
    constexpr std::string_view prefixes[] = {"", "k", "M", "G", "T"};
    std::size_t prefix = 0;
    for (; number >= 999.5 && prefix + 1 < std::size(prefixes); ++prefix)
        number /= 1000;
    return fmt::format("{:.3g} {}", number, prefixes[prefix]);
}

} // namespace orbfill::editor
