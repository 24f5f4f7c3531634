#include "packing/scene/keyframes.hpp"

#include "packing/base/overloaded.hpp"
#include "packing/scene/layers.hpp"
#include "packing/scene/parameter_walk.hpp"
#include "packing/scene/scene_checks.hpp"
#include "packing/scene/scene_reader.hpp"

#include <glm/common.hpp>

#include <charconv>
#include <set>

namespace orbfill {
namespace {

using StepsBelow = std::span<const std::string>;
using MaybeKeyable = std::optional<Keyable>;

KeyPath keyOfTrack(const KeyPath& keyed) {
    return KeyPath("animation.keys") / keyed.text();
}

template <class Number>
Number numberFrom(double value) {
    return static_cast<Number>(std::is_integral_v<Number> ? std::round(value) : value);
}

/// A float as its shortest decimal, which is what a file would hold.
template <class Number>
double asTyped(Number number) {
    if constexpr (std::is_same_v<Number, float>)
        return shortestJson(number).template get<double>();
    return number;
}

template <class Number>
Keyable keyableNumber(Number& number, const KeyPath& key, const Range& range) {
    return {key, KeyedAs::Number, range, glm::dvec3(asTyped(number), 0, 0),
            [&number](glm::dvec3 value) { number = numberFrom<Number>(value.x); }};
}

template <class Number>
Keyable keyableNumber(std::optional<Number>& number, const KeyPath& key, const Range& range) {
    return {key, KeyedAs::Number, range, number ? std::optional(glm::dvec3(asTyped(*number), 0, 0)) : std::nullopt,
            [&number](glm::dvec3 value) { number = numberFrom<Number>(value.x); }};
}

std::optional<std::size_t> partNamed(const std::string& step, std::size_t parts) {
    std::size_t index = step.size() == 1 ? std::string_view("xyz").find(step) : std::string::npos;
    const char* end = step.data() + step.size();
    const bool isNamed = index != std::string::npos || std::from_chars(step.data(), end, index).ptr == end;
    return isNamed && index < parts ? std::optional(index) : std::nullopt;
}

template <class Vector>
MaybeKeyable keyableComponent(Vector& vector, const KeyPath& key, const Range& range, StepsBelow steps) {
    const auto axis = steps.size() == 1 ? partNamed(steps[0], Vector::length()) : std::nullopt;
    if (!axis)
        return std::nullopt;
    return keyableNumber(vector[static_cast<int>(*axis)], key / std::string_view("xyz").substr(*axis, 1), range);
}

template <class Vector>
MaybeKeyable keyableVector(Vector& vector, KeyedAs kind, const KeyPath& key, const Range& range, StepsBelow steps) {
    if (!steps.empty())
        return keyableComponent(vector, key, range, steps);
    const glm::dvec3 now = kind == KeyedAs::Colour
                               ? glm::dvec3(vector)
                               : glm::dvec3(asTyped(vector.x), asTyped(vector.y), asTyped(vector.z));
    return Keyable{key, kind, range, now, [&vector](glm::dvec3 value) { vector = value; }};
}

MaybeKeyable keyableStop(Palette& palette, const KeyPath& key, StepsBelow steps) {
    const auto index = steps.empty() ? std::nullopt : partNamed(steps[0], palette.stops.size());
    if (!index)
        return std::nullopt;
    Palette::Stop& stop = palette.stops[*index];
    if (steps.size() == 2 && steps[1] == "at")
        return keyableNumber(stop.at, key[*index] / "at", zeroToOne);
    if (steps.size() > 1 && steps[1] != "colour")
        return std::nullopt;
    return keyableVector(stop.colour.srgb, KeyedAs::Colour, key[*index] / "colour", zeroToOne,
                         steps.subspan(std::min<std::size_t>(steps.size(), 2)));
}

MaybeKeyable keyableIn(const FoundParameter& found, StepsBelow steps) {
    const KeyPath& key = found.key;
    const Range& range = found.info.range;
    const auto number = [&](auto& value) {
        return steps.empty() ? MaybeKeyable(keyableNumber(value, key, range)) : std::nullopt;
    };
    return std::visit<MaybeKeyable>(
        Overloaded{
            [&](std::floating_point auto* value) { return number(*value); },
            [&](std::uint32_t* value) { return number(*value); },
            [&]<class T>(std::optional<T>* value) { return number(*value); },
            [&](DartBudget* darts) { return number(darts->count); },
            [&]<std::floating_point T>(glm::vec<3, T>* value) {
                return keyableVector(*value, KeyedAs::Vector, key, range, steps);
            },
            [&](Colour* value) { return keyableVector(value->srgb, KeyedAs::Colour, key, zeroToOne, steps); },
            [&](Palette* palette) { return keyableStop(*palette, key, steps); },
            [&](Curve* curve) {
                const auto index = steps.empty() ? std::nullopt : partNamed(steps[0], curve->points.size());
                return index ? keyableComponent(curve->points[*index], key[*index], zeroToOne, steps.subspan(1))
                             : std::nullopt;
            },
            [](const auto& /*somethingElse*/) { return std::nullopt; },
        },
        found.slot);
}

double eased(double share, Easing easing) {
    switch (easing) {
    case Easing::Smooth:
        return share * share * (3 - 2 * share);
    case Easing::In:
        return share * share;
    case Easing::Out:
        return share * (2 - share);
    case Easing::Hold:
        return 0;
    default:
        return share;
    }
}

/// Throws the Error that `--set` would for a misspelt key, or else one that says what can be keyed.
[[noreturn]] void refuseKey(Scene& scene, const KeyPath& path) {
    const std::vector<std::string> steps = path.steps();
    const std::optional<FoundParameter> found = nearestParameter(scene, path);
    const std::size_t known = found ? found->key.steps().size() : 0;
    const auto* tree = found ? std::get_if<NodeSlot>(&found->slot) : nullptr;
    const bool holdsOne = found && (std::holds_alternative<Group>(found->slot) || (tree != nullptr && !tree->many));
    try {
        if (holdsOne && objectsIn(found->slot) == 0)
            throw Error("the scene has no {}", found->key);
        if (known < steps.size() && steps[known] != "type" && (!found || holdsOne))
            findParameter(found ? membersOf(found->slot, 0) : parametersOf(scene), steps[known],
                          found ? found->key : KeyPath());
    } catch (const Error& error) {
        throw Error("{}: {}", KeyPath("animation.keys"), error.what());
    }
    throw Error("{}: this names no number, vector or colour of the scene that can be keyed", keyOfTrack(path));
}

void checkKeyframes(const Scene& scene) {
    if (scene.animation.keys.empty())
        return;
    Scene bound = scene;
    for (const auto& [key, track] : scene.animation.keys) {
        const MaybeKeyable keyable = keyableAt(bound, key);
        if (!keyable)
            refuseKey(bound, key);
        for (std::size_t index = 0; const Keyframe& keyframe : track.keyframes) {
            const KeyPath place = keyOfTrack(key)[index++];
            checkNumber(keyframe.frame, {1, maxFrames + 1}, place / "frame");
            for (int axis = 0; axis < (track.kind == KeyedAs::Number ? 1 : 3); ++axis)
                checkNumber(static_cast<float>(keyframe.value[axis]), keyable->range, place / "value");
        }
    }
}

} // namespace

bool mayBeKeyed(const KeyPath& key) {
    return !KeyPath("animation").holds(key) && key != KeyPath("render.width") && key != KeyPath("render.height");
}

std::optional<Keyable> keyableAt(Scene& scene, const KeyPath& path) {
    const std::optional<FoundParameter> found = nearestParameter(scene, path);
    if (!found || !mayBeKeyed(found->key))
        return std::nullopt;
    const std::vector<std::string> steps = path.steps();
    return keyableIn(*found, std::span(steps).subspan(found->key.steps().size()));
}

glm::dvec3 valueAt(const Track& track, std::uint32_t frame, const Animation& animation) {
    const std::vector<Keyframe>& keyframes = track.keyframes;
    const auto next = std::ranges::upper_bound(keyframes, frame, {}, &Keyframe::frame);
    const bool isBefore = next == keyframes.begin();
    const bool isAfter = next == keyframes.end();
    const Keyframe& from = isBefore ? keyframes.back() : *std::prev(next);
    const Keyframe& to = isAfter ? keyframes.front() : *next;
    const double lap = animation.loop ? animation.frames : 0;
    const double start = from.frame - (isBefore ? lap : 0);
    const double end = to.frame + (isAfter ? lap : 0);
    if (end <= start)
        return (isBefore ? to : from).value;
    return from.value + (to.value - from.value) * eased((frame - start) / (end - start), from.easing);
}

void pose(Scene& scene, std::uint32_t frame) {
    for (const auto& [key, track] : scene.animation.keys)
        if (const MaybeKeyable keyable = keyableAt(scene, key))
            keyable->set(valueAt(track, frame, scene.animation));
}

Scene sceneAt(const Scene& scene, std::uint32_t frame) {
    Scene still = scene;
    pose(still, frame);
    still.isAnimated = false;
    still.animation = {};
    try {
        if (!scene.animation.keys.empty())
            validate(still);
    } catch (const Error& error) {
        throw Error("at frame {}, {}", frame, error.message());
    }
    return still;
}

Animation motionOf(const Scene& scene) {
    Animation motion = scene.animation;
    std::erase_if(motion.keys, [&](const auto& entry) {
        const std::vector<Keyframe>& keyframes = entry.second.keyframes;
        const auto change = std::ranges::adjacent_find(keyframes, std::not_equal_to(), &Keyframe::value);
        if (change == keyframes.end())
            return true;
        std::array<Scene, 2> states{Scene{.rules = scene.rules}, Scene{.rules = scene.rules}};
        for (int state = 0; state < 2; ++state)
            if (const MaybeKeyable keyable = keyableAt(states[state], entry.first))
                keyable->set(change[state].value);
        return effectOfChange(states[0].rules, states[1].rules) < Effect::Repack;
    });
    return motion;
}

void bindTracks(Scene& scene) {
    Tracks bound;
    for (auto [path, track] : scene.animation.keys) {
        const MaybeKeyable keyable = keyableAt(scene, path);
        if (!keyable)
            refuseKey(scene, path);
        if (track.kind != keyable->kind && (track.kind != KeyedAs::Vector || keyable->kind != KeyedAs::Colour))
            throw Error("{}: each value must be {}", keyOfTrack(path),
                        keyable->kind == KeyedAs::Number   ? "a number"
                        : keyable->kind == KeyedAs::Vector ? "[x, y, z]"
                                                           : R"(a colour, "#rrggbb" or [r, g, b])");
        track.kind = keyable->kind;
        for (Keyframe& keyframe : track.keyframes) // as a colour is saved
            keyframe.value = track.kind == KeyedAs::Colour ? glm::dvec3(glm::vec3(keyframe.value)) : keyframe.value;
        if (!bound.emplace(keyable->key, std::move(track)).second)
            throw Error("{}: this is keyed twice, in two spellings", keyOfTrack(path));
    }
    scene.animation.keys = std::move(bound);
    checkKeyframes(scene);
    pose(scene, 1);
}

void checkTracks(const Scene& scene) {
    if (scene.animation.keys.empty())
        return;
    checkKeyframes(scene);
    // Values that are at odds anywhere mostly are at a keyframe. Other frames are checked as they are made.
    constexpr std::size_t mostChecked = 64;
    std::set<std::uint32_t> frames;
    for (const auto& [key, track] : scene.animation.keys)
        for (const Keyframe& keyframe : track.keyframes)
            if (const std::uint32_t frame = std::min(keyframe.frame, scene.animation.frames);
                frames.size() < mostChecked && frames.insert(frame).second)
                sceneAt(scene, frame);
    for (std::size_t layer = 0; layer < scene.rules.layerCount(); ++layer)
        if (const Population& each = scene.rules.population(layer); !each.hidden && !each.pieces.empty())
            if (const Tracks moving = motionOf(scene).keys; !moving.empty())
                throw Error("{}: only spheres can flow, so with {} no rule can be keyed; the camera, light, colours "
                            "and materials can, and pieces can grow or settle in a sequence",
                            moving.begin()->first, keyOfLayer(layer) / "pieces");
}

} // namespace orbfill
