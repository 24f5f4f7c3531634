#include "packing/scene/scene_json.hpp"

#include "packing/base/error.hpp"
#include "packing/files/atomic_file.hpp"
#include "packing/platform/paths.hpp"
#include "packing/scene/keyframes.hpp"
#include "packing/scene/layers.hpp"
#include "packing/scene/scene_checks.hpp"
#include "packing/scene/scene_reader.hpp"
#include "packing/scene/scene_writer.hpp"

namespace orbfill {
namespace {

namespace fs = std::filesystem;

/// A saved scene has no comments, so they live on in a copy.
fs::path keepCommented(const fs::path& path) {
    if (std::error_code absent; !is_regular_file(path, absent))
        return {};
    const std::string old = readFile(path, maxSceneBytes);
    if (!hasComments(old))
        return {};
    const fs::path real = platform::followLinks(path);
    fs::path copy = freeName(fs::path(real).replace_extension(".commented" + real.extension().string()));
    writeFile(copy, old);
    return copy;
}

/// A default must not contradict the one radius that a scene gives or keys.
void fitDefaultRadius(Scene& scene, std::size_t layer, const SceneReader& reader) {
    RadiusRule& radius = scene.rules.population(layer).radius;
    const auto valuesOf = [&](std::string_view end, float value) {
        const KeyPath key = keyOfLayer(layer) / "radius" / end;
        std::vector<float> values(reader.wasGiven(key) ? 1 : 0, value);
        if (const auto track = scene.animation.keys.find(key); track != scene.animation.keys.end())
            for (const Keyframe& keyframe : track->second.keyframes)
                values.push_back(static_cast<float>(keyframe.value.x));
        return values;
    };
    const std::vector<float> least = valuesOf("min", radius.min);
    const std::vector<float> most = valuesOf("max", radius.max);
    if (most.empty() && !least.empty())
        radius.max = std::max(radius.max, std::ranges::max(least));
    else if (least.empty() && !most.empty() && radius.max > 0)
        radius.min = std::min(radius.min, std::ranges::min(most));
}

/// Circles are seen from the front, unless the scene says from where.
void fitDefaultCamera(Scene& scene, const SceneReader& reader) {
    Camera& camera = scene.look.camera;
    if (scene.rules.place != Place::Flat || reader.wasGiven(KeyPath("camera.yaw")) ||
        reader.wasGiven(KeyPath("camera.pitch")))
        return;
    camera.yaw = camera.pitch = 0;
    if (!reader.wasGiven(KeyPath("camera.projection")))
        camera.projection = Projection::Orthographic;
}

void fitDefaultLength(Scene& scene, const SceneReader& reader) {
    Animation& animation = scene.animation;
    if (!scene.isAnimated)
        animation = {};
    if (animation.keys.empty() || reader.wasGiven(KeyPath("animation.frames")))
        return;
    animation.frames = 1;
    for (const auto& [key, track] : animation.keys)
        animation.frames = std::clamp(track.keyframes.back().frame, animation.frames, maxFrames);
}

} // namespace

void checkVersion(const Json& version) {
    if (version == sceneVersion)
        return;
    if (version.is_number() && version > sceneVersion)
        throw Error("version: this scene is of version {}, and needs a newer Orbfill; this one reads version {}",
                    version.dump(), sceneVersion);
    throw Error("version: expected the number {}", sceneVersion);
}

Scene parseScene(std::string_view json, const SceneFolder& folder, std::span<const std::string> overrides) {
    const Json document = parseJson(json);
    if (const auto version = document.find("version"); version != document.end())
        checkVersion(*version);

    Scene scene;
    SceneReader reader(folder);
    reader.readMembers(parametersOf(scene), document, {}, fileKeys);
    reader.tryWorkingFolder();
    for (const std::string& text : overrides)
        applyOverride(scene, text, reader);
    fitDefaultLength(scene, reader);
    bindTracks(scene);
    for (std::size_t layer = 0; layer < scene.rules.layerCount(); ++layer)
        fitDefaultRadius(scene, layer, reader);
    fitDefaultCamera(scene, reader);
    validate(scene);
    return scene;
}

std::string formatScene(const Scene& scene, const SceneFolder& folder) {
    Scene bound = scene;
    Json document{{"version", sceneVersion}};
    document.update(toJson(parametersOf(bound), folder));
    return formatJson(document);
}

Scene parseSceneFile(const fs::path& path, std::string_view text, std::span<const std::string> overrides) {
    try {
        return parseScene(text, SceneFolder::of(path), overrides);
    } catch (const Error& error) {
        throw Error("{}: {}", path.string(), error.what());
    }
}

Scene readSceneFile(const fs::path& path, std::span<const std::string> overrides) {
    return parseSceneFile(path, readFile(path, maxSceneBytes), overrides);
}

SavedScene writeSceneFile(const fs::path& path, const Scene& scene) {
    const std::string text = formatScene(scene, SceneFolder::of(path));
    if (text.size() > maxSceneBytes)
        throw Error("{}: the scene would pass the limit of {} MiB; keep its pins in a list and set pinned_from",
                    path.string(), maxSceneBytes >> 20);
    AtomicFile file({path, filesOf(scene)});
    file.write(text);
    SavedScene saved{text, keepCommented(path)};
    file.commit();
    return saved;
}

} // namespace orbfill
