#include "tests/support/fuzz.hpp"

#include "packing/cache/cache.hpp"
#include "packing/cache/cache_notes.hpp"
#include "packing/cache/png_chunk.hpp"
#include "packing/cache/sphere_list.hpp"
#include "packing/files/atomic_file.hpp"
#include "packing/meshes/mesh_file.hpp"
#include "packing/pins/pin_list.hpp"
#include "packing/scene/scene_json.hpp"
#include "packing/spheres/audit.hpp"
#include "tests/support/mesh_files.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/png_files.hpp"

#include <glm/geometric.hpp>
#include <zlib.h>

#include <array>
#include <random>

namespace orbfill::test {
namespace {

using namespace std::string_view_literals;

constexpr std::array awkwardValues{"0"sv,    "-1"sv,   "1e38"sv,  "1e39"sv,       "1e-45"sv,       "1e999"sv,
                                   "0.1"sv,  "-0.0"sv, "65536"sv, "4294967295"sv, "4294967296"sv,  "2147483648"sv,
                                   "null"sv, "true"sv, "[]"sv,    "{}"sv,         "[[]]"sv,        "\"\""sv,
                                   "nan"sv,  "inf"sv,  "1,5"sv,   "\"../..\""sv,  "\"\\u0000\""sv, "[0,0,0]"sv};
constexpr std::array awkwardBytes{"\0"sv,
                                  "\xff\xff\xff\xff"sv,
                                  "\x7f\xff\xff\xff"sv,
                                  "\0\0\x80\x7f"sv,
                                  "\0\0\0\0"sv,
                                  "\""sv,
                                  ";"sv,
                                  ","sv,
                                  "\r"sv,
                                  "\n"sv,
                                  "#"sv,
                                  "/*"sv,
                                  "."sv,
                                  "["sv,
                                  "="sv,
                                  "\xc3"sv};

class Mutator {
public:
    explicit Mutator(std::uint32_t seed) : random_(seed) {}

    std::size_t below(std::size_t end) { return end == 0 ? 0 : random_() % end; }

    template <class Items>
    auto& among(Items& items) {
        return items[below(std::size(items))];
    }

    std::string mutated(std::string bytes) {
        do
            mutate(bytes);
        while (below(3) == 0);
        return bytes;
    }

private:
    void mutate(std::string& bytes) {
        const std::size_t at = below(bytes.size());
        const std::string_view awkward = among(awkwardBytes);
        switch (bytes.empty() ? 0 : below(9)) {
        case 0:
            bytes.insert(at, awkward);
            break;
        case 1:
            bytes.replace(at, awkward.size(), awkward);
            break;
        case 2:
            bytes[at] = static_cast<char>(bytes[at] ^ 1 << below(8));
            break;
        case 3:
            bytes.erase(at, below(4) == 0 ? bytes.size() : 1 + below(12));
            break;
        case 4: {
            const std::string piece = bytes.substr(below(bytes.size()), 60);
            bytes.insert(at, piece, 0, below(piece.size()));
            break;
        }
        default:
            replaceNumber(bytes, at);
        }
    }

    /// This keeps the syntax whole, and so reaches the checks behind the parser.
    void replaceNumber(std::string& bytes, std::size_t from) {
        constexpr std::string_view digits = "-.0123456789";
        if (const std::size_t start = bytes.find_first_of(digits, from); start != std::string::npos)
            bytes.replace(start, bytes.find_first_not_of(digits, start) - start, among(awkwardValues));
    }

    std::mt19937 random_;
};

void require(bool holds, const char* otherwise) {
    if (!holds)
        throw std::logic_error(otherwise);
}

template <class Round>
FuzzTally tally(int rounds, const Round& round) {
    FuzzTally counts;
    for (int index = 0; index < rounds; ++index) {
        try {
            round();
            ++counts.accepted;
        } catch (const Error&) {
            ++counts.refused;
        } catch (const std::exception& error) {
            throw std::logic_error(fmt::format("round {}: {}", index, error.what()));
        }
    }
    return counts;
}

std::vector<std::string> sampleScenes() {
    std::vector<std::string> scenes;
    for (const NodeKind kind : {NodeKind::Shape, NodeKind::Field})
        for (const NodeType& type : nodeTypes(kind)) {
            Scene scene;
            scene.rules.pinned = {{{1, 2, 3}, 4, "pin"}};
            scene.rules.container.held = {Node(*findNodeType(NodeKind::Shape, "displace"))};
            scene.rules.container.held[0].get<Nodes>(kind == NodeKind::Shape ? "children" : "field") = {Node(type)};
            scenes.push_back(formatScene(scene));
        }
    return scenes;
}

/// A chunk's type and its data, which is inflated if that is IDAT.
using Chunk = std::pair<std::string, std::string>;

std::vector<Chunk> chunksOf(std::string_view png) {
    std::vector<Chunk> chunks;
    for (png.remove_prefix(8); !png.empty();) {
        const std::size_t length = static_cast<std::uint8_t>(png[2]) << 8 | static_cast<std::uint8_t>(png[3]);
        if (chunks.empty() || png.substr(4, 4) != "IDAT" || chunks.back().first != "IDAT")
            chunks.emplace_back(png.substr(4, 4), "");
        chunks.back().second += png.substr(8, length);
        png.remove_prefix(length + 12);
    }
    for (Chunk& chunk : chunks)
        if (chunk.first == "IDAT") {
            std::vector<Bytef> rows(1 << 20);
            uLongf length = rows.size();
            uncompress(rows.data(), &length, reinterpret_cast<const Bytef*>(chunk.second.data()), chunk.second.size());
            chunk.second.assign(reinterpret_cast<const char*>(rows.data()), length);
        }
    return chunks;
}

std::string deflated(const std::string& bytes) {
    uLongf length = compressBound(bytes.size());
    std::string result(length, 0);
    compress2(reinterpret_cast<Bytef*>(result.data()), &length, reinterpret_cast<const Bytef*>(bytes.data()),
              bytes.size(), Z_BEST_SPEED);
    return result.substr(0, length);
}

/// With right checksums, as a mutation that fails one tests nothing behind it.
std::string pngOf(const std::vector<Chunk>& chunks) {
    std::string png = "\x89PNG\r\n\x1a\n";
    for (const auto& [type, data] : chunks)
        orbfill::png::appendChunk(png, type, data);
    return png;
}

std::vector<std::vector<Chunk>> sampleCaches(const std::filesystem::path& scratch) {
    const Packing packing = packByLoop({18, 16, 15}, 200, 2);
    const RgbaImage foreign = foreignImageOf(packing);
    RgbaImage ours = foreign;
    ours.texts.emplace_back(cacheKeyword::scene, R"({"size": [8, 6, 5], "radius": {"max": 2}})");
    std::vector<CacheVoxel> drawn;
    for (const Sphere& sphere : packing.spheres)
        drawn.push_back({static_cast<float>(sphere.radius), sphere.seed});
    Packing moved = packing;
    moved.spheres.front().centre.x += 0.01;
    const std::vector<std::string> list = sphere_list::encode(moved);
    ours.texts.emplace_back(cacheKeyword::firstSpheres, formatSpheres(std::span(drawn).first(2)));
    ours.texts.emplace_back(cacheKeyword::grid,
                            formatGridNote({packing.grid, 1, static_cast<std::uint32_t>(drawn.size()),
                                            checksumOf(drawn), sphere_list::checksumOf(list)}));
    RgbaImage listed = ours;
    listed.chunks.emplace_back(sphere_list::chunkType, list.front());
    std::vector<std::vector<Chunk>> samples;
    for (const RgbaImage& image : {foreign, ours, listed})
        for (const PngOptions options : {PngOptions{.filter = 0}, {}, {.palette = true}, {.deflatedTextLast = true}}) {
            writeWithLibpng(scratch, image, options);
            require(readCache(scratch).packing == (image.chunks.empty() ? packing : moved),
                    "a sample cache does not read back");
            samples.push_back(chunksOf(readFile(scratch, 1 << 20)));
        }
    return samples;
}

} // namespace

FuzzTally fuzzScenes(std::uint32_t seed, int rounds) {
    constexpr std::array overrides{
        "container.children[0].position.x=2", "colour.palette.1.at=0.1", "size=9,8,7",
        "pinned[1]={\"radius\":2}",           "container.type=twist",    "materials.0.colour=#102030",
        "container.field.curve.1.0=0.5",      "pinned_from=a.csv"};
    const std::vector<std::string> samples = sampleScenes();
    Mutator mutator(seed);
    return tally(rounds, [&] {
        const std::string& sample = mutator.among(samples);
        const Scene scene = mutator.below(3) == 0
                                ? parseScene(sample, "/", std::array{mutator.mutated(mutator.among(overrides))})
                                : parseScene(mutator.mutated(sample), "/");
        const std::string saved = formatScene(scene, "/");
        try {
            require(parseScene(saved, "/") == scene, "an accepted scene changes when it is saved");
        } catch (const Error& error) {
            require(false, error.what());
        }
    });
}

FuzzTally fuzzPinLists(std::uint32_t seed, int rounds) {
    constexpr std::array samples{"x,y,z,radius,seed\n1.5,2,3,4,99\n-7,8e1,9,2,5\n", "1 2 3 4\n# note\n5\t6 7  8\n",
                                 "\xef\xbb\xbfPins;;\r\n\r\nRadius (mm);Name;Z;Y;X\r\n2,5;\"a;b\";1;2;3\r\n;;;;\r\n"};
    Mutator mutator(seed);
    return tally(rounds, [&] {
        for (const ListedPin& pin : parsePinList(mutator.mutated(mutator.among(samples))))
            require(pin.radius > 0 && std::isfinite(pin.radius) && std::isfinite(pin.position.x) &&
                        std::isfinite(pin.position.y) && std::isfinite(pin.position.z),
                    "an accepted pin is not sound");
    });
}

FuzzTally fuzzCaches(std::uint32_t seed, int rounds) {
    const ScratchFolder folder;
    const auto samples = sampleCaches(folder / "sample.png");
    Mutator mutator(seed);
    return tally(rounds, [&] {
        std::vector<Chunk> chunks = mutator.among(samples);
        const bool afterDeflating = mutator.below(4) == 0;
        const auto mutateOne = [&] {
            Chunk& chunk = mutator.among(chunks);
            if (mutator.below(8) == 0)
                chunk = mutator.among(chunks);
            else
                chunk.second = mutator.mutated(chunk.second);
        };
        if (!afterDeflating)
            mutateOne();
        for (Chunk& chunk : chunks)
            if (chunk.first == "IDAT")
                chunk.second = deflated(chunk.second);
        if (afterDeflating)
            mutateOne();
        const Packing packing = readCache(folder.write("mutant.png", pngOf(chunks))).packing;
        require(std::isnormal(packing.grid.voxel) && packing.grid.voxel > 0, "an accepted grid is not sound");
        for (const Sphere& sphere : packing.spheres)
            require(sphere.seed != 0 && sphere.radius > 0, "an accepted sphere is not sound");
        require(std::isfinite(audit(packing).worstOverlap + packing.volume()), "an accepted radius is not finite");
    });
}

FuzzTally fuzzMeshes(std::uint32_t seed, int rounds) {
    const ScratchFolder folder;
    std::vector<MeshFile> samples = ellFiles();
    // assimp asks for as much memory as an FBX claims. That is an Error, but AddressSanitizer ends the run at it.
    std::erase_if(samples, [](const MeshFile& file) { return file.name.ends_with(".fbx"); });
    Mutator mutator(seed);
    return tally(rounds, [&] {
        const MeshFile& sample = mutator.among(samples);
        const Mesh mesh = readMesh(folder.write(sample.name, mutator.mutated(sample.bytes)), ignoreProgress);
        require(!mesh.triangles.empty() && std::isfinite(longestSide(mesh.bounds)), "an accepted mesh is not sound");
        for (const glm::uvec3 triangle : mesh.triangles)
            for (int corner = 0; corner < 3; ++corner)
                require(glm::length(mesh.points.at(triangle[corner])) < 0.87F, "an accepted point is out of bounds");
    });
}

} // namespace orbfill::test
