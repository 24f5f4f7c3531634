#include "app/jobs/document.hpp"

#include "packing/io/atomic_file.hpp"
#include "packing/io/cache.hpp"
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

Document openCache(const std::filesystem::path& path, const OpenOptions& options, const Progress& progress) {
    Cache cache = readCache(path, options.depth, progress);
    Document document{.scene = cache.scene ? *cache.scene : sceneMatching(cache.packing),
                      .packing = std::move(cache.packing)};
    if (!cache.warning.empty())
        document.warnings.push_back(cache.warning);
    leaveOutMissingFiles(document);
    if (!options.overrides.empty())
        document.scene = parseScene(formatScene(document.scene), absolute(path).parent_path(), options.overrides);
    return document;
}

} // namespace

Document openDocument(const std::filesystem::path& path, const OpenOptions& options, const Progress& progress) {
    const std::string extension = extensionOf(path);
    if (extension == ".jpg" || extension == ".jpeg")
        throw NotACache("{} is an ordinary picture, not a cache or a scene", path.string());
    if (extension == ".png")
        return openCache(path, options, progress);
    return {.scene = readSceneFile(path, options.overrides)};
}

} // namespace orbfill
