#include "packing/exports/vox_export.hpp"

#include "packing/cache/seed_grid.hpp"
#include "packing/exports/indexed_colours.hpp"
#include "packing/files/bytes.hpp"

#include <glm/common.hpp>
#include <glm/ext/vector_uint4_sized.hpp>

namespace orbfill {
namespace {

constexpr int modelEdge = 256;
constexpr int worldReach = 1000;            // MagicaVoxel's world ends this far from its origin
constexpr std::size_t paletteEntries = 256; // colour 0 is empty space, so the last entry is never used

std::int32_t sizeOf(std::size_t size) {
    return static_cast<std::int32_t>(size);
}

std::string chunkHeader(std::string_view id, std::size_t contentBytes, std::size_t childBytes = 0) {
    return std::string(id) + bytesOf(sizeOf(contentBytes), sizeOf(childBytes));
}

std::string chunk(std::string_view id, const std::string& content) {
    return chunkHeader(id, content.size()) + content;
}

/// A quarter turn about X takes our Y up to the format's Z up.
VoxelBox turned(const VoxelBox& box, glm::ivec3 extent) {
    return {{box.origin.x, extent.z - box.origin.z - box.size.z, box.origin.y}, {box.size.x, box.size.z, box.size.y}};
}

std::vector<VoxelBox> modelBoxes(glm::ivec3 extent) {
    std::vector<VoxelBox> boxes;
    for (int z = 0; z < extent.z; z += modelEdge)
        for (int y = 0; y < extent.y; y += modelEdge)
            for (int x = 0; x < extent.x; x += modelEdge)
                boxes.push_back({{x, y, z}, glm::min(extent - glm::ivec3(x, y, z), modelEdge)});
    return boxes;
}

/// Lists the filled voxels of a model as x, y, z and colour, in its turned axes.
class VoxelLister {
public:
    VoxelLister(const SphereSet& spheres, std::span<const std::uint8_t> indices) : spheres_(spheres) {
        colours_.reserve(indices.size() + 1);
        for (const std::uint8_t index : indices)
            colours_.push_back(static_cast<std::uint8_t>(index + 1));
    }

    /// Valid until the next call.
    std::span<const glm::u8vec4> list(const VoxelBox& model, const Progress& progress) {
        constexpr int partDepth = 16;
        filled_.resize(std::max(filled_.size(), static_cast<std::size_t>(model.size.x) * model.size.y * model.size.z));
        glm::u8vec4* end = filled_.data();
        for (int z = 0; z < model.size.z; z += partDepth) {
            progress(static_cast<double>(z) / model.size.z);
            const VoxelBox part{model.origin + glm::ivec3(0, 0, z),
                                {model.size.x, model.size.y, std::min(partDepth, model.size.z - z)}};
            end = listPart(part, model.size.z - 1 - z, end);
        }
        return {filled_.data(), end};
    }

private:
    glm::u8vec4* listPart(const VoxelBox& part, int firstTurnedY, glm::u8vec4* end) {
        const std::size_t pitch = SeedGrid::rowPitch(part.size.x);
        const auto numbers = grid_.compute(spheres_, part).read<std::uint32_t>(pitch * part.size.y * part.size.z);
        const std::uint32_t* row = numbers.data();
        const std::uint8_t* colours = colours_.data();
        const glm::ivec3 size = part.size;
        for (int z = 0; z < size.z; ++z)
            for (int y = 0; y < size.y; ++y, row += pitch)
                for (int x = 0; x < size.x; ++x) {
                    *end = glm::u8vec4(x, firstTurnedY - z, y, colours[row[x]]);
                    end += row[x] != 0 ? 1 : 0;
                }
        return end;
    }

    const SphereSet& spheres_;
    SeedGrid grid_{0};
    std::vector<std::uint8_t> colours_{0}; ///< by sphere number
    std::vector<glm::u8vec4> filled_;
};

std::string transformNode(int node, int child, int layer, glm::ivec3 translation) {
    const std::string text = fmt::format("{} {} {}", translation.x, translation.y, translation.z);
    constexpr int noAttributes = 0;
    constexpr int reserved = -1;
    constexpr int oneFrame = 1;
    constexpr int oneAttribute = 1;
    return chunk("nTRN", bytesOf(node, noAttributes, child, reserved, layer, oneFrame, oneAttribute, 2, '_', 't',
                                 sizeOf(text.size())) +
                             text);
}

/// A root transform, a group, and for each model a transform and a shape. A model is placed by its middle voxel.
std::string sceneGraph(const std::vector<glm::ivec3>& middles) {
    constexpr int noAttributes = 0;
    constexpr int oneModel = 1;
    std::string group = bytesOf(1, noAttributes, sizeOf(middles.size()));
    std::string models;
    for (int model = 0; model < std::ssize(middles); ++model) {
        const int node = 2 + 2 * model;
        appendBytes(group, node);
        models += transformNode(node, node + 1, 0, middles[model]);
        models += chunk("nSHP", bytesOf(node + 1, noAttributes, oneModel, model, noAttributes));
    }
    return transformNode(0, 1, -1, {0, 0, 0}) + chunk("nGRP", group) + models;
}

std::string paletteChunk(std::vector<Srgb8> palette) {
    palette.resize(paletteEntries, Srgb8(0));
    std::string content;
    for (const Srgb8 colour : palette)
        appendBytes(content, glm::u8vec4(colour, 255));
    return chunk("RGBA", content);
}

} // namespace

void checkFitsVox(const Grid& grid) {
    const glm::ivec3 block = grid.extent - 2 * Grid::border;
    if (std::max({block.x, block.y, block.z}) > 2 * worldReach)
        throw Error(
            "a .vox file cannot hold a block of {} x {} x {} voxels, as MagicaVoxel's world is {} a side; shrink "
            "size or raise radius.min",
            block.x, block.y, block.z, 2 * worldReach);
}

void writeVox(AtomicFile& file, const SphereSet& spheres, std::span<const Srgb8> colours, const Progress& progress) {
    checkFitsVox(spheres.grid());
    constexpr int version = 150;
    const auto header = [&](std::size_t childBytes) {
        return "VOX " + bytesOf(version) + chunkHeader("MAIN", 0, childBytes);
    };
    file.write(header(0));
    std::size_t written = 0;
    const auto write = [&](std::string_view bytes) {
        written += bytes.size();
        if (written > INT32_MAX)
            throw Error(
                "a .vox file holds at most 2 GiB, or about 536 million filled voxels; shrink size or raise radius.min");
        file.write(bytes);
    };

    const IndexedColours indexed = reduceColours(colours, paletteEntries - 1);
    const glm::ivec3 extent = spheres.grid().extent;
    // A block that is too tall to stand on the ground is sunk into it.
    const glm::ivec3 groundCentre(extent.x / 2, extent.z / 2,
                                  std::max(Grid::border, extent.y - Grid::border - worldReach));
    const std::vector<VoxelBox> boxes = modelBoxes(extent);
    VoxelLister lister(spheres, indexed.indices);
    std::vector<glm::ivec3> middles;
    for (std::size_t index = 0; index < boxes.size(); ++index) {
        const auto filled = lister.list(boxes[index], stepOf(progress, index, boxes.size()));
        const bool lastChanceOfAModel = middles.empty() && index + 1 == boxes.size();
        if (filled.empty() && !lastChanceOfAModel)
            continue;
        const VoxelBox model = turned(boxes[index], extent);
        middles.push_back(model.origin + model.size / 2 - groundCentre);
        write(chunk("SIZE", bytesOf(model.size)) + chunkHeader("XYZI", sizeof(std::int32_t) + filled.size_bytes()) +
              bytesOf(sizeOf(filled.size())));
        write({reinterpret_cast<const char*>(filled.data()), filled.size_bytes()});
    }
    write(sceneGraph(middles) + paletteChunk(indexed.palette));
    file.overwrite(0, header(written));
}

} // namespace orbfill
