#include "app/editor/model/session.hpp"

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
    : draft(std::move(document.scene)), scene_(std::make_shared<const Scene>(draft)), history_(draft), saved_(draft),
      name_(document.file.empty() ? std::move(name) : document.file.stem().string()),
      sources_(std::move(document.sources)), file_(document.cache.packing ? "" : document.file),
      savedText_(std::move(document.text)), overrides_(std::move(document.overrides)),
      cache_(std::move(document.cache)) {}

std::optional<Message> Session::settle(bool gestureLasts, const Check& check) {
    std::optional<Message> refusal;
    if (draft != *scene_) {
        for (std::size_t layer = 0; layer < std::min(scene_->rules.layerCount(), draft.rules.layerCount()); ++layer)
            keepRadiiOrdered(scene_->rules.population(layer).radius, draft.rules.population(layer).radius);
        try {
            check(*scene_, draft);
            scene_ = std::make_shared<const Scene>(draft);
        } catch (const Error& error) {
            refusal = error.message();
            draft = *scene_;
        }
    }
    if (!gestureLasts)
        history_.record(draft);
    selection = nearestExisting(draft, selection);
    return refusal;
}

void Session::moveView(const Camera& camera) {
    // Looking around a preset is not work to be saved; framing a scene of one's own is.
    if (saved_ && file_.empty())
        followView(saved_->look.camera, draft.look.camera, camera);
    history_.moveView(camera);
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
    draft = history_.current();
    scene_ = std::make_shared<const Scene>(draft);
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
            next.look.camera = unedited.look.camera = draft.look.camera;
        if (unedited != draft)
            return false;
    }
    check(*scene_, next);
    history_.record(draft);
    history_.record(next);
    restore();
    saved_ = onDisk;
    savedText_ = text;
    return true;
}

} // namespace orbfill::editor
