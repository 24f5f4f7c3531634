#include "app/editor/widgets/palette_editor.hpp"

#include "app/editor/commands/icons.hpp"
#include "app/editor/widgets/basics.hpp"

#include <glm/common.hpp>

namespace orbfill::editor {
namespace {

using Stops = std::vector<Palette::Stop>;

ImU32 packed(const Colour& value) {
    return ImGui::ColorConvertFloat4ToU32({value.srgb.r, value.srgb.g, value.srgb.b, 1});
}

void paintStrip(const Stops& stops, const Rect& strip) {
    for (std::size_t index = 0; index <= stops.size(); ++index) {
        const Palette::Stop left = index > 0 ? stops[index - 1] : Palette::Stop{0, stops.front().colour};
        const Palette::Stop right = index < stops.size() ? stops[index] : Palette::Stop{1, stops.back().colour};
        ImGui::GetWindowDrawList()->AddRectFilledMultiColor(im(strip.at({left.at, 0})), im(strip.at({right.at, 1})),
                                                            packed(left.colour), packed(right.colour),
                                                            packed(right.colour), packed(left.colour));
    }
}

/// With the colour that the strip has there. Returns its index.
int addStop(Stops& stops, float at) {
    const auto next = std::find_if(stops.begin(), stops.end(), [&](const Palette::Stop& stop) { return stop.at > at; });
    const Palette::Stop left = next == stops.begin() ? stops.front() : *(next - 1);
    const Palette::Stop right = next == stops.end() ? stops.back() : *next;
    const float share = right.at > left.at ? (at - left.at) / (right.at - left.at) : 0;
    const auto index = static_cast<int>(next - stops.begin());
    stops.insert(next, {at, {glm::clamp(glm::mix(left.colour.srgb, right.colour.srgb, share), 0.0F, 1.0F)}});
    return index;
}

void editStops(Ui& ui, Stops& stops, int& chosen, float width) {
    ImGui::InvisibleButton("strip", {width, pt(38)});
    tooltip(ui, "Drag a marker to move its colour. Click between markers to add one.");
    const Rect strip{lastItem().low + glm::vec2(pt(7), 0), lastItem().high - glm::vec2(pt(7), pt(12))};
    const float pointed = std::clamp(strip.placeOf(vec(ImGui::GetMousePos())).x, 0.0F, 1.0F);
    if (ImGui::IsItemActivated()) {
        const auto away = [&](const Palette::Stop& stop) { return std::abs(stop.at - pointed) * strip.size().x; };
        const auto nearest = std::ranges::min_element(stops, {}, away);
        chosen = away(*nearest) < pt(9) ? static_cast<int>(nearest - stops.begin()) : addStop(stops, pointed);
    } else if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
        stops[chosen].at = pointed;
        for (; chosen > 0 && stops[chosen - 1].at > pointed; --chosen)
            std::swap(stops[chosen], stops[chosen - 1]);
        for (; chosen + 1 < std::ssize(stops) && stops[chosen + 1].at < pointed; ++chosen)
            std::swap(stops[chosen], stops[chosen + 1]);
    }
    paintStrip(stops, strip);
    for (int index = 0; index < std::ssize(stops); ++index) {
        const ImVec2 centre = im(strip.at({stops[index].at, 1}) + glm::vec2(0, pt(3)));
        ImGui::GetWindowDrawList()->AddCircleFilled(centre, pt(7), index == chosen ? colour::text : colour::hovered);
        ImGui::GetWindowDrawList()->AddCircleFilled(centre, pt(5), packed(stops[index].colour));
    }
}

void chooseReadyMade(Palette& palette, float width) {
    const auto named = namedPalettes();
    const auto same = std::ranges::find(named, palette, &NamedPalette::palette);
    if (!beginDropDown(same != named.end() ? same->name : "Custom", width))
        return;
    for (const NamedPalette& each : named) {
        if (ImGui::Selectable(std::string(each.name).c_str(), each.palette == palette, 0, {pt(200), 0}))
            palette = each.palette;
        paintStrip(each.palette.stops, Rect{lastItem().at({0.42F, 0}), lastItem().high}.inset(glm::vec2(pt(3))));
    }
    ImGui::EndCombo();
}

} // namespace

void colourField(Colour& value, float width) {
    const glm::vec3 srgb = value.srgb;
    if (ImGui::ColorButton("swatch", {srgb.r, srgb.g, srgb.b, 1},
                           ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop, {width, 0}))
        ImGui::OpenPopup("picker");
    if (!ImGui::BeginPopup("picker"))
        return;
    ImGui::SetNextItemWidth(pt(220));
    if (ImGui::ColorPicker3("##picker", &value.srgb.r,
                            ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview |
                                ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_DisplayRGB))
        value.srgb = glm::clamp(value.srgb, 0.0F, 1.0F);
    ImGui::EndPopup();
}

void paletteEditor(Ui& ui, Palette& palette, float width) {
    Stops& stops = palette.stops;
    const ImGuiID memory = ImGui::GetID("chosen");
    int chosen = std::min(ImGui::GetStateStorage()->GetInt(memory), static_cast<int>(stops.size()) - 1);
    ImGui::BeginGroup();
    editStops(ui, stops, chosen, width);
    ImGui::GetStateStorage()->SetInt(memory, chosen);

    colourField(stops[chosen].colour, pt(84));
    tooltip(ui, "The chosen marker's colour");
    ImGui::SameLine();
    ImGui::BeginDisabled(stops.size() == 1);
    if (button(icon::remove, {}, ButtonStyle::Flat))
        stops.erase(stops.begin() + chosen);
    ImGui::EndDisabled();
    tooltip(ui, "Remove the chosen marker");
    ImGui::SameLine();
    chooseReadyMade(palette, width - pt(84) - buttonWidth(icon::remove, {}) - 2 * ImGui::GetStyle().ItemSpacing.x);
    ImGui::EndGroup();
}

} // namespace orbfill::editor
