#include "packing/base/progress.hpp"
#include "packing/meshes/gltf_file.hpp"
#include "packing/meshes/readers.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace orbfill::mesh_files {
namespace {

enum Mode : std::uint8_t { Triangles = 4, Strip, Fan };

constexpr const char* instancingExtension = "EXT_mesh_gpu_instancing";

void checkExtensions(const Json& root) {
    constexpr std::array known{"KHR_mesh_quantization", "EXT_meshopt_compression", "KHR_draco_mesh_compression",
                               instancingExtension};
    constexpr std::array looksOnly{"material", "texture", "light", "technique"};
    for (const std::string name : member(root, "extensionsRequired"))
        if (std::ranges::count(known, name) == 0 &&
            std::ranges::none_of(looksOnly, [&](const char* word) { return name.find(word) != std::string::npos; }))
            throw Fault("needs the glTF extension {}, which Orbfill lacks", name);
}

glm::dmat4 compose(glm::dvec3 translation, glm::dvec4 rotation, glm::dvec3 scale) {
    const glm::dquat turn = glm::normalize(glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z));
    return glm::scale(glm::translate(glm::dmat4(1), translation) * glm::mat4_cast(turn), scale);
}

/// A vector or matrix.
template <class Numbers>
Numbers numbersOf(const Json& node, const char* key, Numbers numbers) {
    if (const Json& list = member(node, key); !list.is_null())
        for (std::size_t index = 0; index < sizeof numbers / sizeof(double); ++index)
            glm::value_ptr(numbers)[index] = list.at(index).get<double>();
    return numbers;
}

glm::dmat4 localTransformOf(const Json& node) {
    return numbersOf(node, "matrix",
                     compose(numbersOf(node, "translation", glm::dvec3(0)),
                             numbersOf(node, "rotation", glm::dvec4(0, 0, 0, 1)),
                             numbersOf(node, "scale", glm::dvec3(1))));
}

struct PlacedNode {
    const Json* node;
    glm::dmat4 world;
};

/// These nodes and all below them.
std::vector<PlacedNode> placeNodes(const GltfFile& file, const Json& roots) {
    // Some files give a node several parents, so a walk may be longer than their list.
    const std::size_t longestWalk = member(file.root(), "nodes").size() + 1'000'000;
    std::vector<PlacedNode> placed, pending;
    const auto add = [&](const Json& indices, const glm::dmat4& parent) {
        for (const Json& index : indices) {
            const Json& node = file.item("nodes", index);
            pending.push_back({&node, parent * localTransformOf(node)});
        }
    };
    for (add(roots, glm::dmat4(1)); !pending.empty();) {
        if (placed.size() + pending.size() > longestWalk)
            throw Fault("is damaged: its nodes form a loop");
        placed.push_back(pending.back());
        pending.pop_back();
        add(member(*placed.back().node, "children"), placed.back().world);
    }
    return placed;
}

Json nodesWithoutParent(const GltfFile& file) {
    const Json& nodes = member(file.root(), "nodes");
    std::vector<bool> isChild(nodes.size());
    for (const Json& node : nodes)
        for (const Json& child : member(node, "children"))
            isChild[file.indexIn("nodes", child)] = true;
    Json roots = Json::array();
    for (std::size_t index = 0; index < isChild.size(); ++index)
        if (!isChild[index])
            roots.push_back(index);
    return roots;
}

/// The nodes with a mesh in the default scene, or else the first, or else the whole file.
std::vector<PlacedNode> shownMeshes(const GltfFile& file) {
    std::vector<PlacedNode> nodes =
        member(file.root(), "scenes").empty()
            ? placeNodes(file, nodesWithoutParent(file))
            : placeNodes(file, member(file.item("scenes", wholeNumber(file.root(), "scene", 0)), "nodes"));
    std::erase_if(nodes, [](const PlacedNode& placed) { return !placed.node->contains("mesh"); });
    return nodes;
}

std::size_t modeOf(const Json& primitive) {
    return wholeNumber(primitive, "mode", Triangles);
}

std::size_t countOf(const GltfFile& file, const Json& accessor) {
    return wholeNumber(file.item("accessors", accessor), "count");
}

/// From the JSON alone. Points and lines have none.
std::size_t triangleCount(const GltfFile& file, const Json& primitive) {
    const Json& positions = member(member(primitive, "attributes"), "POSITION");
    const std::size_t mode = modeOf(primitive);
    if (positions.is_null() || mode < Triangles || mode > Fan)
        return 0;
    const std::size_t corners = countOf(file, primitive.contains("indices") ? primitive["indices"] : positions);
    return mode == Triangles ? corners / 3 : std::max<std::size_t>(corners, 2) - 2;
}

const Json& instanceAttributesOf(const Json& node) {
    return member(extension(node, instancingExtension), "attributes");
}

std::size_t instanceCount(const GltfFile& file, const Json& node) {
    const Json& attributes = instanceAttributesOf(node);
    return attributes.empty() ? 1 : countOf(file, attributes.front());
}

/// Gives the transform of each of a node's copies. One without instancing has a single copy.
auto instancesOf(GltfFile& file, const Json& node) {
    const auto load = [&](const char* name, std::size_t width) {
        const Json& index = member(instanceAttributesOf(node), name);
        return index.is_null() ? Accessor() : file.accessor(index, width, instanceCount(file, node));
    };
    const Accessor shifts = load("TRANSLATION", 3), turns = load("ROTATION", 4), scales = load("SCALE", 3);
    return [=](std::size_t at) {
        return compose(shifts.count > 0 ? shifts.vec3(at) : glm::dvec3(0),
                       turns.count > 0 ? glm::dvec4(turns.vec3(at), turns.at(at, 3)) : glm::dvec4(0, 0, 0, 1),
                       scales.count > 0 ? scales.vec3(at) : glm::dvec3(1));
    };
}

/// A primitive's vertices, as its morph targets and then its skin move them.
class PosedVertices {
public:
    PosedVertices(GltfFile& file, const Json& primitive, const Json& morphWeights, std::span<const glm::dmat4> joints)
        : positions_(file.attribute(primitive, "POSITION", 3)), joints_(joints) {
        const Json& targets = member(primitive, "targets");
        for (std::size_t index = 0; index < std::min(targets.size(), morphWeights.size()); ++index)
            if (morphWeights[index] != 0 && targets[index].contains("POSITION"))
                morphs_.emplace_back(file.accessor(targets[index]["POSITION"], 3, count()),
                                     morphWeights[index].get<double>());
        for (int set = 0; !joints.empty() && primitive["attributes"].contains(fmt::format("JOINTS_{}", set)); ++set)
            influences_.emplace_back(file.attribute(primitive, fmt::format("JOINTS_{}", set), 4, count()),
                                     file.attribute(primitive, fmt::format("WEIGHTS_{}", set), 4, count()));
    }

    std::size_t count() const { return positions_.count; }

    /// If so, they are in the scene's coordinates and not in their node's.
    bool areSkinned() const { return !influences_.empty(); }

    glm::dvec3 operator[](std::size_t vertex) const {
        if (vertex >= count())
            failAtIndex();
        glm::dvec3 point = positions_.vec3(vertex);
        for (const auto& [offsets, weight] : morphs_)
            point += weight * offsets.vec3(vertex);
        glm::dvec4 blend(0); // w sums the weights, which rounding or the exporter may have left off 1
        for (const auto& [joints, weights] : influences_)
            for (std::size_t slot = 0; slot < 4; ++slot)
                if (const double weight = weights.at(vertex, slot); weight != 0)
                    blend += weight * (joint(joints.at(vertex, slot)) * glm::dvec4(point, 1));
        return blend.w != 0 ? glm::dvec3(blend) / blend.w : point;
    }

private:
    const glm::dmat4& joint(double index) const {
        if (!(index >= 0 && index < static_cast<double>(joints_.size())))
            throw Fault("is damaged: a vertex names a joint that its skin lacks");
        return joints_[static_cast<std::size_t>(index)];
    }

    Accessor positions_;
    std::vector<std::pair<Accessor, double>> morphs_;
    std::vector<std::pair<Accessor, Accessor>> influences_;
    std::span<const glm::dmat4> joints_;
};

TriangleSoup soupOf(const PosedVertices& vertices, const std::optional<Accessor>& indices, std::size_t mode,
                    const Progress& progress) {
    TriangleSoup soup;
    std::vector<std::uint32_t> corners(indices ? indices->count : vertices.count());
    // Many small primitives may share one long list of vertices. Each then takes only those that it uses.
    const bool takesAll = vertices.count() <= corners.size();
    soup.points.reserve(std::min(vertices.count(), corners.size()));
    for (std::size_t at = 0; at < corners.size(); ++at) {
        reportSparsely(progress, at, corners.size());
        const std::uint32_t vertex = indices ? toIndex(indices->at(at)) : static_cast<std::uint32_t>(at);
        corners[at] = takesAll ? vertex : static_cast<std::uint32_t>(at);
        if (at < vertices.count())
            soup.addPoint(vertices[takesAll ? at : vertex]);
    }
    for (std::size_t last = 2; last < corners.size(); last += mode == Triangles ? 3 : 1)
        soup.addTriangle(mode == Strip
                             ? stripTriangle(corners, last)
                             : glm::uvec3(corners[mode == Fan ? 0 : last - 2], corners[last - 1], corners[last]));
    soup.finish(ignoreProgress);
    return soup;
}

class SceneReader {
public:
    SceneReader(GltfFile& file, const Progress& progress) : file_(file), progress_(progress) {}

    TriangleSoup read() {
        const std::vector<PlacedNode> nodes = shownMeshes(file_);
        for (const PlacedNode& placed : nodes)
            for (const Json& primitive : member(meshOf(*placed.node), "primitives")) {
                total_ += triangleCount(file_, primitive) * instanceCount(file_, *placed.node);
                checkTriangleCount(total_);
            }
        for (const PlacedNode& placed : nodes)
            add(*placed.node, placed.world);
        return std::move(soup_);
    }

private:
    const Json& meshOf(const Json& node) const { return file_.item("meshes", node["mesh"]); }

    void add(const Json& node, const glm::dmat4& world) {
        const Json& morphWeights = member(node.contains("weights") ? node : meshOf(node), "weights");
        const std::vector<glm::dmat4> joints = jointsOf(node);
        const std::size_t copies = instanceCount(file_, node);
        for (const Json& primitive : member(meshOf(node), "primitives")) {
            const std::size_t triangles = triangleCount(file_, primitive);
            if (triangles * copies == 0)
                continue;
            const PosedVertices vertices(file_, primitive, morphWeights, joints);
            const TriangleSoup part = soupOf(vertices, file_.indices(primitive), modeOf(primitive),
                                             partOf(progress_, fractionAfter(0), fractionAfter(triangles)));
            const auto instance = instancesOf(file_, node);
            for (std::size_t copy = 0; copy < copies; ++copy) {
                soup_.addPlaced(part, vertices.areSkinned() ? instance(copy) : world * instance(copy));
                progress_(fractionAfter(0));
            }
        }
    }

    double fractionAfter(std::size_t moreTriangles) const {
        return std::min(1.0, static_cast<double>(soup_.triangles.size() + moreTriangles) / static_cast<double>(total_));
    }

    /// For each joint of the node's skin, from the mesh as it was bound to the scene as it is posed.
    std::vector<glm::dmat4> jointsOf(const Json& node) {
        if (!node.contains("skin"))
            return {};
        if (worlds_.empty())
            for (const PlacedNode& placed : placeNodes(file_, nodesWithoutParent(file_)))
                worlds_.emplace(placed.node, placed.world);
        const Json& skin = file_.item("skins", node["skin"]);
        std::vector<glm::dmat4> joints;
        for (const Json& index : member(skin, "joints")) {
            const auto world = worlds_.find(&file_.item("nodes", index));
            if (world == worlds_.end())
                throw Fault("is damaged: its nodes form a loop");
            joints.push_back(world->second);
        }
        if (!skin.contains("inverseBindMatrices"))
            return joints;
        const Accessor inverseBinds = file_.accessor(skin["inverseBindMatrices"], 16, joints.size());
        for (std::size_t joint = 0; joint < joints.size(); ++joint) {
            glm::dmat4 inverseBind;
            for (std::size_t at = 0; at < 16; ++at)
                glm::value_ptr(inverseBind)[at] = inverseBinds.at(joint, at);
            joints[joint] *= inverseBind;
        }
        return joints;
    }

    GltfFile& file_;
    const Progress& progress_;
    std::size_t total_ = 0;
    std::map<const Json*, glm::dmat4> worlds_;
    TriangleSoup soup_;
};

} // namespace

TriangleSoup readGltf(const std::filesystem::path& path, const Progress& progress) try {
    // Buffers are loaded between the meshes, so the two take turns to report.
    double loaded = 0, built = 0;
    const auto reporter = [&](double& share) -> Progress {
        return [&](double fraction) {
            share = fraction;
            progress(0.3 * loaded + 0.7 * built);
        };
    };
    GltfFile file(path, reporter(loaded));
    checkExtensions(file.root());
    return SceneReader(file, reporter(built)).read();
} catch (const Json::exception& error) {
    const std::string_view message = error.what();
    throw Fault("is damaged: in its JSON, {}", message.substr(message.find(' ') + 1));
}

} // namespace orbfill::mesh_files
