#include "app/editor/panels/parameter_rows.hpp"

#include "app/editor/commands/actions.hpp"
#include "app/editor/commands/edits.hpp"
#include "app/editor/commands/icons.hpp"
#include "app/editor/model/placement.hpp"
#include "app/editor/model/track_edits.hpp"
#include "app/editor/widgets/basics.hpp"
#include "app/editor/widgets/curve_editor.hpp"
#include "app/editor/widgets/key_button.hpp"
#include "app/editor/widgets/numbers.hpp"
#include "app/editor/widgets/palette_editor.hpp"
#include "packing/base/overloaded.hpp"
#include "packing/scene/layers.hpp"

namespace orbfill::editor {
namespace {

namespace fs = std::filesystem;

/// The room at the end of each row for its key and reset buttons.
float gutter() {
    return keyButtonWidth() + pt(18);
}

float rowWidth() {
    return ImGui::GetContentRegionAvail().x - gutter();
}

ValuesInForce valuesInForce(const Workspace& work) {
    const Report& report = *work.report;
    return {.voxel = gridOf(work.session.scene()->rules).voxel,
            .darts = std::max<double>(report.status.dartBudget, 1),
            .spheres = std::max<double>(report.status.spheres, 1),
            .cameraDistance = work.currentView().distance,
            .lowestPoint = report.bounds.low.y};
}

/// The length of which sliders show fractions.
float unitOf(Scene& scene, const RowScope& scope) {
    return scope.node && isInCell(scene, scope.node->slot) ? 1 : longestSide(scene.rules);
}

template <class Number>
void optionalField(Ui& ui, std::optional<Number>& value, const ParameterInfo& info, float unit, float width,
                   const KeyPath& key) {
    if (value)
        numberField(ui, *value, info.range, unit, width, key);
    else if (button({}, info.unset, ButtonStyle::Plain, width))
        value = static_cast<Number>(info.start(valuesInForce(ui.work)));
}

void dartsField(Ui& ui, DartBudget& darts, const ParameterInfo& info, float width, const KeyPath& key) {
    const bool all = darts.count == DartBudget::all;
    optionalField(ui, darts.count, info, 1, width - pt(44), key);
    ImGui::SameLine(0, pt(4));
    if (button({}, "All", all ? ButtonStyle::Selected : ButtonStyle::Plain, pt(40)))
        darts.count = all ? std::nullopt : std::optional(DartBudget::all);
}

void axesField(glm::bvec3& axes, float width) {
    ImGui::BeginGroup();
    for (int axis = 0; axis < 3; ++axis) {
        const ButtonStyle style = axes[axis] ? ButtonStyle::Selected : ButtonStyle::Plain;
        axes[axis] ^= button({}, std::string_view("XYZ").substr(axis, 1), style, (width - pt(8)) / 3);
        ImGui::SameLine(0, pt(4));
    }
    ImGui::EndGroup();
}

void fileField(Ui& ui, const fs::path& file, const ParameterInfo& info, const RowScope& scope, float width) {
    if (!button(icon::open,
                file.empty() ? info.file == FileKind::Font ? "Built in" : "Choose…" : file.filename().string(),
                ButtonStyle::Plain, width))
        return tooltip(ui, file.string());
    scope.node&& info.file != FileKind::Font ? chooseFileOfNode(ui.work, *scope.node)
                                             : chooseFileOfRow(ui.work, scope.path / info.key, info.file);
}

void resetButton(Ui& ui, const Parameter& parameter) {
    if (parameter.isDefault)
        return;
    ImGui::SameLine(0, 0);
    if (ImGui::InvisibleButton("reset", {gutter() - keyButtonWidth() - pt(2), ImGui::GetFrameHeight()}))
        parameter.reset();
    paintText(lastItem(), icon::undo, ImGui::IsItemHovered() ? colour::text : IM_COL32(84, 90, 100, 255), 1);
    tooltip(ui, "Back to the default");
}

/// A number that is unset has no value to key.
bool offersKey(const Slot& slot, const KeyPath& key) {
    const bool holdsNumbers = std::visit(
        Overloaded{[](std::floating_point auto*) { return true; }, [](std::uint32_t*) { return true; },
                   []<std::floating_point T>(glm::vec<3, T>*) { return true; },
                   []<class T>(std::optional<T>* value) { return value->has_value(); },
                   [](DartBudget* darts) { return darts->count.has_value(); }, [](Colour*) { return true; },
                   [](Palette*) { return true; }, [](Curve*) { return true; }, [](const auto&) { return false; }},
        slot);
    return holdsNumbers && mayBeKeyed(key);
}

void valueRow(Ui& ui, const Parameter& parameter, const RowScope& scope) {
    const ParameterInfo& info = parameter.info;
    const KeyPath key = scope.path / info.key;
    const float unit = unitOf(ui.scene(), scope);
    const bool wide =
        std::holds_alternative<Palette*>(parameter.slot) || std::holds_alternative<Curve*>(parameter.slot);
    const float width = wide ? rowWidth() : beginRow(ui, info.label, info.tooltip, key);
    std::visit(Overloaded{
                   [&](bool* value) { ImGui::Checkbox("##on", value); },
                   [&](auto* number) { numberField(ui, *number, info.range, unit, width, key); },
                   [&]<class T>(std::optional<T>* value) { optionalField(ui, *value, info, unit, width, key); },
                   [&](glm::bvec3* value) { axesField(*value, width); },
                   [&](DartBudget* value) { dartsField(ui, *value, info, width, key); },
                   [&](Colour* value) { colourField(*value, width); },
                   [&](Palette* value) { paletteEditor(ui, *value, width); },
                   [&](Curve* value) { curveEditor(ui, *value, width); },
                   [&](std::string* value) { textArea(*value, width); },
                   [&](fs::path* value) { fileField(ui, *value, info, scope, width); },
                   [&](const Choice& choice) {
                       if (const auto chosen = choose(choice.names, choice.chosen, width))
                           choice.choose(*chosen);
                   },
                   [](Tracks* /*inTheTimeline*/) {},
                   [](const auto& /*notAValue*/) {},
               },
               parameter.slot);
    ui.mark(key.text());
    tooltip(ui, info.tooltip);
    ImGui::SameLine(0, pt(2));
    if (offersKey(parameter.slot, key))
        keyButton(ui, key);
    else
        reserve({keyButtonWidth(), 1});
    if (!std::holds_alternative<bool*>(parameter.slot) && !(scope.node && info.key == "path"))
        resetButton(ui, parameter);
}

void listRows(Ui& ui, const List& list, const ParameterInfo& info, const KeyPath& key) {
    const std::string_view noun = info.label.substr(0, info.label.size() - 1);
    for (std::size_t index = 0; index < list.size(); ++index) {
        ImGui::PushID(static_cast<int>(index));
        heading(fmt::format("{} {}", noun, index + 1));
        parameterRows(ui, list.item(index), {key[index]});
        if ((list.size() > 1 || layerOf(key) > 0) && button(icon::remove, "Remove", ButtonStyle::Flat))
            ui.later.emplace_back([&scene = ui.scene(), key, index] { eraseItem(scene, key, index); });
        ImGui::PopID();
    }
    ImGui::Spacing();
    if (button(icon::add, noun, ButtonStyle::Plain, rowWidth()))
        ui.later.emplace_back([list] { list.resize(list.size() + 1); });
}

/// Several nodes are listed, to be opened one at a time.
void childRows(Ui& ui, const NodeSlot& slot, const ParameterInfo& info, const KeyPath& path) {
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
void slotRows(Ui& ui, const NodeSlot& slot, const ParameterInfo& info, const KeyPath& path) {
    const std::string_view absent =
        layerOf(path) > 0 && path == keyOfLayer(layerOf(path)) / "container" ? "The scene's" : "None";
    const float width = beginRow(ui, info.label, info.tooltip);
    if (beginDropDown(slot.nodes->empty() ? absent : slot.nodes->front().type->label, width)) {
        const bool none = menuItem({}, absent);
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
        beginRow(ui, "Preview", "The field on the plane across the block that shows it best: black is 0, white is 1.");
    const Rect room = reserve({width, side});
    if (!ImGui::IsItemVisible())
        return;
    const std::string key = path.key().text();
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

float beginRow(Ui& ui, std::string_view label, std::string_view tip, const KeyPath& key) {
    // Controls line up however deeply their labels are indented, unless a label needs the room.
    const float usual = std::floor(0.54F * ImGui::GetWindowWidth());
    const float width = std::min(usual, std::max(rowWidth() - std::ceil(textSize(label).x) - pt(6), pt(120)));
    const Rect box = reserve({std::max(rowWidth() - width, 1.0F), ImGui::GetFrameHeight()});
    const std::optional<KeyPath> faulty = ui.work.faultyKey();
    const bool atFault = faulty && !key.empty() && key.holds(*faulty);
    if (atFault)
        paintBox(Rect{box.low, box.high + glm::vec2(width, 0)}.inset({-pt(4), -pt(2)}),
                 colour::withAlpha(colour::warning, 60));
    paintText({box.low, box.high - glm::vec2(pt(4), 0)}, label, atFault ? colour::warning : colour::label);
    tooltip(ui, tip, key.empty() ? "" : key.text());
    ImGui::SameLine(0, 0);
    return width;
}

void parameterRow(Ui& ui, const Parameter& parameter, const RowScope& scope) {
    const ParameterInfo& info = parameter.info;
    const KeyPath key = scope.path / info.key;
    ImGui::PushID(key.text().c_str());
    if (const auto* group = std::get_if<Group>(&parameter.slot)) {
        heading(info.label);
        if (group->given != nullptr) {
            beginRow(ui, "Its own", "Off, the layer has the scene's.", key);
            ImGui::Checkbox("##own", group->given);
            ui.mark(key.text());
        }
        if (group->isGiven())
            parameterRows(ui, group->members, {key});
    } else if (const auto* list = std::get_if<List>(&parameter.slot)) {
        listRows(ui, *list, info, key);
    } else if (const auto* slot = std::get_if<NodeSlot>(&parameter.slot)) {
        (slot->many ? childRows : slotRows)(ui, *slot, info, key);
    } else {
        valueRow(ui, parameter, scope);
    }
    ImGui::PopID();
}

void parameterRows(Ui& ui, const Parameters& parameters, const RowScope& scope) {
    for (const Parameter& parameter : parameters)
        if (parameter.shown)
            parameterRow(ui, parameter, scope);
}

void nodeRows(Ui& ui, const NodePath& path) {
    Node& node = *resolve(ui.scene(), path);
    if (node.type->kind == NodeKind::Field)
        thumbnailRow(ui, path, node);
    parameterRows(ui, parametersOf(node), {path.key(), path});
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
