#include "app/editor/panels/parameter_rows.hpp"

#include "app/editor/commands/action_table.hpp"
#include "app/editor/commands/documents.hpp"
#include "app/editor/commands/edits.hpp"
#include "app/editor/commands/icons.hpp"
#include "app/editor/model/placement.hpp"
#include "app/editor/widgets/basics.hpp"
#include "app/editor/widgets/curve_editor.hpp"
#include "app/editor/widgets/numbers.hpp"
#include "app/editor/widgets/palette_editor.hpp"
#include "packing/base/overloaded.hpp"

namespace orbfill::editor {
namespace {

namespace fs = std::filesystem;

/// The room at the end of each row for its reset button.
float gutter() {
    return pt(22);
}

float rowWidth() {
    return ImGui::GetContentRegionAvail().x - gutter();
}

/// Leaves out what the current choices make meaningless.
bool matters(const Scene& scene, const Parameters& siblings, std::string_view key, std::string_view prefix) {
    if (key == "name" || key == "hidden")
        return false;
    const ColourBy by = scene.look.colour.by;
    if (prefix == "colour.")
        return (key != "along" || by == ColourBy::Position) && (key != "field" || by == ColourBy::Field) &&
               (key != "image" || by == ColourBy::Image);
    if (prefix == "mask.")
        return key == "field" || !scene.rules.mask.field.held.empty();
    if (prefix == "light.")
        return key == "environment" || scene.look.light.environment.path.empty();
    if (prefix != "materials.")
        return true;
    const auto type = static_cast<MaterialType>(std::get<Choice>(siblings.front().slot).chosen);
    return (key != "gloss" || type == MaterialType::Diffuse) && (key != "refraction" || type == MaterialType::Glass) &&
           (key != "glow" || type == MaterialType::Emissive);
}

/// What an unset number starts at when it is switched on: as far as can be, the value in force.
double firstValue(const Ui& ui, std::string_view key) {
    const Report& report = *ui.work.report;
    const std::map<std::string_view, double> values = {{"voxel", gridOf(ui.work.session.scene()->rules).voxel},
                                                       {"darts", std::max(report.status.dartBudget, 1U)},
                                                       {"count", std::max(report.status.spheres, 1U)},
                                                       {"fill", 0.5},
                                                       {"distance", ui.work.currentView().distance},
                                                       {"focus", ui.work.currentView().distance},
                                                       {"height", report.bounds.low.y},
                                                       {"samples", 64}};
    return values.contains(key) ? values.at(key) : 1;
}

/// The length of which sliders show fractions.
float unitOf(Scene& scene, const RowScope& scope) {
    return scope.node && isInCell(scene, scope.node->slot) ? 1 : longestSide(scene.rules);
}

template <class Number>
void optionalField(Ui& ui, std::optional<Number>& value, const ParameterInfo& info, float unit, float width) {
    const bool isLimit = info.key == "count" || info.key == "fill";
    if (value)
        numberField(ui, *value, info.range, unit, width);
    else if (button({}, isLimit ? "No limit" : "Automatic", ButtonStyle::Plain, width))
        value = static_cast<Number>(firstValue(ui, info.key));
}

void dartsField(Ui& ui, DartBudget& darts, const ParameterInfo& info, float width) {
    const bool all = darts.count == DartBudget::all;
    optionalField(ui, darts.count, info, 1, width - pt(44));
    ImGui::SameLine(0, pt(4));
    if (button({}, "All", all ? ButtonStyle::Selected : ButtonStyle::Plain, pt(40)))
        darts.count = all ? std::nullopt : std::optional(DartBudget::all);
}

void fileField(Ui& ui, const fs::path& file, const RowScope& scope, float width) {
    Workspace& work = ui.work;
    if (!button(icon::open, file.empty() ? "Choose…" : file.filename().string(), ButtonStyle::Plain, width))
        return tooltip(ui, file.string());
    if (scope.node)
        chooseFileOfNode(work, *scope.node);
    else if (scope.prefix == "light.environment.")
        chooseFile(work, FileKind::Environment, [&work](const fs::path& chosen) { useEnvironment(work, chosen); });
    else if (scope.prefix == "colour.image.")
        chooseFile(work, FileKind::Picture, [&work](const fs::path& chosen) { usePicture(work, chosen); });
    else
        chooseFile(work, FileKind::SphereList, [&work](const fs::path& chosen) { usePinList(work, chosen); });
}

void resetButton(Ui& ui, const Parameter& parameter) {
    if (parameter.isDefault)
        return;
    ImGui::SameLine(0, pt(2));
    if (ImGui::InvisibleButton("reset", {gutter() - pt(2), ImGui::GetFrameHeight()}))
        parameter.reset();
    paintText(lastItem(), icon::undo, ImGui::IsItemHovered() ? colour::text : IM_COL32(84, 90, 100, 255), 1);
    tooltip(ui, "Back to the default");
}

void valueRow(Ui& ui, const Parameter& parameter, const RowScope& scope) {
    const ParameterInfo& info = parameter.info;
    const std::string key = scope.prefix + std::string(info.key);
    const float unit = unitOf(ui.scene(), scope);
    const bool wide =
        std::holds_alternative<Palette*>(parameter.slot) || std::holds_alternative<Curve*>(parameter.slot);
    const float width = wide ? rowWidth() : beginRow(ui, info.label, info.tooltip, scope.node ? info.key : key);
    std::visit(Overloaded{
                   [&](bool* value) { ImGui::Checkbox("##on", value); },
                   [&](float* value) { numberField(ui, *value, info.range, unit, width); },
                   [&](double* value) { numberField(ui, *value, info.range, unit, width); },
                   [&](std::uint32_t* value) { numberField(ui, *value, info.range, unit, width); },
                   [&](glm::vec3* value) { numberField(ui, *value, info.range, unit, width); },
                   [&](glm::dvec3* value) { numberField(ui, *value, info.range, unit, width); },
                   [&](std::optional<float>* value) { optionalField(ui, *value, info, unit, width); },
                   [&](std::optional<std::uint32_t>* value) { optionalField(ui, *value, info, unit, width); },
                   [&](DartBudget* value) { dartsField(ui, *value, info, width); },
                   [&](Colour* value) { colourField(*value, width); },
                   [&](Palette* value) { paletteEditor(ui, *value, width); },
                   [&](Curve* value) { curveEditor(ui, *value, width); },
                   [&](std::string* value) { textField("##text", *value, width); },
                   [&](fs::path* value) { fileField(ui, *value, scope, width); },
                   [&](const Choice& choice) {
                       if (const auto chosen = choose(choice.names, choice.chosen, width))
                           choice.choose(*chosen);
                   },
                   [](const auto& /*notAValue*/) {},
               },
               parameter.slot);
    ui.mark(key);
    tooltip(ui, info.tooltip);
    if (!std::holds_alternative<bool*>(parameter.slot) && !(scope.node && info.key == "path"))
        resetButton(ui, parameter);
}

void listRows(Ui& ui, const List& list, const ParameterInfo& info, const RowScope& inside) {
    const std::string_view noun = info.label.substr(0, info.label.size() - 1);
    for (std::size_t index = 0; index < list.size(); ++index) {
        ImGui::PushID(static_cast<int>(index));
        heading(fmt::format("{} {}", noun, index + 1));
        parameterRows(ui, list.item(index), inside);
        if (list.size() > 1 && button(icon::remove, "Remove", ButtonStyle::Flat))
            ui.later.emplace_back([erase = list.erase, index] { erase(index); });
        ImGui::PopID();
    }
    ImGui::Spacing();
    if (button(icon::add, noun, ButtonStyle::Plain, rowWidth()))
        list.resize(list.size() + 1);
}

SlotPath slotOf(Scene& scene, const ParameterInfo& info, const RowScope& scope) {
    if (!scope.node)
        return {scope.prefix + std::string(info.key)};
    const Node& node = *resolve(scene, *scope.node);
    return scope.node->argument(static_cast<std::size_t>(node.find(info.key) - node.arguments.data()));
}

/// Several nodes are listed, to be opened one at a time.
void childRows(Ui& ui, const NodeSlot& slot, const ParameterInfo& info, const SlotPath& path) {
    const float width = beginRow(ui, info.label, info.tooltip);
    ImGui::BeginGroup();
    for (std::size_t index = 0; index < slot.nodes->size(); ++index) {
        ImGui::PushID(static_cast<int>(index));
        const Node& child = (*slot.nodes)[index];
        if (button(iconOf(*child.type), labelOf(child), ButtonStyle::Plain, width))
            ui.work.session.selection = NodePath{path, index};
        ImGui::PopID();
    }
    if (button(icon::add, "Add", ButtonStyle::Flat, width))
        ImGui::OpenPopup("add");
    if (ImGui::BeginPopup("add")) {
        if (const NodeType* type = nodeTypeMenu(ui, slot.kind))
            ui.later.emplace_back([&work = ui.work, type, path] { add(work, *type, path); });
        ImGui::EndPopup();
    }
    ImGui::EndGroup();
}

/// A single node is chosen from a list, and edited in place.
void slotRows(Ui& ui, const NodeSlot& slot, const ParameterInfo& info, const SlotPath& path) {
    const float width = beginRow(ui, info.label, info.tooltip);
    if (beginDropDown(slot.nodes->empty() ? "None" : slot.nodes->front().type->label, width)) {
        const bool none = menuItem({}, "None");
        if (const NodeType* type = nodeTypeMenu(ui, slot.kind); type || none)
            ui.later.emplace_back([&work = ui.work, type, path] { setType(work, path, type); });
        ImGui::EndCombo();
    }
    if (slot.nodes->empty())
        return;
    const glm::vec2 top = vec(ImGui::GetCursorScreenPos());
    ImGui::Indent();
    nodeRows(ui, {path});
    ImGui::Unindent();
    paintBox({top, {top.x + pt(2), ImGui::GetCursorScreenPos().y - ImGui::GetStyle().ItemSpacing.y}}, colour::line, 0);
}

void thumbnailRow(Ui& ui, const NodePath& path, const Node& field) {
    const float side = pt(84);
    const float width =
        beginRow(ui, "Preview", "The field on a plane through the middle of the block: black is 0, white is 1.");
    const Rect room = reserve({width, side});
    if (!ImGui::IsItemVisible())
        return;
    const std::string key = path.text();
    ui.work.view.thumbnails.emplace(key, field);
    const auto found = ui.work.report->thumbnails.find(key);
    if (found == ui.work.report->thumbnails.end())
        return paintBox({room.low, room.low + side}, colour::well);
    const glm::vec2 pixels = found->second->size;
    const glm::vec2 size = pixels * std::min(width / pixels.x, side / pixels.y);
    ImGui::GetWindowDrawList()->AddImageRounded(ui.window.texture(key, found->second), im(room.low),
                                                im(room.low + size), {0, 0}, {1, 1}, IM_COL32_WHITE, pt(4));
}

} // namespace

float beginRow(Ui& ui, std::string_view label, std::string_view tip, std::string_view key) {
    // Controls line up however deeply their labels are indented, unless a label needs the room.
    const float usual = std::floor(0.54F * ImGui::GetWindowWidth());
    const float width = std::min(usual, std::max(rowWidth() - std::ceil(textSize(label).x) - pt(6), pt(120)));
    const Rect box = reserve({std::max(rowWidth() - width, 1.0F), ImGui::GetFrameHeight()});
    paintText({box.low, box.high - glm::vec2(pt(4), 0)}, label, colour::label);
    tooltip(ui, tip, key);
    ImGui::SameLine(0, 0);
    return width;
}

void parameterRow(Ui& ui, const Parameter& parameter, const RowScope& scope) {
    const ParameterInfo& info = parameter.info;
    const RowScope inside{fmt::format("{}{}.", scope.prefix, info.key)};
    ImGui::PushID(inside.prefix.c_str());
    if (const auto* group = std::get_if<Group>(&parameter.slot)) {
        heading(info.label);
        parameterRows(ui, group->members, inside);
    } else if (const auto* list = std::get_if<List>(&parameter.slot)) {
        listRows(ui, *list, info, inside);
    } else if (const auto* slot = std::get_if<NodeSlot>(&parameter.slot)) {
        (slot->many ? childRows : slotRows)(ui, *slot, info, slotOf(ui.scene(), info, scope));
    } else {
        valueRow(ui, parameter, scope);
    }
    ImGui::PopID();
}

void parameterRows(Ui& ui, const Parameters& parameters, const RowScope& scope) {
    for (const Parameter& parameter : parameters)
        if (matters(ui.scene(), parameters, parameter.info.key, scope.prefix))
            parameterRow(ui, parameter, scope);
}

void nodeRows(Ui& ui, const NodePath& path) {
    Node& node = *resolve(ui.scene(), path);
    if (node.type->kind == NodeKind::Field)
        thumbnailRow(ui, path, node);
    parameterRows(ui, parametersOf(node), {path.text() + ".", path});
}

const NodeType* nodeTypeMenu(Ui& ui, NodeKind kind) {
    const NodeType* clicked = nullptr;
    bool operators = false;
    for (const NodeType& type : nodeTypes(kind)) {
        if (isOperator(type) && !std::exchange(operators, true))
            ImGui::Separator();
        if (menuItem(iconOf(type), type.label))
            clicked = &type;
        ui.mark(fmt::format("type/{}", type.name));
        tooltip(ui, type.tooltip);
    }
    return clicked;
}

} // namespace orbfill::editor
