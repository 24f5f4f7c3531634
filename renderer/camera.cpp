#include "renderer/camera.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <glm/vector_relational.hpp>

namespace orbfill {
namespace {

/// Columns: right, up, and towards the eye.
glm::mat3 axesOf(const Camera& camera) {
    const glm::vec3 back = directionOf(camera.yaw, camera.pitch);
    const glm::vec3 right = directionOf(camera.yaw + 90, 0);
    return {right, glm::cross(back, right), back};
}

glm::vec2 slopeOf(const Camera& camera, float aspectRatio) {
    return std::tan(glm::radians(camera.fieldOfView / 2)) * glm::vec2(aspectRatio, 1);
}

/// From the picture's centre to a place, one unit in front of the eye.
glm::vec3 sideways(const View& view, glm::vec2 place) {
    const glm::vec2 offset = (2.0F * place - 1.0F) * view.slope;
    return offset.x * view.right - offset.y * view.up;
}

glm::bvec3 tiledAxes(const Camera& camera, glm::bvec3 wrap) {
    const glm::mat3 axes = axesOf(camera);
    const auto isAxis = [](glm::vec3 direction) {
        return glm::dot(glm::vec3(glm::greaterThan(glm::abs(direction), glm::vec3(1e-5F))), glm::vec3(1)) == 1;
    };
    const bool straightOn = camera.projection == Projection::Orthographic && isAxis(axes[0]) && isAxis(axes[2]);
    return straightOn ? wrap && glm::lessThan(glm::abs(axes[2]), glm::vec3(0.5F)) : glm::bvec3(false);
}

/// A side that repeats is spanned by whole tiles, the height before the width; one that does not is seen whole.
float tilingDistance(const View& view, glm::vec3 blockSize) {
    const glm::vec2 tile = tileInView(view, blockSize);
    const glm::vec2 side(glm::dot(glm::abs(view.right), blockSize), glm::dot(glm::abs(view.up), blockSize));
    const glm::vec2 distances = 0.5F * side / view.slope;
    const int spanned = tile.y > 0 ? 1 : 0;
    const float tiles = tile[1 - spanned] > 0 ? 1 : std::ceil(distances[1 - spanned] / distances[spanned] - 0.01F);
    return std::max(tiles, 1.0F) * distances[spanned];
}

} // namespace

glm::vec3 directionOf(float azimuth, float elevation) {
    const double around = glm::radians(double{azimuth});
    const double above = glm::radians(double{elevation});
    return glm::dvec3(std::sin(around) * std::cos(above), std::sin(above), std::cos(around) * std::cos(above));
}

float framingDistance(const Camera& camera, const Box& box, float aspectRatio) {
    constexpr float filled = 0.92F;
    const glm::mat3 axes = axesOf(camera);
    const glm::vec2 slope = filled * slopeOf(camera, aspectRatio);
    float distance = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::vec3 point = glm::mix(box.low, box.high, glm::bvec3(corner & 1, corner & 2, corner & 4));
        const glm::vec3 seen = (point - camera.target) * axes;
        const float nearer = camera.projection == Projection::Perspective ? seen.z : 0;
        distance = std::max({distance, std::abs(seen.x) / slope.x + nearer, std::abs(seen.y) / slope.y + nearer});
    }
    return distance;
}

View::View(const Camera& camera, glm::vec3 blockSize, float aspectRatio, glm::bvec3 wrap)
    : slope(slopeOf(camera, aspectRatio)),
      distance(camera.distance.value_or(framingDistance(camera, Box::centred(blockSize), aspectRatio))),
      orthographic(camera.projection == Projection::Orthographic), aperture(camera.aperture),
      tiled(tiledAxes(camera, wrap)) {
    const glm::mat3 axes = axesOf(camera);
    right = axes[0];
    up = axes[1];
    forward = -axes[2];
    if (glm::any(tiled) && !camera.distance)
        distance = tilingDistance(*this, blockSize);
    focus = camera.focus.value_or(distance);
    eye = camera.target - distance * forward;
    reach = glm::length(eye) + glm::length(blockSize);
}

Ray View::ray(glm::vec2 place) const {
    if (orthographic)
        return {eye + distance * sideways(*this, place) - reach * forward, forward};
    return {eye, glm::normalize(forward + sideways(*this, place))};
}

std::optional<glm::vec2> View::project(glm::vec3 point) const {
    const float height = heightAt(point);
    if (height <= 0)
        return std::nullopt;
    const glm::vec3 offset = point - eye;
    return 0.5F + glm::vec2(glm::dot(offset, right) * slope.y / slope.x, -glm::dot(offset, up)) / height;
}

float View::heightAt(glm::vec3 point) const {
    return 2 * slope.y * (orthographic ? distance : glm::dot(point - eye, forward));
}

void orbit(Camera& camera, const View& view, glm::vec2 drag) {
    constexpr float degreesPerHeight = 220;
    camera.distance = view.distance;
    camera.yaw = std::remainder(camera.yaw - drag.x * degreesPerHeight * view.slope.x / view.slope.y, 360.0F);
    camera.pitch = std::clamp(camera.pitch + drag.y * degreesPerHeight, -90.0F, 90.0F);
}

void pan(Camera& camera, const View& view, glm::vec2 drag) {
    camera.distance = view.distance;
    camera.target -= view.distance * sideways(view, 0.5F + drag);
}

void zoom(Camera& camera, const View& view, glm::vec2 place, float factor) {
    // Nearer or farther than this, floats could no longer tell the eye from the target or one pixel from the next.
    const float block = view.reach - glm::length(view.eye);
    const float distance = std::clamp(view.distance * factor, block * 1e-4F, block * 1e3F);
    camera.target += (view.distance - distance) * sideways(view, place);
    camera.distance = distance;
    if (camera.focus)
        camera.focus = std::max(*camera.focus + distance - view.distance, distance / 100);
}

void frame(Camera& camera, const Box& box, float aspectRatio) {
    camera.target = 0.5F * (box.low + box.high);
    const float distance = framingDistance(camera, box, aspectRatio);
    camera.distance = distance > 0 ? std::optional(distance) : std::nullopt;
    camera.focus.reset();
}

glm::vec2 tileInView(const View& view, glm::vec3 blockSize) {
    const glm::vec3 tile = blockSize * glm::vec3(view.tiled);
    return {glm::dot(glm::round(glm::abs(view.right)), tile), glm::dot(glm::round(glm::abs(view.up)), tile)};
}

glm::uvec2 tilePictureSize(glm::vec2 tile) {
    return glm::max(glm::round(tile * (2048 / std::max(tile.x, tile.y))), 1.0F);
}

void frameTile(Camera& camera, glm::vec3 blockSize, glm::bvec3 wrap) {
    const auto merit = [&](int across, int along) {
        return std::pair(int{wrap[across]} + int{wrap[along]}, blockSize[across] * blockSize[along]);
    };
    const auto best = std::max({merit(0, 1), merit(0, 2), merit(1, 2)});
    lookFrom(camera, best == merit(0, 1) ? Side::Front : best == merit(0, 2) ? Side::Top : Side::Right);
    camera.projection = Projection::Orthographic;
    camera.target = {};
    camera.distance.reset();
    camera.focus.reset();
}

void lookFrom(Camera& camera, Side side) {
    constexpr glm::vec2 angles[] = {{0, 0}, {180, 0}, {90, 0}, {-90, 0}, {0, 90}, {0, -90}};
    camera.yaw = angles[static_cast<int>(side)].x;
    camera.pitch = angles[static_cast<int>(side)].y;
}

} // namespace orbfill
