#include "app/pipeline/outputs.hpp"

#include "packing/cache/cache.hpp"
#include "packing/exports/point_exports.hpp"
#include "packing/exports/vox_export.hpp"
#include "packing/scene/scene_checks.hpp"
#include "renderer/sphere_colours.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace orbfill {
namespace {

struct Job {
    const Destination& target;
    const Scene& scene;
    const SphereSet& spheres;
    Assets& assets;
    const OutputOptions& options;
    const Progress& progress;
};

template <class Write>
void writeColoured(const Job& job, const Write& write) {
    AtomicFile file(job.target);
    std::vector<Srgb8> colours;
    colours.reserve(job.spheres.count());
    for (const SphereColour colour : sphereColours(job.scene, job.spheres, job.assets))
        colours.emplace_back(colour.red, colour.green, colour.blue);
    write(file, ColouredSpheres{job.spheres.download(), colours});
    file.commit();
}

template <auto write>
void points(const Job& job) {
    writeColoured(job, [&](AtomicFile& file, const ColouredSpheres& spheres) { write(file, spheres, job.progress); });
}

template <auto write>
void triangles(const Job& job) {
    writeColoured(job, [&](AtomicFile& file, const ColouredSpheres& spheres) {
        write(file, spheres, job.options.detail, job.progress);
    });
}

void voxels(const Job& job) {
    writeColoured(job, [&](AtomicFile& file, const ColouredSpheres& spheres) {
        writeVox(file, job.spheres, spheres.colours, job.progress);
    });
}

void cache(const Job& job) {
    writeCache(job.target, job.spheres, job.scene, job.progress);
}

struct Output {
    std::string_view extension;
    std::string_view label;
    void (*write)(const Job&);
    std::optional<std::uint64_t (*)(std::uint64_t spheres, int detail)> meshBytes{};
    std::string_view otherExtension{};
};

constexpr std::array<Output, 8> outputs{{
    {".png", "Cache", cache},
    {".csv", "Sphere list", points<writeCsv>},
    {".usda", "USD points", points<writeUsd>, {}, ".usd"},
    {".ply", "PLY points", points<writePly>},
    {".glb", "glTF instances", points<writeGlb>},
    {".obj", "OBJ mesh", triangles<writeObj>, estimateObjBytes},
    {".stl", "STL mesh", triangles<writeStl>, stlBytes},
    {".vox", "MagicaVoxel", voxels},
}};

constexpr auto formats = [] {
    std::array<OutputFormat, outputs.size()> all{};
    for (std::size_t row = 0; row < outputs.size(); ++row)
        all[row] = {outputs[row].extension, outputs[row].label, outputs[row].meshBytes.has_value(),
                    outputs[row].otherExtension};
    return all;
}();

std::size_t rowOf(std::string_view extension) {
    const auto matches = [&](const Output& output) {
        return output.extension == extension || (output.otherExtension == extension && !extension.empty());
    };
    return std::find_if(outputs.begin(), outputs.end(), matches) - outputs.begin();
}

} // namespace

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
    if (const std::size_t row = rowOf(extensionOf(path)); row < formats.size())
        return formats[row];
    throw Error("{}: the extension picks the format, and must be one of {}", path.string(),
                fmt::join(outputExtensions(), ", "));
}

std::uint64_t estimateMeshBytes(const OutputFormat& format, std::uint32_t spheres, const OutputOptions& options) {
    return format.triangles ? outputs.at(rowOf(format.extension)).meshBytes.value()(spheres, options.detail) : 0;
}

void checkOutput(const Destination& target, const Scene& scene, const Grid& grid) {
    if (outputs[rowOf(outputFormatOf(target.path).extension)].write == voxels)
        checkFitsVox(grid);
    checkWritable(target.sparing(filesOf(scene)));
}

void writeOutput(const Destination& target, const Scene& scene, const SphereSet& spheres, Assets& assets,
                 const OutputOptions& options, const Progress& progress) {
    outputs[rowOf(outputFormatOf(target.path).extension)].write(
        {target.sparing(filesOf(scene)), scene, spheres, assets, options, progress});
}

} // namespace orbfill
