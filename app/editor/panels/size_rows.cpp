#include "app/editor/panels/size_rows.hpp"

#include "app/editor/commands/edits.hpp"
#include "app/editor/commands/icons.hpp"
#include "app/editor/model/layer_edits.hpp"
#include "app/editor/model/placement.hpp"
#include "app/editor/model/track_edits.hpp"
#include "app/editor/widgets/basics.hpp"
#include "app/editor/widgets/key_button.hpp"
#include "app/editor/widgets/numbers.hpp"
#include "packing/scene/layers.hpp"

namespace orbfill::editor {
namespace {

bool markedButton(Ui& ui, std::string_view id, std::string_view glyph, std::string_view label, std::string_view tip) {
    const bool pressed = button(glyph, label, ButtonStyle::Flat);
    ui.mark(fmt::format("sizes/{}", id));
    tooltip(ui, tip);
    return pressed;
}

/// A single radius shows as a band of no width. Dragging its start takes its end along.
void sizeRow(Ui& ui, Size& size, const Parameters& columns, const KeyPath& key, float width) {
    float least = size.least();
    float most = size.most();
    const float unit = longestSide(ui.scene().rules);
    const auto cell = [&](float& value, const Parameter& column) {
        ImGui::PushID(column.info.key.data());
        numberField(ui, value, column.info.range, unit, width, key / column.info.key);
        ui.mark((key / column.info.key).text());
        ImGui::PopID();
        ImGui::SameLine(0, pt(4));
    };
    cell(least, columns[1]);
    cell(most, columns[2]);
    cell(size.share, columns[3]);
    if (least != size.least())
        most = size.radius ? least : std::max(most, least);
    if (least != size.least() || most != size.most())
        size = most <= least ? Size{most, {}, {}, size.share} : Size{{}, least, most, size.share};
}

} // namespace

void sizeRows(Ui& ui, std::size_t layer) {
    Population& population = ui.scene().rules.population(layer);
    if (population.sizes.empty()) {
        if (markedButton(ui, "start", icon::add, "Use a mix of sizes",
                         "Exact radii or bands in given shares, in place of this rule."))
            ui.later.emplace_back([&population] { startMix(population); });
        return;
    }
    heading("Sizes");
    const float width =
        (ImGui::GetContentRegionAvail().x - buttonWidth(icon::remove, {}) - keyButtonWidth()) / 3 - pt(4);
    const KeyPath key = keyOfLayer(layer) / "sizes";
    const List list = slotAt<List>(ui.scene(), key).value();
    for (const std::string_view caption : {"Radius from", "to", "Share"}) {
        paintText(reserve({width, pt(14)}), caption, colour::label, 0.5F, Font::Small);
        if (caption != "Share")
            ImGui::SameLine(0, pt(4));
    }
    for (std::size_t index = 0; index < population.sizes.size(); ++index) {
        ImGui::PushID(static_cast<int>(index));
        sizeRow(ui, population.sizes[index], list.item(index), key[index], width);
        keyButton(ui, key[index]);
        ImGui::SameLine(0, 0);
        if (markedButton(ui, fmt::format("remove/{}", index), icon::remove, {},
                         "Remove this size. With none left, the radius rule is back."))
            ui.later.emplace_back([&scene = ui.scene(), key, index] { eraseItem(scene, key, index); });
        ImGui::PopID();
    }
    if (markedButton(ui, "add", icon::add, "Size", "Add a size."))
        ui.later.emplace_back([&sizes = population.sizes] {
            sizes.push_back({1.5F * sizes.back().most(), {}, {}, sizes.back().share / 2});
        });
    ImGui::SameLine();
    if (markedButton(ui, "paste", icon::paste, "Paste a table",
                     "Rows of a radius and a share, or of two radii and a share; or a sieve curve under a header that "
                     "says passing or retained.")) {
        const char* copied = ImGui::GetClipboardText();
        ui.later.emplace_back([&work = ui.work, layer, table = std::string(copied != nullptr ? copied : "")] {
            pasteSizes(work, layer, table);
        });
    }
}

} // namespace orbfill::editor
