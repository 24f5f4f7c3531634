#include "app/editor/model/session.hpp"

#include "app/editor/model/track_edits.hpp"
#include "packing/base/error.hpp"
#include "packing/scene/scene_json.hpp"

namespace orbfill::editor {
namespace {

/// Dragging one end of the radius range past the other pushes that one along.
void keepRadiiOrdered(const RadiusRule& before, RadiusRule& radius) {
    if (radius.min <= radius.max)
        return;
    if (radius.min != before.min)
        radius.max = radius.min;
    else
        radius.min = radius.max;
}

} // namespace

Session::Session(Document document, std::string name)
    : draft(std::move(document.scene)), scene_(std::make_shared<const Scene>(draft)), posed_(draft), history_(draft),
      saved_(draft), name_(document.file.empty() ? std::move(name) : document.file.stem().string()),
      sources_(std::move(document.sources)), file_(document.cache.packing ? "" : document.file),
      savedText_(std::move(document.text)), overrides_(std::move(document.overrides)),
      cache_(std::move(document.cache)) {}

void Session::accept(const Check& check) {
    for (std::size_t layer = 0; layer < std::min(posed_.rules.layerCount(), draft.rules.layerCount()); ++layer)
        keepRadiiOrdered(posed_.rules.population(layer).radius, draft.rules.population(layer).radius);
    Scene next = draft;
    if (!next.isAnimated)
        next.animation = {};
    if (!next.animation.keys.empty()) {
        keyEdits(posed_, next, frame_);
        check(sceneAt(*scene_, 1), sceneAt(next, frame_));
        pose(next, 1);
    }
    check(*scene_, next);
    scene_ = std::make_shared<const Scene>(std::move(next));
}

void Session::poseDraft() {
    frame_ = wantedFrame_ = std::clamp(wantedFrame_, 1U, scene_->isAnimated ? scene_->animation.frames : 1);
    draft = *scene_;
    pose(draft, frame_);
    posed_ = draft;
}

std::optional<Message> Session::settle(bool gestureLasts, const Check& check) {
    std::optional<Message> refusal;
    const bool wasEdited = draft != posed_;
    try {
        if (wasEdited)
            accept(check);
    } catch (const Error& error) {
        refusal = error.message();
    }
    if (wasEdited || wantedFrame_ != frame_)
        poseDraft();
    if (!gestureLasts)
        history_.record(*scene_);
    selection = nearestExisting(draft, selection);
    return refusal;
}

void Session::moveView(const Camera& camera) {
    // What is keyed of the camera is edited, like any other value.
    Scene moved{.look = {.camera = camera}, .animation = draft.animation};
    pose(moved, 1);
    // Looking around a preset is not work to be saved; framing a scene of one's own is.
    if (saved_ && file_.empty())
        followView(saved_->look.camera, scene_->look.camera, moved.look.camera);
    history_.moveView(moved.look.camera);
    draft.look.camera = camera;
}

void Session::undo() {
    history_.undo();
    restore();
}

void Session::redo() {
    history_.redo();
    restore();
}

void Session::restore() {
    scene_ = std::make_shared<const Scene>(history_.current());
    poseDraft();
    selection = nearestExisting(draft, selection);
}

void Session::markSaved(const Scene& scene, const std::filesystem::path& file, std::string text) {
    saved_ = scene;
    fileIsGone = false;
    file_ = file;
    name_ = file.stem().string();
    savedText_ = std::move(text);
    overrides_.clear();
}

bool Session::reload(const std::string& text, Unsaved unsaved, const Check& check) {
    const Scene onDisk = parseSceneFile(file_, text, overrides_);
    Scene next = onDisk;
    if (unsaved == Unsaved::Keep) {
        if (!saved_)
            return false;
        // Having looked around is no reason to stop following a text editor, if that has left the camera alone.
        Scene unedited = *saved_;
        if (onDisk.look.camera == saved_->look.camera)
            next.look.camera = unedited.look.camera = scene_->look.camera;
        if (unedited != *scene_ || draft != posed_)
            return false;
    }
    check(*scene_, next);
    history_.record(*scene_);
    history_.record(next);
    restore();
    saved_ = onDisk;
    savedText_ = text;
    return true;
}

} // namespace orbfill::editor
