#include "app/editor/panels/outliner.hpp"

#include "app/editor/commands/actions.hpp"
#include "app/editor/commands/edits.hpp"
#include "app/editor/commands/icons.hpp"
#include "app/editor/model/layer_edits.hpp"
#include "app/editor/model/tree_edits.hpp"
#include "app/editor/panels/panels.hpp"
#include "app/editor/panels/parameter_rows.hpp"
#include "app/editor/widgets/basics.hpp"
#include "packing/pins/pin_checks.hpp"
#include "packing/scene/layers.hpp"

namespace orbfill::editor {
namespace {

float rowHeight() {
    return pt(25);
}

void caption(std::string_view title) {
    paintText(reserve({ImGui::GetContentRegionAvail().x, rowHeight()}).inset({pt(6), 0}), title, colour::faint, 0,
              Font::Small);
}

bool isPointedAt(const Rect& box) {
    return ImGui::IsItemHovered() && ImGui::IsMouseHoveringRect(im(box.low), im(box.high));
}

/// As pushed for the rows, the spacing would cramp a menu.
void popupMenu(const char* name, const Task& contents) {
    if (!ImGui::BeginPopup(name))
        return;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {pt(14), pt(6)});
    contents();
    ImGui::PopStyleVar();
    ImGui::EndPopup();
}

void addMenu(Ui& ui, NodeKind kind, const std::variant<KeyPath, NodePath>& target) {
    if (const NodeType* type = nodeTypeMenu(ui, kind))
        ui.later.emplace_back([&work = ui.work, type, target] { add(work, *type, target); });
}

void rowMenus(Ui& ui, const Selection& item) {
    popupMenu("add", [&] {
        const auto& slot = std::get<KeyPath>(item);
        addMenu(ui, resolve(ui.scene(), slot)->kind, slot);
    });
    popupMenu("edit", [&] {
        for (const std::string_view id : {"duplicate", "rename", "hide", "delete"})
            if (const Action& action = actionNamed(id); menuItem(action.icon, action.label, action.chords.front()))
                ui.later.emplace_back([&work = ui.work, &action] { perform(work, action); });
        if (const auto* path = std::get_if<NodePath>(&item)) {
            ImGui::Separator();
            if (ImGui::BeginMenu("Add, or group in")) {
                addMenu(ui, resolve(ui.scene(), *path)->type->kind, *path);
                ImGui::EndMenu();
            }
        }
    });
}

/// Where a node would go if dropped at this height of a row (0..1), and whether that is into the row.
std::optional<std::pair<NodePath, bool>> landingOf(Scene& scene, const NodePath& from, const Selection& row,
                                                   float height) {
    constexpr std::size_t last = maxTreeNodes;
    std::optional<KeyPath> inside;
    if (const auto* slot = std::get_if<KeyPath>(&row))
        inside = *slot;
    const auto* path = std::get_if<NodePath>(&row);
    if (path != nullptr && height > 0.25F && height < 0.75F)
        if (const auto argument = childArgument(*resolve(scene, *path), resolve(scene, from)->type->kind))
            inside = path->key() / *argument;
    if (inside && canMove(scene, from, *inside))
        return std::pair(NodePath{*inside, last}, true);
    if (path != nullptr && *path != from && canMove(scene, from, path->slot))
        return std::pair(NodePath{path->slot, path->index + (height < 0.5F ? 0 : 1)}, false);
    return std::nullopt;
}

} // namespace

void Outliner::dragAndDrop(Ui& ui, const Row& row) {
    const Rect box = lastItem();
    if (tagOf(ui.scene(), row.item) && ImGui::BeginDragDropSource()) {
        dragged_ = row.item;
        ImGui::SetDragDropPayload("row", nullptr, 0);
        text(row.label);
        ImGui::EndDragDropSource();
    }
    if (!dragged_ || !tagOf(ui.scene(), *dragged_) || !ImGui::BeginDragDropTarget())
        return;
    const float height = box.placeOf(vec(ImGui::GetMousePos())).y;
    Session& session = ui.work.session;
    Task move;
    bool into = false;
    if (const auto* from = std::get_if<NodePath>(&*dragged_)) {
        if (const auto landing = landingOf(ui.scene(), *from, row.item, height)) {
            into = landing->second;
            move = [&session, from = *from, to = landing->first] {
                session.selection = moveNode(session.draft, from, to);
            };
        }
    } else if (const auto moved = selectedLayer(ui.scene(), *dragged_)) {
        if (const auto beside = selectedLayer(ui.scene(), row.item))
            move = [&session, from = *moved, to = *beside + (height < 0.5F ? 0 : 1)] {
                session.selection = moveLayer(session.draft, from, to);
            };
    } else if (const auto* pin = std::get_if<PinIndex>(&row.item)) {
        move = [&session, from = std::get<PinIndex>(*dragged_), to = pin->index + (height < 0.5F ? 0 : 1)] {
            session.selection = movePin(session.draft, from, to);
        };
    }
    if (move) {
        const float edge = height < 0.5F ? 0 : 1;
        const Rect mark = into ? box : Rect{box.at({0, edge}), box.at({1, edge})};
        ImGui::GetWindowDrawList()->AddRect(im(mark.low), im(mark.high), colour::accent, pt(4), 0, pt(2));
        if (ImGui::AcceptDragDropPayload("row", ImGuiDragDropFlags_AcceptNoDrawDefaultRect) != nullptr)
            ui.later.push_back(move);
    }
    ImGui::EndDragDropTarget();
}

void Outliner::renameField(Ui& ui, const Rect& box, std::string& name) {
    ImGui::SetCursorScreenPos(im(box.low));
    if (!newName_) {
        newName_ = name;
        ImGui::SetKeyboardFocusHere();
    }
    textField("##name", *newName_, box.size().x, "Name", true);
    if (ImGui::IsItemDeactivated()) {
        name = ui.takeChord("Escape") ? name : *newName_;
        ui.work.view.renaming = false;
    }
    ImGui::SetCursorScreenPos({ImGui::GetCursorScreenPos().x, box.high.y});
}

bool Outliner::row(Ui& ui, const Row& row) {
    Workspace& work = ui.work;
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    const Rect box{corner, corner + glm::vec2(ImGui::GetContentRegionAvail().x, rowHeight())};
    const float left = box.low.x + std::min(pt(12) * static_cast<float>(row.depth), box.size().x / 2);
    const Rect caret{{left, box.low.y}, {left + pt(16), box.high.y}};
    const Rect trailer{{box.high.x - pt(26), box.low.y}, box.high};
    const Rect label{{caret.high.x + pt(22), box.low.y}, {trailer.low.x, box.high.y}};
    const bool open = row.startsOpen != toggled_.contains(row.key);
    if (!ImGui::IsRectVisible(im(box.size())) && work.session.selection != row.item) {
        reserve(box.size());
        return open;
    }
    const std::optional<Tag> tag = tagOf(ui.scene(), row.item);
    const bool selected = work.session.selection == row.item;
    if (selected && tag && work.view.renaming) {
        renameField(ui, {{caret.high.x, box.low.y}, box.high}, *tag->name);
        return open;
    }

    ImGui::PushID(row.key.c_str());
    const bool clicked = ImGui::InvisibleButton("row", im(box.size()));
    const bool adds = std::holds_alternative<KeyPath>(row.item) || row.key == Section::pins;
    if (ImGui::IsItemHovered())
        ui.layerUnderPointer = selectedLayer(ui.scene(), row.item);
    ui.mark("outliner/" + row.key);
    ui.mark("outliner-button/" + row.key, trailer);
    if (selected || ImGui::IsItemHovered())
        paintBox(box, selected ? colour::selected : colour::control);
    if (row.hasChildren)
        paintText(caret, open ? icon::expanded : icon::collapsed, colour::faint, 0.5F);
    paintText({caret.at({1, 0}), label.at({0, 1})}, row.icon, selected ? colour::accent : colour::faint);
    const bool trails = adds || (tag && (*tag->hidden || selected || ImGui::IsItemHovered()));
    paintText({label.low, trails ? label.high : box.high}, row.label, row.dimmed ? colour::faint : colour::text);
    paintText({label.low + glm::vec2(textSize(row.label).x + pt(6), 0), label.high}, row.note, colour::faint, 0,
              Font::Small);
    if (trails)
        paintText(trailer,
                  adds           ? icon::add
                  : *tag->hidden ? icon::hidden
                                 : icon::shown,
                  isPointedAt(trailer) ? colour::text : colour::faint, 0.5F);

    if (clicked && row.hasChildren && isPointedAt(caret)) {
        if (toggled_.erase(row.key) == 0)
            toggled_.insert(row.key);
    } else if (clicked && tag && isPointedAt(trailer)) {
        *tag->hidden = !*tag->hidden;
    } else if (clicked && adds && isPointedAt(trailer)) {
        row.key == Section::pins ? perform(work, actionNamed("tool-pin")) : ImGui::OpenPopup("add");
    } else if (clicked || ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
        work.session.selection = row.item;
        work.view.renaming = false;
        if (!clicked && tag)
            ImGui::OpenPopup("edit");
    } else if (tag && selected && isPointedAt(label) && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
        work.view.renaming = true;
    }
    dragAndDrop(ui, row);
    rowMenus(ui, row.item);
    ImGui::PopID();
    return open;
}

void Outliner::nodes(Ui& ui, const NodeSlot& slot, const KeyPath& path, int depth, bool dimmed, std::string_view role) {
    for (std::size_t index = 0; index < slot.nodes->size(); ++index) {
        Node& node = (*slot.nodes)[index];
        const NodePath here{path, index};
        const bool hasChildren =
            std::any_of(node.arguments.begin(), node.arguments.end(), [](const Argument& argument) {
                return std::holds_alternative<Nodes>(argument) && !std::get<Nodes>(argument).empty();
            });
        if (!row(ui, {here, path[index].text(), iconOf(*node.type), labelOf(node), depth, hasChildren,
                      dimmed || !isPresent(node), role}))
            continue;
        for (const Parameter& argument : parametersOf(node))
            if (const auto* below = std::get_if<NodeSlot>(&argument.slot))
                nodes(ui, *below, here.key() / argument.info.key, depth + 1, dimmed || !isPresent(node),
                      below->many || below->kind == slot.kind ? "" : argument.info.key);
    }
}

void Outliner::pins(Ui& ui) {
    const std::vector<Pin>& pins = ui.scene().rules.pinned;
    const std::string key(Section::pins);
    constexpr std::size_t mostListedAtFirst = 24; // more would push the look's pages far out of sight
    if (!row(ui, {Section{key}, key, icon::pin, "Pins", 0, !pins.empty(), false, {}, pins.size() <= mostListedAtFirst}))
        return;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(pins.size()), rowHeight());
    while (clipper.Step())
        for (auto index = static_cast<std::size_t>(clipper.DisplayStart); static_cast<int>(index) < clipper.DisplayEnd;
             ++index)
            row(ui, {PinIndex{index}, KeyPath(key)[index].text(), icon::pin, labelOf(pins[index], index), 1, false,
                     pins[index].hidden});
}

void Outliner::draw(Ui& ui) {
    if (!ui.work.view.renaming)
        newName_.reset();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    caption("RULES");
    const Rules& rules = ui.scene().rules;
    const std::vector<Tree> trees = treesOf(ui.scene());
    for (std::size_t layer = 0; layer < rules.layerCount(); ++layer) {
        // Only the first layer lists the trees that most scenes want; others show once they are chosen in the
        // inspector.
        const auto isListed = [&](const Tree& tree) {
            return layerOf(tree.key) == layer &&
                   (!tree.slot.nodes->empty() || (layer == 0 && !KeyPath("material_choice").holds(tree.key)));
        };
        const bool isOpen =
            row(ui, {selectionOfLayer(layer), layer == 0 ? std::string(Section::packing) : keyOfLayer(layer).text(),
                     rules.layers.empty() ? icon::sliders : icon::layer,
                     rules.layers.empty() ? "Packing" : labelOfLayer(rules, layer), 0,
                     !rules.layers.empty() && std::ranges::any_of(trees, isListed), rules.population(layer).hidden});
        const int depth = rules.layers.empty() ? 0 : 1;
        for (const Tree& tree : trees) {
            const std::string_view glyph = tree.slot.kind == NodeKind::Shape ? icon::shapes : icon::field;
            if ((isOpen || depth == 0) && isListed(tree) &&
                row(ui, {tree.key, tree.key.text(), glyph, tree.label, depth, !tree.slot.nodes->empty()}))
                nodes(ui, tree.slot, tree.key, depth + 1, false);
        }
    }
    pins(ui);
    actionButton(ui, "add-layer", "Add a layer", ButtonStyle::Flat, icon::add);
    reserve({1, pt(8)});
    caption("LOOK");
    for (const LookPage& page : lookPages(ui.scene().look))
        row(ui, {Section{std::string(page.key)}, std::string(page.key), page.icon, std::string(page.label)});
    row(ui, {Section{std::string(Section::animation)}, std::string(Section::animation), icon::film, "Animation"});
    ImGui::PopStyleVar();
}

} // namespace orbfill::editor
