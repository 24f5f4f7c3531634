#include "app/editor/model/history.hpp"

#include "packing/scene/keyframes.hpp"

namespace orbfill::editor {

void followView(Camera& camera, const Camera& before, const Camera& after) {
    camera.target = after.target;
    camera.yaw = after.yaw;
    camera.pitch = after.pitch;
    camera.distance = after.distance;
    if (camera.focus == before.focus) // zooming carries the focus along
        camera.focus = after.focus;
}

void History::record(const Scene& scene) {
    if (scene == current())
        return;
    scenes_.resize(at_ + 1);
    scenes_.push_back(scene);
    if (scenes_.size() > maxSteps + 1)
        scenes_.pop_front();
    at_ = scenes_.size() - 1;
}

void History::moveView(const Camera& camera) {
    const Camera before = current().look.camera;
    for (Scene& scene : scenes_) {
        followView(scene.look.camera, before, camera);
        pose(scene, 1); // what is keyed stays as its keys have it
    }
}

} // namespace orbfill::editor
