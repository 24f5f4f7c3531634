#include "app/editor/commands/edits.hpp"

#include "app/editor/commands/documents.hpp"
#include "app/editor/engine/gpu_worker.hpp"
#include "app/editor/model/layer_edits.hpp"
#include "app/editor/model/placement.hpp"
#include "app/editor/model/tree_edits.hpp"
#include "packing/files/picture_file.hpp"
#include "packing/scene/layers.hpp"
#include "packing/scene/size_table.hpp"

#include <glm/geometric.hpp>

namespace orbfill::editor {
namespace {

namespace fs = std::filesystem;
using NodeTask = std::function<void(const Node&)>;

/// Makes sure that a new node has an effect.
NodePath show(Workspace& work, const NodePath& path) {
    Scene& scene = work.session.draft;
    const std::size_t index = layerOf(path.slot);
    Layer* layer = index > 0 ? &scene.rules.layers[index - 1] : nullptr;
    if ((keyOfLayer(index) / "colour.field").holds(path.slot))
        (layer != nullptr ? layer->colour : scene.look.colour).by = ColourBy::Field;
    return path;
}

/// A path into the scene is good only until the trees change, which they may while a dialog is open or a file is read.
template <class... Arguments>
std::function<void(Arguments...)> unlessEdited(Workspace& work, std::function<void(Arguments...)> task) {
    return [&work, task = std::move(task), scene = work.session.draft](Arguments... arguments) {
        const Scene& now = work.session.draft;
        if (now.rules == scene.rules && now.look.colour == scene.look.colour)
            task(arguments...);
        else
            work.notify("The scene was changed in the meantime, so the file was not added.", true);
    };
}

void readMesh(Workspace& work, const fs::path& file, const std::function<void(const MeshBounds&)>& then) {
    work.run(fmt::format("Reading {}", file.filename().string()), "The mesh was not opened",
             [file, then](GpuWorker& worker, const Progress&) -> Task {
                 return [then, bounds = worker.assets().meshBounds(file)] { then(bounds); };
             });
}

void fitPicture(Workspace& work, const Node& image, glm::vec3 room, const NodeTask& then) {
    const auto& file = image.get<fs::path>("path");
    work.run(fmt::format("Reading {}", file.filename().string()), "The picture was not opened",
             [=](GpuWorker&, const Progress& progress) -> Task {
                 Node fitted = image;
                 coverFace(fitted, PictureFile(file, progress).size(), room);
                 return [then, fitted] { then(fitted); };
             });
}

/// Hands on the node with a file of the user's choice if it takes one, and at once if not.
void giveFile(Workspace& work, Node node, const KeyPath& slot, const NodeTask& done) {
    if (node.find("path") == nullptr)
        return done(node);
    const NodeTask finish = unlessEdited(work, done);
    Scene& scene = work.session.draft;
    const glm::vec3 room =
        isInCell(scene, slot) ? glm::vec3(1) : scene.rules.size / glm::length(glm::vec3(frameOf(scene, slot)[0]));
    const FileKind kind = node.type->arguments[node.find("path") - node.arguments.data()].info.file;
    chooseFile(work, kind, [=, &work](const fs::path& file) mutable {
        const bool isNew = std::exchange(node.get<fs::path>("path"), file).empty();
        if (kind == FileKind::Outline)
            return finish(node);
        if (kind == FileKind::Picture)
            return isNew ? fitPicture(work, node, room, finish) : finish(node);
        readMesh(work, file,
                 [node, room, finish](const MeshBounds& bounds) { finish(fittedMesh(node, bounds, room)); });
    });
}

void putWithFile(Workspace& work, const Node& node, const NodePath& path) {
    giveFile(work, node, path.slot, [&work, path](const Node& made) { *resolve(work.session.draft, path) = made; });
}

/// Each plain shape of the container, alone under the operators that move or bend it.
void collectLeaves(const Node& node, const NodePath& path, Nodes& leaves, std::vector<NodePath>& paths) {
    if (!isPresent(node))
        return;
    const std::optional<std::string_view> argument = childArgument(node, NodeKind::Shape);
    if (!argument) {
        leaves.push_back(node);
        paths.push_back(path);
        return;
    }
    const std::size_t first = leaves.size();
    Node bare = node;
    const Nodes children = std::exchange(bare.get<Nodes>(*argument), {});
    for (std::size_t index = 0; index < children.size(); ++index)
        collectLeaves(children[index], {path.key() / *argument, index}, leaves, paths);
    for (std::size_t index = first; index < leaves.size(); ++index) {
        Node wrapped = bare;
        wrapped.get<Nodes>(*argument) = {std::move(leaves[index])};
        leaves[index] = std::move(wrapped);
    }
}

/// The pin that became this sphere, or else the shape that was clicked.
std::optional<Selection> selectionAt(GpuWorker& worker, const Ray& ray, const std::optional<Pick>& sphere) {
    const Rules& rules = worker.scene().rules;
    for (std::size_t index = 0; sphere && index < rules.pinned.size(); ++index)
        if (!rules.pinned[index].hidden &&
            glm::distance(rules.pinned[index].position, sphere->centre) < gridOf(rules).voxel)
            return PinIndex{index};
    Nodes leaves;
    std::vector<NodePath> paths;
    if (const Node* container = rules.container.active())
        collectLeaves(*container, {containerSlot()}, leaves, paths);
    const auto point = sphere ? std::optional(sphere->point) : std::nullopt;
    const auto leaf =
        point && leaves.size() == 1 ? 0 : worker.shapePicker().pick(leaves, ray, point, rules, worker.assets());
    return leaf ? std::optional<Selection>(paths[*leaf]) : std::nullopt;
}

void select(Workspace& work, const std::optional<Pick>& sphere, const std::optional<Selection>& selection) {
    work.view.sphere = sphere;
    if (selection || placementOf(work.session.draft, work.session.selection))
        work.session.selection = nearestExisting(work.session.draft, selection.value_or(Section{}));
}

void placePin(Workspace& work, const Ray& ray, const std::optional<Pick>& sphere) {
    Rules& rules = work.session.draft.rules;
    const auto crossing = crossBlock(ray, rules.size);
    if (!crossing)
        return work.notify("Click inside the block to place a pin.", true);
    // Only the room of the sphere that was clicked is known to lie inside a container.
    const bool contained = rules.container.active() != nullptr;
    if (contained && !sphere)
        return work.notify("Click a sphere inside the container to place a pin there.", true);
    const glm::vec3 position = sphere ? sphere->centre : 0.5F * (crossing->first + crossing->second);
    try {
        work.session.selection = addPin(rules, position, contained ? sphere->radius : rules.radii().y);
        work.view.tool = Tool::Move;
    } catch (const Error& error) {
        work.notify(error.what(), true);
    }
}

void focusOn(Workspace& work, const std::optional<Pick>& sphere) {
    if (!sphere)
        return work.notify("Click a sphere to focus on it.", true);
    constexpr float visibleAperture = 0.3F;
    Camera& camera = work.session.draft.look.camera;
    camera.focus = sphere->depth;
    if (camera.aperture == 0)
        camera.aperture = visibleAperture;
    work.session.selection = Section{"camera"};
}

} // namespace

void add(Workspace& work, const NodeType& type, const std::variant<KeyPath, NodePath>& target) {
    const auto* beside = std::get_if<NodePath>(&target);
    const KeyPath slot = beside != nullptr ? beside->slot : std::get<KeyPath>(target);
    giveFile(work, makeNode(type, work.session.draft, slot), slot, [&work, target](const Node& node) {
        work.session.selection = show(work, addNode(work.session.draft, target, node));
    });
}

void addAtSelection(Workspace& work, const NodeType& type) {
    Scene& scene = work.session.draft;
    const Selection& selection = work.session.selection;
    if (const auto* slot = std::get_if<KeyPath>(&selection); slot && resolve(scene, *slot)->kind == type.kind)
        return add(work, type, *slot);
    if (const auto* path = std::get_if<NodePath>(&selection)) {
        const Node& node = *resolve(scene, *path);
        if (node.type->kind == type.kind)
            return add(work, type, *path);
        if (const auto argument = childArgument(node, type.kind))
            return add(work, type, path->key() / *argument);
    }
    add(work, type, keyOfLayer(layerOf(selection)) / (type.kind == NodeKind::Shape ? "container" : "radius.field"));
}

void replaceNode(Workspace& work, const NodePath& path, const NodeType& type) {
    const Node node = makeNode(type, work.session.draft, path.slot);
    if (node.find("path") == nullptr)
        return changeType(work.session.draft, path, type);
    putWithFile(work, node, path);
}

void setType(Workspace& work, const KeyPath& slot, const NodeType* type) {
    Nodes& nodes = *resolve(work.session.draft, slot)->nodes;
    if (type == nullptr)
        return nodes.clear();
    if (!nodes.empty())
        return replaceNode(work, {slot}, *type);
    giveFile(work, makeNode(*type, work.session.draft, slot), slot,
             [&work, slot](const Node& node) { show(work, insertNode(work.session.draft, {slot}, node)); });
}

void chooseFileOfNode(Workspace& work, const NodePath& path) {
    putWithFile(work, *resolve(work.session.draft, path), path);
}

void chooseFileOfRow(Workspace& work, const KeyPath& key, FileKind kind) {
    chooseFile(work, kind, [&work, key](const fs::path& file) {
        if (const auto path = slotAt<fs::path*>(work.session.draft, key))
            **path = file;
    });
}

void fillMesh(Workspace& work, const fs::path& file) {
    readMesh(work, file, [&work, file](const MeshBounds& bounds) {
        const Task fill = [&work, file, bounds] {
            Scene& scene = work.session.draft;
            scene.rules = rulesForMesh(scene.rules, file, bounds);
            const glm::vec2 size = work.view.options.size;
            frame(scene.look.camera, Box::centred(scene.rules.size), size.x / size.y);
            work.session.selection = Section{};
            work.notify(fmt::format("Filling {}. Press Render when you like what you see.", file.filename().string()));
        };
        const Rules& rules = work.session.draft.rules;
        const bool losesWork = !rules.pinned.empty() || !rules.pinnedFrom.empty() || !rules.mask.field.held.empty();
        if (!losesWork || (work.session.file().empty() && !work.session.modified()))
            return fill();
        work.prompts.push_back({fmt::format("Fill {}?", file.filename().string()),
                                "The block is fitted to the mesh, so this scene's pins and mask are removed. Undo "
                                "brings them back.",
                                {{"Fill", fill}, {"Cancel"}}});
    });
}

void fitContainer(Workspace& work) {
    work.run("Fitting", "The container was not fitted", [&work](GpuWorker& worker, const Progress& progress) -> Task {
        const Rules& rules = worker.scene().rules;
        return [&work, before = rules.container, fitted = worker.fitter().fitted(rules, progress)] {
            if (!fitted)
                work.notify("The container is empty or has no end, so it cannot be fitted.", true);
            else if (work.session.draft.rules.container == before)
                work.session.draft.rules.container.held = {*fitted};
        };
    });
}

void usePicture(Workspace& work, const fs::path& file) {
    Scene& scene = work.session.draft;
    const auto* path = std::get_if<NodePath>(&work.session.selection);
    if (Node* node = path != nullptr ? resolve(scene, *path) : nullptr;
        node && node->find("path") != nullptr && !isMesh(*node)) {
        node->get<fs::path>("path") = file;
        return;
    }
    const auto colourBy = [&scene, file] {
        scene.look.colour.by = ColourBy::Image;
        scene.look.colour.image.path = file;
    };
    if (scene.rules.place != Place::Flat) {
        colourBy();
        work.session.selection = Section{"colour"};
        return;
    }
    work.run(fmt::format("Reading {}", file.filename().string()), "The picture was not opened",
             [&scene, file, colourBy](GpuWorker&, const Progress& progress) -> Task {
                 return [&scene, file, colourBy, size = PictureFile(file, progress).size()] {
                     colourBy();
                     scene.look.colour.image = {file};
                     drawInCircles(scene, file, size);
                 };
             });
}

void useOutline(Workspace& work, const fs::path& file) {
    Scene& scene = work.session.draft;
    Node logo = makeNode(*findNodeType(NodeKind::Shape, "outline"), scene, containerSlot());
    logo.get<fs::path>("path") = file;
    work.session.selection = addNode(scene, containerSlot(), logo);
}

void useFont(Workspace& work, const fs::path& file) {
    const auto isText = [&] {
        const auto* path = std::get_if<NodePath>(&work.session.selection);
        return path != nullptr && resolve(work.session.draft, *path)->find("font") != nullptr;
    };
    if (!isText())
        add(work, *findNodeType(NodeKind::Shape, "text"), containerSlot());
    resolve(work.session.draft, std::get<NodePath>(work.session.selection))->get<fs::path>("font") = file;
}

void pasteSizes(Workspace& work, std::size_t layer, std::string_view text) try {
    SizeTable table = parseSizeTable(text);
    Population& population = work.session.draft.rules.population(layer);
    population.sizes = std::move(table.sizes);
    population.sharesOf = table.sharesOf;
    work.notify(fmt::format("Pasted {} sizes.", population.sizes.size()));
} catch (const Error& error) {
    work.notify(fmt::format("The sizes were not pasted: {}.", error.what()), true);
}

void usePiece(Workspace& work, std::size_t layer, const PieceRule& piece) {
    Scene& scene = work.session.draft;
    if (layer >= scene.rules.layerCount())
        return;
    const RadiusRule& radius = scene.rules.population(layer).radius;
    const float before = radius.min;
    work.session.selection = addPiece(scene, layer, piece);
    if (radius.min != before)
        work.notify(fmt::format("The radii are now {} to {}, so that each piece shows.", radius.min, radius.max));
}

void useEnvironment(Workspace& work, const fs::path& file) {
    work.session.draft.look.light.environment.path = file;
    work.session.selection = Section{"light"};
}

void usePinList(Workspace& work, const fs::path& file) {
    work.session.draft.rules.pinnedFrom = file;
    work.session.selection = Section{std::string(Section::pins)};
}

void clickViewport(Workspace& work, glm::vec2 place) {
    const auto look = [&work, place, view = work.currentView(), tool = work.view.tool,
                       options = work.view.options](GpuWorker& worker, const Progress&) -> Task {
        const std::optional<Pick> sphere = pick(worker.stage(), view, place, options.shown, walkOf(options.mode));
        if (tool == Tool::Pin)
            return [&work, sphere, ray = view.ray(place)] { placePin(work, ray, sphere); };
        if (tool == Tool::Focus)
            return [&work, sphere] { focusOn(work, sphere); };
        return [&work, sphere, selection = selectionAt(worker, view.ray(place), sphere)] {
            select(work, sphere, selection);
        };
    };
    if (work.report->problem.empty() && !work.engine.hasJobs())
        work.run({}, "Nothing could be picked", look);
}

void pinPickedSphere(Workspace& work) {
    std::vector<Pin>& pins = work.session.draft.rules.pinned;
    pins.push_back({work.view.sphere->centre, work.view.sphere->radius, {}, false, work.view.sphere->sphere.seed});
    work.session.selection = PinIndex{pins.size() - 1};
    work.view.sphere.reset();
}

void frameOneTile(Workspace& work) {
    Scene& scene = work.session.draft;
    frameTile(scene.look.camera, scene.rules.size, scene.rules.wrap);
    if (const glm::vec2 tile = tileInView(work.currentView(), scene.rules.size); tile.x > 0 && tile.y > 0) {
        scene.look.render.width = tilePictureSize(tile).x;
        scene.look.render.height = tilePictureSize(tile).y;
    }
}

void frameSelection(Workspace& work) {
    const auto around = [](glm::vec3 centre, float radius) { return Box{centre - 3 * radius, centre + 3 * radius}; };
    Box box = work.report->bounds;
    if (work.view.sphere) {
        box = around(work.view.sphere->centre, work.view.sphere->radius);
    } else if (const auto* chosen = std::get_if<PinIndex>(&work.session.selection)) {
        const Pin& pin = work.session.draft.rules.pinned[chosen->index];
        box = around(pin.position, pin.radius);
    }
    Camera camera = work.session.draft.look.camera;
    const glm::vec2 size = work.view.options.size;
    frame(camera, box, size.x / size.y);
    work.session.moveView(camera);
}

} // namespace orbfill::editor
