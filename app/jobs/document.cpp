#include "app/jobs/document.hpp"

#include "app/jobs/repacking.hpp"
#include "packing/io/atomic_file.hpp"
#include "packing/io/cache.hpp"
#include "packing/io/file_kinds.hpp"
#include "packing/scene/scene_checks.hpp"
#include "packing/scene/scene_json.hpp"

#include <algorithm>

namespace orbfill {
namespace {

enum class Purpose { Any, Packing };

Scene sceneMatching(const Packing& packing) {
    Scene scene;
    Rules& rules = scene.rules;
    rules.size = glm::vec3(packing.grid.extent - 2 * Grid::border) * packing.grid.voxel;
    rules.radius.min = Grid::leastRadius * packing.grid.voxel;
    rules.radius.max = rules.radius.min;
    for (const Sphere& sphere : packing.spheres)
        rules.radius.max = std::max(rules.radius.max, sphere.radius * packing.grid.voxel);
    return scene;
}

/// Finished spheres need none of the rules' files, but pictures and exports would fail for want of the look's.
void leaveOutMissingFiles(Document& document) {
    const auto lacksFile = [&](const Look& part, std::string_view consequence) {
        for (const std::filesystem::path& file : filesOf({.look = part}))
            if (std::error_code unreadable; !exists(file, unreadable)) {
                document.warnings.push_back(fmt::format("{} is missing, so {}", file.string(), consequence));
                return true;
            }
        return false;
    };
    Look& look = document.scene.look;
    Colouring& colour = look.colour;
    const bool byMissingImage = colour.by == ColourBy::Image &&
                                lacksFile({.colour = {.image = colour.image}}, "the spheres are coloured by radius");
    const bool byMissingField = colour.by == ColourBy::Field &&
                                lacksFile({.colour = {.field = colour.field}}, "the spheres are coloured by radius");
    if (byMissingImage || byMissingField)
        colour.by = ColourBy::Radius;
    if (lacksFile({.light = look.light}, "the sun and sky light the spheres"))
        look.light.environment.path.clear();
}

Document openCache(const std::filesystem::path& path, const OpenOptions& options, Purpose purpose,
                   const Progress& progress) {
    Cache cache = readCache(path, options.depth, progress);
    Document document{.scene = cache.scene ? *cache.scene : sceneMatching(cache.packing),
                      .packing = std::move(cache.packing)};
    if (!cache.warning.empty())
        document.warnings.push_back(cache.warning);
    leaveOutMissingFiles(document);
    if (!options.overrides.empty())
        document.scene = parseScene(formatScene(document.scene), SceneFolder::of(path), options.overrides);
    if (purpose == Purpose::Packing && !cache.scene && document.scene.rules.pinnedFrom.empty())
        throw Error("{}, so there is nothing to pack; `orbfill export` writes its spheres in other formats",
                    cache.warning.empty() ? path.string() + " is a cache with no scene" : cache.warning);
    return document;
}

/// The extension is asked only after a failure, as a scene may have any name.
Document openScene(const std::filesystem::path& path, const OpenOptions& options) {
    try {
        const std::string text = readFile(path, maxSceneBytes);
        return {.scene = parseSceneFile(path, text, options.overrides), .text = text};
    } catch (const Error& error) {
        const std::string extension = extensionOf(path);
        const auto isAmong = [&](std::span<const std::string_view> extensions) {
            std::error_code absent;
            return std::count(extensions.begin(), extensions.end(), extension) > 0 && is_regular_file(path, absent);
        };
        if (isAmong(meshExtensions))
            throw Error(R"({}: this is a mesh, not a scene or a cache; to fill it, give it as container.path in a )"
                        R"(scene: {{"container": {{"type": "mesh", "path": "{}"}}}})",
                        path.string(), path.filename().string());
        if (extension == ".txt" && isAmong(pinListExtensions))
            throw Error("{}. If this is a list of spheres, give it as pinned_from in a scene", error.what());
        if (isAmong(pinListExtensions))
            throw Error(R"({}: this is a list, not a scene or a cache; to pin its spheres, give it as pinned_from in )"
                        R"(a scene: {{"pinned_from": "{}"}})",
                        path.string(), path.filename().string());
        throw;
    }
}

Document open(const std::filesystem::path& path, const OpenOptions& options, Purpose purpose,
              const Progress& progress) {
    const std::string extension = extensionOf(path);
    if (extension == ".jpg" || extension == ".jpeg")
        throw NotACache("{} is an ordinary picture, not a cache or a scene", path.string());
    Document document = extension == ".png" ? openCache(path, options, purpose, progress) : openScene(path, options);
    document.file = absolute(path);
    document.overrides = options.overrides;
    return document;
}

} // namespace

Document openDocument(const std::filesystem::path& path, const OpenOptions& options, const Progress& progress) {
    return open(path, options, Purpose::Any, progress);
}

Document openForPacking(const std::filesystem::path& path, const OpenOptions& options, const Progress& progress) {
    return open(path, options, Purpose::Packing, progress);
}

} // namespace orbfill
