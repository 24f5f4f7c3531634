#include "app/editor/commands/actions.hpp"
#include "app/editor/commands/edits.hpp"
#include "app/editor/commands/icons.hpp"
#include "app/editor/panels/panels.hpp"
#include "app/editor/panels/parameter_rows.hpp"
#include "app/editor/panels/piece_rows.hpp"
#include "app/editor/panels/size_rows.hpp"
#include "app/editor/widgets/basics.hpp"
#include "packing/base/overloaded.hpp"
#include "packing/pins/pin_checks.hpp"
#include "packing/scene/layers.hpp"

namespace orbfill::editor {
namespace {

void title(std::string_view icon, std::string_view name, std::string_view about) {
    const Rect row = reserve({ImGui::GetContentRegionAvail().x, pt(22)});
    paintText(row, icon, colour::accent);
    paintText({row.low + glm::vec2(pt(24), 0), row.high}, name, colour::text, 0, Font::Large);
    paragraph(about, colour::faint, Font::Small);
    ImGui::Spacing();
}

template <class Kind>
bool is(const Parameter& parameter) {
    return std::holds_alternative<Kind>(parameter.slot);
}

bool isValue(const Parameter& row) {
    return !is<Group>(row) && !is<NodeSlot>(row) && !is<List>(row) && !is<std::filesystem::path*>(row);
}

/// The block, the pins and the scene's container belong to the first layer's page, or to the outliner.
void layerPage(Ui& ui, std::size_t layer) {
    Rules& rules = ui.scene().rules;
    title(layer == 0 ? icon::sliders : icon::layer, rules.layers.empty() ? "Packing" : labelOfLayer(rules, layer),
          layer == 0 ? "Drag a value, or click it to type." : "It is packed around the layers above it.");
    if (ImGui::IsWindowHovered())
        ui.layerUnderPointer = layer;
    const std::size_t shared = parametersOf(rules.population(layer)).size();
    const Parameters rows = layer == 0 ? parametersOf(rules) : parametersOf(rules.layers[layer - 1]);
    const RowScope scope{keyOfLayer(layer)};
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const Parameter& row = rows[index];
        if (index > 0 && index < shared && is<NodeSlot>(rows[index - 1]))
            heading("Amount");
        if (layer > 0 && is<NodeSlot>(row))
            heading(row.info.label);
        if (index == shared + 1 && layer == 0)
            heading("Block");
        if (index < shared && is<List>(row))
            (row.info.key == "sizes" ? sizeRows : pieceRows)(ui, layer);
        else if (row.shown && (layer > 0 || isValue(row) || is<Group>(row)))
            parameterRow(ui, row, scope);
    }
}

void pinsPage(Ui& ui) {
    title(icon::pin, "Pins", "Pinned spheres go where you say, and the darts pack around them.");
    actionButton(ui, "tool-pin", "Click to place a pin", ButtonStyle::Plain);
    ImGui::Spacing();
    for (const Parameter& row : parametersOf(ui.scene().rules))
        if (is<std::filesystem::path*>(row))
            parameterRow(ui, row);
}

void lookPage(Ui& ui, const LookPage& page) {
    title(page.icon, page.label, page.tooltip);
    for (std::size_t left = page.rows.size(); left-- > 0;) {
        const Parameter& row = page.rows[left];
        if (const auto* group = std::get_if<Group>(&row.slot); group && row.shown)
            parameterRows(ui, group->members, {KeyPath() / row.info.key});
        else if (row.shown)
            parameterRow(ui, row);
    }
    ImGui::Spacing();
    if (page.key == "camera")
        actionButton(ui, "tool-focus", "Click to focus", ButtonStyle::Plain);
    if (page.key == "render")
        actionButton(ui, "render", "Render…", ButtonStyle::Primary);
}

void animationPage(Ui& ui) {
    Scene& scene = ui.scene();
    title(icon::film, "Animation", "Key any value with the diamond beside it. When a rule changes, the spheres flow.");
    if (scene.isAnimated)
        parameterRows(ui, parametersOf(scene.animation), {KeyPath("animation")});
    ImGui::Spacing();
    scene.isAnimated ^= scene.isAnimated ? button(icon::remove, "Remove the animation", ButtonStyle::Flat)
                                         : button(icon::add, "Add an animation", ButtonStyle::Plain);
    ui.mark("animation/toggle");
}

void sectionPage(Ui& ui, const Section& section) {
    if (section.key == Section::animation)
        return animationPage(ui);
    if (section.key == Section::pins)
        return pinsPage(ui);
    for (const LookPage& page : lookPages(ui.scene().look))
        if (page.key == section.key)
            return lookPage(ui, page);
    layerPage(ui, 0);
}

void treePage(Ui& ui, const KeyPath& path) {
    for (const Tree& tree : treesOf(ui.scene())) {
        if (tree.key != path)
            continue;
        const bool shapes = tree.slot.kind == NodeKind::Shape;
        title(shapes ? icon::shapes : icon::field, tree.label, tree.tooltip);
        parameterRow(ui, {{path.steps().back(), shapes ? "Shape" : "Field", tree.tooltip}, tree.slot}, {path.parent()});
    }
}

void nodePage(Ui& ui, const NodePath& path) {
    const Node& node = *resolve(ui.scene(), path);
    title(iconOf(*node.type), labelOf(node), node.type->tooltip);
    if (beginDropDown(node.type->label, beginRow(ui, "Type"))) {
        if (const NodeType* type = nodeTypeMenu(ui, node.type->kind))
            ui.later.emplace_back([&work = ui.work, type, path] { replaceNode(work, path, *type); });
        ImGui::EndCombo();
    }
    nodeRows(ui, path);
    if (path.slot != containerSlot())
        return;
    ImGui::Spacing();
    if (button({}, "Fit to the block"))
        fitContainer(ui.work);
}

void pinPage(Ui& ui, PinIndex chosen) {
    Pin& pin = ui.scene().rules.pinned[chosen.index];
    title(icon::pin, labelOf(pin, chosen.index), "A sphere that is placed before the first dart.");
    parameterRows(ui, parametersOf(pin), {KeyPath("pinned")[chosen.index]});
}

} // namespace

std::vector<LookPage> lookPages(Look& look) {
    const std::map<std::string_view, std::string_view> icons = {
        {"camera", icon::lens}, {"colour", icon::brush},      {"materials", icon::gem},    {"vessel", icon::container},
        {"light", icon::sun},   {"backdrop", icon::backdrop}, {"section", icon::scissors}, {"render", icon::picture}};
    std::vector<LookPage> pages;
    for (const Parameter& row : parametersOf(look)) {
        const ParameterInfo& info = row.info;
        if (icons.contains(info.key))
            pages.push_back({info.key, info.label, info.tooltip, icons.at(info.key), {}});
        pages.back().rows.push_back(row);
    }
    return pages;
}

void inspector(Ui& ui) {
    const Selection selection = nearestExisting(ui.scene(), ui.work.session.selection);
    std::visit(Overloaded{
                   [&](const Section& section) { sectionPage(ui, section); },
                   [&](const KeyPath& path) { treePage(ui, path); },
                   [&](const NodePath& path) { nodePage(ui, path); },
                   [&](LayerIndex layer) { layerPage(ui, layer.index); },
                   [&](PinIndex pin) { pinPage(ui, pin); },
               },
               selection);
}

} // namespace orbfill::editor
