#include "app/editor/panels/piece_rows.hpp"

#include "app/editor/commands/documents.hpp"
#include "app/editor/commands/edits.hpp"
#include "app/editor/commands/icons.hpp"
#include "app/editor/model/track_edits.hpp"
#include "app/editor/panels/parameter_rows.hpp"
#include "app/editor/widgets/basics.hpp"
#include "packing/scene/layers.hpp"
#include "packing/scene/parameter_walk.hpp"

namespace orbfill::editor {

void pieceRows(Ui& ui, std::size_t layer) {
    const Population& population = ui.scene().rules.population(layer);
    const KeyPath key = keyOfLayer(layer) / "pieces";
    const List list = slotAt<List>(ui.scene(), key).value();
    const auto pressed = [&](const KeyPath& id, std::string_view glyph, std::string_view label, std::string_view tip) {
        const bool isPressed = button(glyph, label, ButtonStyle::Flat);
        ui.mark(id.text());
        tooltip(ui, tip);
        return isPressed;
    };
    for (std::size_t index = 0; index < list.size(); ++index) {
        ImGui::PushID(key[index].text().c_str());
        heading(list.size() > 1 ? fmt::format("Piece {}", index + 1) : "Piece");
        for (const Parameter& row : list.item(index))
            if (row.shown && (row.info.key != "share" || list.size() > 1) &&
                (row.info.key != "up" || population.orientation.align != Alignment::Random))
                parameterRow(ui, row, {key[index]});
        if (pressed(key[index] / "remove", icon::remove, "Remove", "With no piece left, the spheres are back."))
            ui.later.emplace_back([&scene = ui.scene(), key, index] { eraseItem(scene, key, index); });
        ImGui::PopID();
    }
    if (pressed(key / "mesh", icon::add, list.size() == 0 ? "Pack a mesh…" : "Mesh…",
                "Packs your own object by its true shape, in place of spheres. You can also drop its file here."))
        chooseFile(ui.work, FileKind::Mesh, [&work = ui.work, layer](const std::filesystem::path& file) {
            usePiece(work, layer, {.path = file});
        });
    ImGui::SameLine();
    if (pressed(key / "form", icon::add, list.size() == 0 ? "Pack a form" : "Form",
                "Packs cubes, capsules, rings and the like by their true shape."))
        ui.later.emplace_back([&work = ui.work, layer] { usePiece(work, layer, {.form = PieceForm::Cube}); });
}

} // namespace orbfill::editor
