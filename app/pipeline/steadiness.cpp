#include "app/pipeline/steadiness.hpp"

#include "packing/scene/keyframes.hpp"
#include "renderer/picking.hpp"

namespace orbfill {

Steadiness::Steadiness(const Scene& scene, const Stage& first, float aspectRatio)
    : ground_(first.bounds().low.y), aspectRatio_(aspectRatio) {
    for (const auto& [key, track] : motionOf(scene).keys)
        for (const std::string& step : key.steps()) {
            if (step == "radius" || step == "sizes" || step == "gap")
                break; // these leave the spheres the same room to fill
            mayReachBottom_ = mayReachBottom_ || step == "container" || step == "mask" || step == "size" ||
                              step == "count" || step == "fill" || step == "darts";
        }
    Camera camera = scene.look.camera;
    camera.aperture = 1;
    camera.focus.reset();
    if (scene.look.camera.aperture > 0 || scene.animation.keys.contains(KeyPath("camera.aperture"))) {
        const View view = focusedView(first, camera, aspectRatio);
        focusBeyondTarget_ = view.focus - view.distance;
    }
}

Scene Steadiness::steadied(Scene frame) const {
    Look& look = frame.look;
    if (!look.backdrop.height && ground_)
        look.backdrop.height = mayReachBottom_ ? std::min(*ground_, -frame.rules.size.y / 2) : *ground_;
    if (look.camera.aperture > 0 && !look.camera.focus) {
        const float distance = View(look.camera, frame.rules.size, aspectRatio_).distance;
        look.camera.focus = std::max(distance + focusBeyondTarget_, 0.01F * distance);
    }
    return frame;
}

} // namespace orbfill
