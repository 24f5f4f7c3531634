#include "app/pipeline/outputs.hpp"

#include "packing/cache/cache.hpp"
#include "packing/exports/point_exports.hpp"
#include "packing/exports/svg_export.hpp"
#include "packing/exports/vox_export.hpp"
#include "packing/scene/scene_checks.hpp"
#include "renderer/sphere_colours.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

namespace orbfill {

struct OutputJob {
    const Destination& target;
    const Scene& scene;
    const SphereSet& spheres;
    Assets& assets;
    const MeshOptions& options;
    const Progress& progress;
};

namespace {

template <class Write>
void writeColoured(const OutputJob& job, const Write& write) {
    AtomicFile file(job.target);
    withColours(job.scene, job.spheres, job.assets, [&](const ColouredSpheres& spheres) { write(file, spheres); });
    file.commit();
}

template <auto write>
void points(const OutputJob& job) {
    writeColoured(job, [&](AtomicFile& file, const ColouredSpheres& spheres) { write(file, spheres, job.progress); });
}

template <auto write>
void triangles(const OutputJob& job) {
    writeColoured(job, [&](AtomicFile& file, const ColouredSpheres& spheres) {
        write(file, spheres, job.options, job.progress);
    });
}

void voxels(const OutputJob& job) {
    writeColoured(job, [&](AtomicFile& file, const ColouredSpheres& spheres) {
        writeVox(file, job.spheres, spheres.colours, job.progress);
    });
}

void circles(const OutputJob& job) {
    writeColoured(job, [&](AtomicFile& file, const ColouredSpheres& spheres) {
        writeSvg(file, spheres, job.scene, job.progress);
    });
}

void cache(const OutputJob& job) {
    writeCache(job.target, job.spheres, job.scene, job.progress);
}

constexpr std::array<OutputFormat, 9> formats{{
    {".png", "Cache", cache},
    {".csv", "Sphere list", points<writeCsv>},
    {".usda", "USD", points<writeUsd>, {}, ".usd", true},
    {".ply", "PLY points", points<writePly>},
    {".glb", "glTF instances", points<writeGlb>},
    {".obj", "OBJ mesh", triangles<writeObj>, estimateObjBytes},
    {".stl", "STL mesh", triangles<writeStl>, stlBytes},
    {".vox", "MagicaVoxel", voxels},
    {".svg", "SVG circles", circles},
}};

void checkHoldsPieces(const Destination& target) {
    if (const OutputFormat& format = outputFormatOf(target.path); format.write == voxels || format.write == circles)
        throw Error("{}: {} would show each piece as the sphere around it; export GLB, USD, OBJ or STL",
                    target.path.string(), format.extension);
}

} // namespace

void withColours(const Scene& scene, const SphereSet& spheres, Assets& assets,
                 const std::function<void(const ColouredSpheres&)>& use) {
    std::vector<Srgb8> colours;
    colours.reserve(spheres.count());
    for (const SphereColour colour : sphereColours(scene, spheres, assets))
        colours.emplace_back(colour.red, colour.green, colour.blue);
    use({spheres.download(), colours, !scene.rules.layers.empty()});
}

std::span<const OutputFormat> outputFormats() {
    return formats;
}

std::vector<std::string> outputExtensions() {
    std::vector<std::string> extensions;
    for (const OutputFormat& format : formats)
        for (const std::string_view extension : {format.extension, format.otherExtension})
            if (!extension.empty())
                extensions.emplace_back(extension);
    return extensions;
}

const OutputFormat& outputFormatOf(const std::filesystem::path& path) {
    const std::string extension = extensionOf(path);
    for (const OutputFormat& format : formats)
        if (!extension.empty() && (format.extension == extension || format.otherExtension == extension))
            return format;
    throw Error("{}: the extension picks the format, and must be one of {}", path.string(),
                fmt::join(outputExtensions(), ", "));
}

std::uint64_t estimateMeshBytes(const OutputFormat& format, MeshLoad load, const MeshOptions& options) {
    return format.triangles ? (*format.triangles)(load, options.detailUsed()) : 0;
}

void checkOutput(const Destination& target, const Scene& scene, const Grid& grid) {
    if (outputFormatOf(target.path).write == voxels)
        checkFitsVox(grid);
    for (std::size_t layer = 0; layer < scene.rules.layerCount(); ++layer)
        if (const Population& each = scene.rules.population(layer); !each.hidden && !each.pieces.empty())
            checkHoldsPieces(target);
    checkWritable(target.sparing(filesOf(scene)));
}

std::optional<LooseGroups> writeOutput(const Destination& target, const Scene& scene, const SphereSet& spheres,
                                       Assets& assets, const MeshOptions& options, const Progress& progress) {
    const OutputFormat& format = outputFormatOf(target.path);
    if (spheres.hasPieces()) {
        checkHoldsPieces(target);
        if (spheres.download().mayCross)
            throw Error("{}: the pieces are still settling, and may cross each other; let them finish first",
                        target.path.string());
    }
    std::optional<LooseGroups> loose;
    if (format.triangles && options.fuse > 0)
        loose = findLooseGroups(spheres.download(), options, [&](double /*fraction*/) { progress(0); });
    format.write({target.sparing(filesOf(scene)), scene, spheres, assets, options, progress});
    return loose;
}

} // namespace orbfill
