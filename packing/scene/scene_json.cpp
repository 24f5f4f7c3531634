#include "packing/scene/scene_json.hpp"

#include "packing/base/error.hpp"
#include "packing/io/atomic_file.hpp"
#include "packing/scene/scene_checks.hpp"
#include "packing/scene/scene_reader.hpp"
#include "packing/scene/scene_writer.hpp"

namespace orbfill {
namespace {

namespace fs = std::filesystem;

/// With links resolved, so that ".." means what it does to the file system.
fs::path resolved(const fs::path& folder) {
    std::error_code error;
    const fs::path whole = fs::weakly_canonical(fs::absolute(folder / ".", error), error);
    return error ? folder : whole;
}

/// A default must not contradict the one radius that a scene gives.
void fitDefaultRadius(RadiusRule& radius, const SceneReader& reader) {
    if (!reader.wasGiven("radius.max"))
        radius.max = std::max(radius.max, radius.min);
    else if (!reader.wasGiven("radius.min") && radius.max > 0)
        radius.min = std::min(radius.min, radius.max);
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

Scene parseScene(std::string_view json, const fs::path& folder, std::span<const std::string> overrides) {
    const Json document = parseJson(json);
    if (const auto version = document.find("version"); version != document.end())
        checkVersion(*version);

    Scene scene;
    SceneReader reader(resolved(folder));
    reader.readMembers(parametersOf(scene), document, {}, fileKeys);
    reader.tryWorkingFolder();
    for (const std::string& text : overrides)
        applyOverride(scene, text, reader);
    fitDefaultRadius(scene.rules.radius, reader);
    validate(scene);
    return scene;
}

std::string formatScene(const Scene& scene, const fs::path& folder) {
    Scene bound = scene;
    Json document{{"version", sceneVersion}};
    document.update(toJson(parametersOf(bound), folder.empty() ? folder : resolved(folder)));
    return formatJson(document);
}

Scene readSceneFile(const fs::path& path, std::span<const std::string> overrides) {
    const std::string text = readFile(path, maxSceneBytes);
    try {
        return parseScene(text, path.parent_path(), overrides);
    } catch (const Error& error) {
        throw Error("{}: {}", path.string(), error.what());
    }
}

void writeSceneFile(const fs::path& path, const Scene& scene) {
    const std::string text = formatScene(scene, path.parent_path() / ".");
    if (text.size() > maxSceneBytes)
        throw Error("{}: the scene would pass the limit of {} MiB; keep its pins in a list and set pinned_from",
                    path.string(), maxSceneBytes >> 20);
    writeFile(path, text);
}

} // namespace orbfill
