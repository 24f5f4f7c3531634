#pragma once

#include "packing/base/progress.hpp"
#include "packing/exports/fusing.hpp"
#include "packing/shapes/tree_program.hpp"
#include "packing/spheres/sphere_set.hpp"

namespace orbfill {

struct OutputJob;

struct OutputFormat {
    std::string_view extension; ///< with its dot
    std::string_view label;
    void (*write)(const OutputJob&);
    /// Set for a mesh of triangles, whose size depends on MeshOptions::detail. It estimates the bytes.
    std::optional<std::uint64_t (*)(MeshLoad load, int detail)> triangles{};
    std::string_view otherExtension{};
    bool holdsFrames = false; ///< one file can hold a whole animation
};

/// Hands on the spheres as exports take them.
void withColours(const Scene& scene, const SphereSet& spheres, Assets& assets,
                 const std::function<void(const ColouredSpheres&)>& use);

/// All that writeOutput writes: the cache, the sphere list and the exports.
std::span<const OutputFormat> outputFormats();

std::vector<std::string> outputExtensions();

/// By the extension, in any letter case. Throws an Error that lists the known ones.
const OutputFormat& outputFormatOf(const std::filesystem::path& path);

/// About how large a triangle mesh will be, to show before writing it.
std::uint64_t estimateMeshBytes(const OutputFormat& format, MeshLoad load, const MeshOptions& options);

/// Throws the Error that writeOutput would begin with, and changes nothing. For use before long work.
void checkOutput(const Destination& target, const Scene& scene, const Grid& grid);

/// Whatever it throws, an old file stays whole. It replaces no file that the scene reads. Gives the loose groups of
/// a fused mesh.
std::optional<LooseGroups> writeOutput(const Destination& target, const Scene& scene, const SphereSet& spheres,
                                       Assets& assets, const MeshOptions& options = {},
                                       const Progress& progress = ignoreProgress);

} // namespace orbfill
