#include "app/editor/commands/actions.hpp"

#include "app/editor/commands/documents.hpp"
#include "app/editor/commands/edits.hpp"
#include "app/editor/commands/icons.hpp"
#include "app/editor/commands/outputs.hpp"
#include "app/editor/model/layer_edits.hpp"
#include "app/editor/model/tree_edits.hpp"

namespace orbfill::editor {
namespace {

using Table = std::vector<Action>;

/// Appends actions to one menu.
class Menu {
public:
    Menu(Table& table, std::string name) : table_(table), name_(std::move(name)) {}

    Action& add(std::string id, std::string label, std::string_view icon, std::string_view chord,
                decltype(Action::run) run) {
        table_.push_back({std::move(id), name_, std::move(label), icon, {}, std::move(run)});
        Action& action = table_.back();
        if (!chord.empty())
            action.chords.emplace_back(chord);
        action.startsGroup = std::exchange(separates_, false);
        return action;
    }

    /// An action that gives a setting one value, and is ticked while it has it.
    template <class T>
    void choice(const std::string& id, const std::string& label, std::string_view icon, std::string_view chord,
                T& (*setting)(Workspace&), T value) {
        add(id, label, icon, chord, [=](Workspace& work) { setting(work) = value; }).checked = [=](Workspace& work) {
            return setting(work) == value;
        };
    }

    void toggle(std::string id, std::string label, std::string_view icon, std::string_view chord,
                bool& (*setting)(Workspace&)) {
        add(std::move(id), std::move(label), icon, chord, [=](Workspace& work) {
            setting(work) = !setting(work);
        }).checked = setting;
    }

    void dialog(std::string id, std::string label, std::string_view icon, std::string_view chord, Dialog dialog) {
        add(std::move(id), std::move(label), icon, chord, [dialog](Workspace& work) { work.dialog = dialog; });
    }

    void separate() { separates_ = true; }

private:
    Table& table_;
    std::string name_;
    bool separates_ = false;
};

std::optional<Tag> selectedTag(Workspace& work) {
    return tagOf(work.session.draft, work.session.selection);
}

bool hasTag(Workspace& work) {
    return selectedTag(work).has_value();
}

void chooseMeshToFill(Workspace& work) {
    chooseFile(work, FileKind::Mesh, [&work](const auto& file) { fillMesh(work, file); });
}

void duplicate(Workspace& work) try {
    work.session.selection = duplicateSelected(work.session.draft, work.session.selection);
} catch (const Error& error) {
    work.notify(error.what(), true);
}

void deselect(Workspace& work) {
    work.session.selection = Section{};
    work.view.sphere.reset();
    work.view.tool = work.view.tool >= Tool::Pin ? Tool::Move : work.view.tool;
}

void addFileActions(Table& table) {
    Menu menu(table, "File");
    menu.add("new", "New", icon::file, "Ctrl+N", newScene);
    menu.dialog("gallery", "Presets…", icon::gallery, "Ctrl+G", Dialog::Gallery);
    menu.add("open", "Open…", icon::open, "Ctrl+O", chooseAndOpen);
    menu.add("fill-mesh", "Fill a mesh…", icon::shape, "Ctrl+I", chooseMeshToFill);
    menu.separate();
    menu.add("save", "Save", icon::save, "Ctrl+S", [](Workspace& work) { save(work); });
    menu.add("save-as", "Save as…", {}, "Ctrl+Shift+S", [](Workspace& work) { saveAs(work); });
    menu.separate();
    menu.add("save-cache", "Save cache", icon::cache, "F11", saveCache);
    menu.add("screenshot", "Screenshot", icon::camera, "F12", saveScreenshot);
    menu.dialog("export", "Export…", icon::exportFile, "Ctrl+E", Dialog::Export);
    menu.dialog("render", "Render…", icon::picture, "Ctrl+R", Dialog::Render);
    menu.add("last-render", "Show the last render", {}, "Ctrl+Shift+R",
             [](Workspace& work) { work.dialog = Dialog::Viewer; })
        .enabled = [](Workspace& work) { return work.lastRender != nullptr; };
    menu.separate();
    menu.add("quit", "Quit", icon::power, "Ctrl+Q", quit);
}

void addEditActions(Table& table) {
    Menu menu(table, "Edit");
    menu.add("undo", "Undo", icon::undo, "Ctrl+Z", [](Workspace& work) { work.session.undo(); }).enabled =
        [](Workspace& work) { return work.session.canUndo(); };
    Action& redo = menu.add("redo", "Redo", icon::redo, "Ctrl+Shift+Z", [](Workspace& work) { work.session.redo(); });
    redo.enabled = [](Workspace& work) { return work.session.canRedo(); };
    redo.chords.emplace_back("Ctrl+Y");
    menu.separate();
    menu.add("duplicate", "Duplicate", icon::duplicate, "Ctrl+D", duplicate).enabled = hasTag;
    menu.add("rename", "Rename", icon::rename, "F2", [](Workspace& work) { work.view.renaming = true; }).enabled =
        hasTag;
    menu.add("hide", "Hide or show", icon::hidden, "H", [](Workspace& work) { *selectedTag(work)->hidden ^= true; })
        .enabled = hasTag;
    menu.add("delete", "Delete", icon::remove, "Delete",
             [](Workspace& work) {
                 work.session.selection = removeSelected(work.session.draft, work.session.selection);
             })
        .enabled = hasTag;
    menu.add("deselect", "Deselect", {}, "Escape", deselect);
    menu.separate();
    const auto tool = +[](Workspace& work) -> Tool& { return work.view.tool; };
    menu.choice("tool-move", "Select and move", icon::move, "W", tool, Tool::Move);
    menu.choice("tool-rotate", "Select and rotate", icon::rotate, "E", tool, Tool::Rotate);
    menu.choice("tool-scale", "Select and scale", icon::scale, "R", tool, Tool::Scale);
    menu.choice("tool-pin", "Click to place a pin", icon::pin, "P", tool, Tool::Pin);
    menu.choice("tool-focus", "Click to focus", icon::focus, "D", tool, Tool::Focus);
    menu.toggle("snap", "Snap (or hold Ctrl)", icon::snap, "Shift+S",
                [](Workspace& work) -> bool& { return work.settings.snap; });
    menu.separate();
    menu.add("pin-sphere", "Pin the picked sphere", icon::pin, "Shift+P", pinPickedSphere).enabled =
        [](Workspace& work) {
            return work.view.sphere && !work.view.sphere->piece &&
                   !std::holds_alternative<PinIndex>(work.session.selection);
        };
}

void addNodeActions(Table& table, NodeKind kind, const std::string& name) {
    Menu menu(table, name);
    bool operators = false;
    for (const NodeType& type : nodeTypes(kind)) {
        if (isOperator(type) && !std::exchange(operators, true))
            menu.separate();
        menu.add(fmt::format("add-{}", type.name), std::string(type.label), iconOf(type), {},
                 [&type](Workspace& work) { addAtSelection(work, type); });
    }
}

void addPackingActions(Table& table) {
    Menu menu(table, "Packing");
    menu.add("run", "Run or pause", icon::play, "Space", [](Workspace& work) {
        const bool hasPacked = work.report->status.stop != Stop::NotYet && !work.paused;
        if (work.session.draft.isAnimated && hasPacked) // then only the animation is left to run
            work.togglePlayback();
        else
            work.paused = !work.paused;
    });
    menu.add("step", "Step", icon::step, "Right", [](Workspace& work) { work.step(); }).enabled = [](Workspace& work) {
        return work.report->status.stop == Stop::NotYet;
    };
    menu.add("reset", "Reset", icon::rewind, "F5", [](Workspace& work) { work.restart(); });
    menu.add("new-seed", "New seed", icon::shuffle, "N", [](Workspace& work) { ++work.session.draft.rules.seed; });
    menu.separate();
    menu.add("cancel", "Cancel the work in hand", icon::close, "Shift+Escape",
             [](Workspace& work) { work.engine.cancel(); })
        .enabled = [](Workspace& work) { return work.report->job.has_value(); };
}

/// The nearest frame in one direction that has a keyframe, or else the end.
void goToKey(Workspace& work, bool forwards) {
    const Animation& animation = work.session.draft.animation;
    const std::uint32_t now = work.session.frame();
    std::uint32_t nearest = forwards ? animation.frames : 1;
    for (const auto& [key, track] : animation.keys)
        for (const Keyframe& keyframe : track.keyframes)
            if (forwards ? keyframe.frame > now : keyframe.frame < now)
                nearest = forwards ? std::min(nearest, keyframe.frame) : std::max(nearest, keyframe.frame);
    work.goToFrame(nearest);
}

void addAnimationActions(Table& table) {
    Menu menu(table, "Packing");
    const auto add = [&](const char* id, const char* label, std::string_view icon, std::string_view chord,
                         decltype(Action::run) run) {
        menu.add(id, label, icon, chord, std::move(run)).enabled = [](Workspace& work) {
            return work.session.draft.isAnimated;
        };
    };
    menu.separate();
    add("play", "Play or stop the animation", icon::play, "Shift+Space",
        [](Workspace& work) { work.togglePlayback(); });
    add("previous-frame", "Previous frame", {}, "J", [](Workspace& work) { work.goToFrame(work.session.frame() - 1); });
    add("next-frame", "Next frame", {}, "K", [](Workspace& work) { work.goToFrame(work.session.frame() + 1); });
    add("previous-key", "Previous keyframe", icon::stepBack, "Shift+J", [](Workspace& work) { goToKey(work, false); });
    add("next-key", "Next keyframe", icon::step, "Shift+K", [](Workspace& work) { goToKey(work, true); });
}

void addViewActions(Table& table) {
    Menu menu(table, "View");
    const auto mode = +[](Workspace& work) -> ViewportMode& { return work.view.options.mode; };
    menu.choice("shaded", "Shaded", {}, "Alt+1", mode, ViewportMode::Shaded);
    menu.choice("seed-grid", "Seed grid", {}, "Alt+4", mode, ViewportMode::SeedGrid);
    menu.choice("path-traced", "Path traced", {}, "Alt+2", mode, ViewportMode::PathTraced);
    menu.choice("slice", "Slice", {}, "Alt+3", mode, ViewportMode::Slice);
    menu.choice("flat", "Flat", {}, "Alt+5", mode, ViewportMode::Flat);
    menu.separate();
    menu.add("frame", "Frame", icon::frame, "F", frameSelection);
    Action& orthographic = menu.add("orthographic", "Orthographic", {}, "5", [](Workspace& work) {
        Projection& projection = work.session.draft.look.camera.projection;
        projection = projection == Projection::Perspective ? Projection::Orthographic : Projection::Perspective;
    });
    orthographic.checked = [](Workspace& work) {
        return work.session.draft.look.camera.projection == Projection::Orthographic;
    };
    menu.add("frame-tile", "Frame one seamless tile", {}, {}, frameOneTile).enabled = [](Workspace& work) {
        return work.session.draft.rules.wrap != glm::bvec3(false);
    };
    menu.toggle("hide-panes", "Hide the panes", icon::panes, "Tab",
                [](Workspace& work) -> bool& { return work.view.panesHidden; });

    Menu sides(table, "View/Look from");
    sides.separate();
    constexpr std::pair<std::string_view, std::string_view> views[] = {
        {"Front", "1"}, {"Back", "Ctrl+1"}, {"Right", "3"}, {"Left", "Ctrl+3"}, {"Top", "7"}, {"Bottom", "Ctrl+7"}};
    for (std::size_t side = 0; side < std::size(views); ++side)
        sides.add(fmt::format("look-{}", side), std::string(views[side].first), {}, views[side].second,
                  [side](Workspace& work) {
                      Camera camera = work.session.draft.look.camera;
                      lookFrom(camera, static_cast<Side>(side));
                      work.session.moveView(camera);
                  });

    Menu container(table, "View/Container");
    const auto display = +[](Workspace& work) -> ContainerDisplay& { return work.view.options.containerDisplay; };
    container.choice("container-auto", "Ghost while selected", {}, {}, display, ContainerDisplay::Hidden);
    container.choice("container-ghost", "Ghost", {}, {}, display, ContainerDisplay::Ghost);
    container.choice("container-solid", "Solid", {}, {}, display, ContainerDisplay::Solid);
    container.separate();
    container
        .add("container-vessel", "As a vessel, in renders too", {}, {},
             [](Workspace& work) {
                 VesselForm& form = work.session.draft.look.vessel.form;
                 form = form == VesselForm::None ? VesselForm::Wall : VesselForm::None;
                 work.session.selection = Section{"vessel"};
             })
        .checked = [](Workspace& work) { return work.session.draft.look.vessel.form != VesselForm::None; };
}

void addPreferenceActions(Table& table) {
    Menu resolution(table, "View/Viewport resolution");
    const auto renderScale = +[](Workspace& work) -> float& { return work.settings.renderScale; };
    for (const int percent : {25, 50, 75, 100, 200})
        resolution.choice(fmt::format("resolution-{}", percent), fmt::format("{}%", percent), {}, {}, renderScale,
                          static_cast<float>(percent) / 100);

    Menu scale(table, "View/Interface scale");
    const auto interfaceScale = +[](Workspace& work) -> float& { return work.settings.interfaceScale; };
    scale.choice("scale-auto", "The monitor's", {}, {}, interfaceScale, 0.0F);
    for (const int percent : {100, 125, 150, 200, 300})
        scale.choice(fmt::format("scale-{}", percent), fmt::format("{}%", percent), {}, {}, interfaceScale,
                     static_cast<float>(percent) / 100);

    Menu(table, "View")
        .toggle("native-dialogs", "Use the desktop's file dialogs", {}, {},
                [](Workspace& work) -> bool& { return work.settings.nativeDialogs; });
    Menu(table, "View")
        .add("choose-device", "Choose the GPU…", {}, {}, [](Workspace& work) { work.chooseDevice(); })
        .enabled = [](Workspace& work) { return !work.engine.hasJobs(); };
}

Table makeActionTable() {
    Table table;
    addFileActions(table);
    addEditActions(table);
    addNodeActions(table, NodeKind::Shape, "Add/Shape");
    addNodeActions(table, NodeKind::Field, "Add/Field");
    Menu(table, "Add").add("add-layer", "Layer", icon::layer, "L", [](Workspace& work) {
        work.session.selection = addLayer(work.session.draft);
    });
    addPackingActions(table);
    addAnimationActions(table);
    addViewActions(table);
    addPreferenceActions(table);
    Menu help(table, "Help");
    help.dialog("commands", "Find a command…", icon::search, "Ctrl+K", Dialog::Commands);
    help.dialog("shortcuts", "Mouse and keys", icon::keyboard, "F1", Dialog::Shortcuts);
    return table;
}

} // namespace

std::span<const Action> actions() {
    static const Table table = makeActionTable();
    return table;
}

bool isOperator(const NodeType& type) {
    return childArgument(Node(type), type.kind).has_value();
}

std::string_view iconOf(const NodeType& type) {
    if (isOperator(type))
        return icon::group;
    return type.kind == NodeKind::Shape ? icon::shape : icon::field;
}

} // namespace orbfill::editor
