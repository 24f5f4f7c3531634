#include "app/editor/model/track_edits.hpp"

#include "app/editor/model/selection.hpp"
#include "packing/scene/layers.hpp"

namespace orbfill::editor {
namespace {

constexpr std::string_view takenKey = "it";

auto keyframeAt(auto& track, std::uint32_t frame) {
    return std::ranges::find(track.keyframes, frame, &Keyframe::frame);
}

void setKeyframe(Track& track, Keyframe keyframe) {
    const auto place = std::ranges::lower_bound(track.keyframes, keyframe.frame, {}, &Keyframe::frame);
    if (place != track.keyframes.end() && place->frame == keyframe.frame)
        place->value = keyframe.value;
    else
        track.keyframes.insert(place, keyframe);
}

/// A new keyframe eases as the one before it does.
void keyValue(Track& track, std::uint32_t frame, glm::dvec3 value) {
    const auto next = std::ranges::lower_bound(track.keyframes, frame, {}, &Keyframe::frame);
    setKeyframe(track, {frame, value, next != track.keyframes.begin() ? std::prev(next)->easing : Easing::Smooth});
}

void renumber(Scene& scene, const KeyPath& list, std::size_t from, int by) {
    Tracks renumbered;
    for (auto& [key, track] : scene.animation.keys) {
        const std::size_t index = list.holds(key) ? std::stoul(key.steps()[list.steps().size()]) : 0;
        renumbered.emplace(list.holds(key) && index >= from ? key.moved(list[index], list[index + by]) : key,
                           std::move(track));
    }
    scene.animation.keys = std::move(renumbered);
}

} // namespace

std::vector<KeyPath> keysOfRow(Scene& scene, const KeyPath& row) {
    std::vector<KeyPath> keys;
    for (const auto& [key, track] : scene.animation.keys)
        if (row.holds(key))
            keys.push_back(key);
    if (!keys.empty())
        return keys;
    const auto add = [&](const KeyPath& key) {
        const std::optional<Keyable> keyable = keyableAt(scene, key);
        if (keyable && keyable->value)
            keys.push_back(keyable->key);
        return keyable.has_value();
    };
    if (add(row))
        return keys;
    for (const std::string_view part : {"radius", "min", "max", "share"})
        add(row / part);
    for (std::size_t index = 0; add(row[index] / "colour") || (add(row[index] / "x") && add(row[index] / "y"));)
        ++index;
    return keys;
}

KeyState keyStateOf(const Scene& scene, const KeyPath& row, std::uint32_t frame) {
    KeyState state = KeyState::None;
    for (const auto& [key, track] : scene.animation.keys)
        if (row.holds(key))
            state = std::max(state,
                             keyframeAt(track, frame) != track.keyframes.end() ? KeyState::Here : KeyState::Elsewhere);
    return state;
}

void toggleKey(Scene& scene, const KeyPath& row, std::uint32_t frame) {
    const bool removes = keyStateOf(scene, row, frame) == KeyState::Here;
    for (const KeyPath& key : keysOfRow(scene, row)) {
        if (removes) {
            removeKeyframe(scene, key, frame);
        } else if (const std::optional<Keyable> keyable = keyableAt(scene, key); keyable && keyable->value) {
            scene.isAnimated = true;
            keyValue(scene.animation.keys.try_emplace(key, Track{keyable->kind}).first->second, frame, *keyable->value);
        }
    }
}

void keyEdits(Scene before, Scene& scene, std::uint32_t frame) {
    const bool valuesWereEdited = before.animation == scene.animation;
    Tracks& tracks = scene.animation.keys;
    for (auto entry = tracks.begin(); entry != tracks.end();) {
        const std::optional<Keyable> now = keyableAt(scene, entry->first);
        const bool stays = now && now->value && now->kind == entry->second.kind;
        if (stays && valuesWereEdited)
            if (const std::optional<Keyable> old = keyableAt(before, entry->first); old && old->value != now->value)
                keyValue(entry->second, frame, *now->value);
        entry = stays ? std::next(entry) : tracks.erase(entry);
    }
}

bool moveKeyframe(Track& track, std::uint32_t from, std::uint32_t to) {
    const auto moved = keyframeAt(track, from);
    if (moved == track.keyframes.end() || keyframeAt(track, to) != track.keyframes.end())
        return false;
    const Keyframe keyframe{to, moved->value, moved->easing};
    track.keyframes.erase(moved);
    setKeyframe(track, keyframe);
    return true;
}

void removeKeyframe(Scene& scene, const KeyPath& key, std::uint32_t frame) {
    std::vector<Keyframe>& keyframes = scene.animation.keys.at(key).keyframes;
    std::erase_if(keyframes, [frame](const Keyframe& keyframe) { return keyframe.frame == frame; });
    if (keyframes.empty())
        scene.animation.keys.erase(key);
}

std::string labelOfTrack(Scene& scene, const KeyPath& key) {
    const std::optional<FoundParameter> row = nearestParameter(scene, key);
    if (!row)
        return key.text();
    std::string label(row->info.label);
    const std::vector<std::string> steps = key.steps();
    for (const std::string& step : std::span(steps).subspan(row->key.steps().size()))
        label += std::isdigit(step.front()) != 0 ? fmt::format(" {}", std::stoul(step) + 1)
                 : step == "colour"              ? ""
                                                 : " " + step;
    const KeyPath ownerKey = row->key.parent();
    const std::optional<FoundParameter> owner = ownerKey.empty() ? std::nullopt : nearestParameter(scene, ownerKey);
    if (const std::optional<NodePath> node = ownerOf(scene, row->key); owner && node) {
        const Node& shape = *resolve(scene, *node);
        const bool needsNumber = shape.name.empty() && ownerKey.index();
        return fmt::format("{}{}: {}", labelOf(shape), needsNumber ? fmt::format(" {}", node->index + 1) : "", label);
    }
    if (owner && owner->key == KeyPath("layers"))
        return fmt::format("{}: {}", labelOfLayer(scene.rules, layerOf(key)), label);
    if (const std::optional<std::size_t> item = ownerKey.index(); owner && item)
        return fmt::format("{} {}: {}", owner->info.label.substr(0, owner->info.label.size() - 1), *item + 1, label);
    return owner ? fmt::format("{}: {}", owner->info.label, label) : label;
}

Tracks copyTracks(const Scene& scene, const KeyPath& of) {
    Tracks copies;
    const KeyPath taken{std::string(takenKey)};
    for (const auto& [key, track] : scene.animation.keys)
        if (of.holds(key))
            copies.emplace(of.empty() ? KeyPath(fmt::format("{}.{}", takenKey, key.text())) : key.moved(of, taken),
                           track);
    return copies;
}

Tracks takeTracks(Scene& scene, const KeyPath& of) {
    Tracks taken = copyTracks(scene, of);
    std::erase_if(scene.animation.keys, [&](const auto& track) { return of.holds(track.first); });
    return taken;
}

void putTracks(Scene& scene, const KeyPath& of, const Tracks& tracks) {
    const KeyPath taken{std::string(takenKey)};
    for (const auto& [key, track] : tracks)
        scene.animation.keys[of.empty() ? KeyPath(key.text().substr(takenKey.size() + 1)) : key.moved(taken, of)] =
            track;
}

Tracks closeGap(Scene& scene, const KeyPath& list, std::size_t index) {
    Tracks taken = takeTracks(scene, list[index]);
    renumber(scene, list, index, -1);
    return taken;
}

void openGap(Scene& scene, const KeyPath& list, std::size_t index) {
    renumber(scene, list, index, 1);
}

void eraseItem(Scene& scene, const KeyPath& list, std::size_t index) {
    slotAt<List>(scene, list).value().erase(index);
    closeGap(scene, list, index);
}

} // namespace orbfill::editor
