#include "app/pipeline/document.hpp"

#include "packing/cache/cache.hpp"
#include "packing/files/atomic_file.hpp"
#include "packing/platform/paths.hpp"
#include "packing/scene/file_kinds.hpp"
#include "packing/scene/scene_checks.hpp"
#include "packing/scene/scene_json.hpp"

#include <algorithm>

namespace orbfill {
namespace {

Scene sceneMatching(const Packing& packing) {
    Scene scene;
    Rules& rules = scene.rules;
    rules.size = glm::vec3(packing.grid.extent - 2 * Grid::border) * packing.grid.voxel;
    rules.radius.min = Grid::leastRadius * packing.grid.voxel;
    rules.radius.max = rules.radius.min;
    for (const Sphere& sphere : packing.spheres)
        rules.radius.max = std::max(rules.radius.max, toWorld(sphere, packing.grid).radius);
    return scene;
}

/// Finished spheres need none of the rules' files, but pictures and exports would fail for want of the look's.
void leaveOutMissingFiles(Document& document) {
    const auto lacksFileOf = [&](const Scene& part, std::string_view consequence) {
        for (const std::filesystem::path& file : filesOf(part))
            if (std::error_code unreadable; !exists(file, unreadable)) {
                document.warnings.push_back(fmt::format("{} is missing, so {}", file.string(), consequence));
                return true;
            }
        return false;
    };
    const auto lacksFile = [&](const Look& part, std::string_view consequence) {
        return lacksFileOf({.look = part}, consequence);
    };
    Look& look = document.scene.look;
    const auto mend = [&](Colouring& colour, MaterialChoice& choice) {
        const Colouring used{.field = colour.by == ColourBy::Field ? colour.field : OptionalNode(),
                             .image = colour.by == ColourBy::Image ? colour.image : ColourImage()};
        if (lacksFile({.colour = used}, "the spheres are coloured by radius"))
            colour.by = ColourBy::Radius;
        if (choice.by == MaterialBy::Field && lacksFile({.materialChoice = choice}, "materials are chosen at random"))
            choice.by = MaterialBy::Random;
    };
    mend(look.colour, look.materialChoice);
    for (Layer& layer : document.scene.rules.layers)
        mend(layer.colour, layer.materialChoice);
    if (lacksFile({.light = look.light}, "the sun and sky light the spheres"))
        look.light.environment.path.clear();
    Scene container;
    container.rules.container = document.scene.rules.container;
    if (look.vessel.form != VesselForm::None && lacksFileOf(container, "there is no vessel"))
        look.vessel.form = VesselForm::None;
}

Document openCache(const std::filesystem::path& path, const OpenOptions& options, const Progress& progress) {
    Cache cache = readCache(path, options.depth, progress);
    Document document{.scene = cache.scene ? *cache.scene : sceneMatching(cache.packing),
                      .warnings = cache.warnings,
                      .sceneIsMadeUp = !cache.scene};
    document.sources = filesOf(document.scene);
    document.cache = {std::make_shared<const Packing>(std::move(cache.packing)),
                      std::make_shared<const Rules>(document.scene.rules)};
    leaveOutMissingFiles(document);
    if (!options.overrides.empty())
        document.scene = parseScene(formatScene(document.scene), SceneFolder::of(path), options.overrides);
    return document;
}

/// `--set` can replace a path that the file on disk still needs.
std::vector<std::filesystem::path> filesNamedIn(const std::filesystem::path& path, const std::string& text) {
    try {
        return filesOf(parseSceneFile(path, text, {}));
    } catch (const Error&) { // it is a scene only with its overrides
        return {};
    }
}

/// The extension is asked only after a failure, as a scene may have any name.
Document openScene(const std::filesystem::path& path, const OpenOptions& options) {
    try {
        const std::string text = readFile(path, maxSceneBytes);
        return {.scene = parseSceneFile(path, text, options.overrides),
                .text = text,
                .sources = options.overrides.empty() ? std::vector<std::filesystem::path>() : filesNamedIn(path, text)};
    } catch (const Error& error) {
        const std::string extension = extensionOf(path);
        const auto isAmong = [&](FileKind kind) {
            std::error_code absent;
            return std::ranges::count(infoOf(kind).extensions, extension) > 0 && is_regular_file(path, absent);
        };
        if (isAmong(FileKind::Mesh))
            throw Error(R"({}: this is a mesh, not a scene or a cache; to fill it, give it as container.path in a )"
                        R"(scene: {{"container": {{"type": "mesh", "path": "{}"}}}})",
                        path.string(), path.filename().string());
        if (extension == ".txt" && isAmong(FileKind::SphereList))
            throw Error("{}. If this is a list of spheres, give it as pinned_from in a scene", error.what());
        if (isAmong(FileKind::SphereList))
            throw Error(R"({}: this is a list, not a scene or a cache; to pin its spheres, give it as pinned_from in )"
                        R"(a scene: {{"pinned_from": "{}"}})",
                        path.string(), path.filename().string());
        throw;
    }
}

} // namespace

Document openDocument(const std::filesystem::path& path, const OpenOptions& options, const Progress& progress) {
    const std::string extension = extensionOf(path);
    if (extension == ".jpg" || extension == ".jpeg")
        throw NotACache("{} is an ordinary picture, not a cache or a scene", path.string());
    Document document = extension == ".png" ? openCache(path, options, progress) : openScene(path, options);
    document.file = platform::wholePath(path);
    document.sources.push_back(path);
    document.overrides = options.overrides;
    return document;
}

} // namespace orbfill
