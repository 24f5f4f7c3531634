#include "packing/pieces/piece_tables.hpp"

#include <algorithm>
#include <bit>

namespace orbfill {
namespace {

using glsl::KindPart;
using Kind = std::array<glm::vec4, static_cast<int>(KindPart::Count)>;

glm::vec4& partOf(Kind& kind, KindPart part) {
    return kind[static_cast<int>(part)];
}

/// Returns where it begins.
float appendTree(std::vector<glm::uvec4>& texels, const SampleTree& tree) {
    const std::size_t start = texels.size();
    for (const SampleTree::Patch& patch : tree.patches)
        texels.insert(texels.end(),
                      {glm::floatBitsToUint(patch.ball),
                       {glm::floatBitsToUint(patch.tip), start + 2 * tree.patches.size() + patch.firstNode}});
    for (const SampleTree::Node& node : tree.nodes)
        texels.emplace_back(glm::floatBitsToUint(node.point), node.reach);
    return static_cast<float>(start);
}

/// The fields lie in equal slots of one texture.
class FieldAtlas {
public:
    explicit FieldAtlas(std::span<const std::shared_ptr<const PreparedPiece>> pieces) {
        for (const auto& piece : pieces)
            slot_ = glm::max(slot_, piece->field.nodes);
        const int count = std::max(static_cast<int>(pieces.size()), 1);
        size = slot_ * glm::ivec3((count + slotsDeep - 1) / slotsDeep, 1, std::min(count, slotsDeep));
        texels.resize(static_cast<std::size_t>(size.x) * size.y * size.z);
    }

    /// Returns where its middle lies, in texels.
    glm::vec3 add(const PieceField& field) {
        const glm::ivec3 low = slot_ * glm::ivec3(used_ / slotsDeep, 0, used_ % slotsDeep);
        ++used_;
        const float* row = field.distances.data();
        for (std::size_t z = low.z; z < low.z + static_cast<std::size_t>(field.nodes.z); ++z)
            for (int y = 0; y < field.nodes.y; ++y, row += field.nodes.x)
                std::copy_n(row, field.nodes.x, &texels[(z * size.y + y) * size.x + low.x]);
        return glm::vec3(low) + 0.5F * glm::vec3(field.nodes);
    }

    glm::ivec3 size;
    std::vector<float> texels;

private:
    static constexpr int slotsDeep = 8;
    glm::ivec3 slot_{1};
    int used_ = 0;
};

} // namespace

void PieceTables::update(std::span<const Piece> pieces, const Progress& progress) {
    std::vector<std::shared_ptr<const PieceMesh>> meshes(pieces.size());
    std::ranges::transform(pieces, meshes.begin(), &Piece::mesh);
    if (held_ == meshes)
        return;
    held_.reset();
    std::vector<const PieceMesh*> distinct;
    std::vector<std::shared_ptr<const PreparedPiece>> prepared;
    for (std::size_t index = 0; const auto& mesh : meshes) {
        const Progress step = stepOf(progress, index++, meshes.size());
        if (std::ranges::count(distinct, mesh.get()) > 0)
            continue;
        distinct.push_back(mesh.get());
        prepared.push_back(mesh->prepared
                               ? mesh->prepared
                               : std::make_shared<const PreparedPiece>(PreparedPiece::of(*mesh, baker_, step)));
    }

    FieldAtlas atlas(prepared);
    std::vector<Kind> kinds(glsl::noPiece + 1);
    std::vector<glsl::TriangleBox> boxes;
    std::vector<PreparedPiece::Corner> corners;
    std::vector<glm::uvec4> samples;
    for (std::size_t index = 0; index < distinct.size(); ++index) {
        const PieceMesh& mesh = *distinct[index];
        const PreparedPiece& piece = *prepared[index];
        const PieceField& field = piece.field;
        Kind kind{};
        partOf(kind, KindPart::FieldSize) = {glm::vec3(field.nodes / 2) * field.spacing, field.spacing};
        partOf(kind, KindPart::FieldPlace) = {atlas.add(field) / glm::vec3(atlas.size), piece.coverRadius};
        partOf(kind, KindPart::Starts) = {boxes.size(), corners.size() / 3, samples.size(), mesh.triangles.size()};
        for (const glm::vec4 cluster : piece.clusters)
            samples.push_back(glm::floatBitsToUint(cluster));
        partOf(kind, KindPart::Samples) = {appendTree(samples, piece.edges), piece.edges.patches.size(),
                                           appendTree(samples, piece.cover), piece.cover.patches.size()};
        partOf(kind, KindPart::Core) = mesh.core;
        partOf(kind, KindPart::Mass) = {field.centroid, 0.7F * piece.meanReach};
        partOf(kind, KindPart::Traits).x = piece.hasRim ? 1 : 0;
        boxes.insert(boxes.end(), mesh.boxes.begin(), mesh.boxes.end());
        corners.insert(corners.end(), piece.corners.begin(), piece.corners.end());
        for (std::size_t user = 0; user < meshes.size(); ++user)
            kinds[user] = meshes[user].get() == &mesh ? kind : kinds[user];
    }
    const float centre = appendTree(samples, SampleTree({glm::vec3(0)}));
    partOf(kinds.back(), KindPart::FieldSize) = glm::vec4(1);
    partOf(kinds.back(), KindPart::Samples) = {centre, 1, centre, 1};
    partOf(kinds.back(), KindPart::Core) = partOf(kinds.back(), KindPart::Mass) = {0, 0, 0, 1};

    constexpr std::string_view purpose = "the pieces' meshes";
    kinds_ = gpu::Buffer(purpose, kinds);
    boxes_ = gpu::Buffer(purpose, boxes);
    corners_ = gpu::Buffer(purpose, corners);
    samples_ = gpu::Buffer(purpose, samples);
    fields_ = gpu::Texture("the pieces' distance fields", gpu::Format::R32f, atlas.size);
    fields_.setSampling(gpu::Filter::Linear);
    fields_.write(atlas.texels);
    held_ = std::move(meshes);
}

void PieceTables::bind(gpu::Program& program) const {
    program.bind("pieceKinds", kinds_, gpu::Format::Rgba32f).bind("pieceBoxes", boxes_, gpu::Format::Rgba32ui);
    program.bind("pieceCorners", corners_, gpu::Format::Rgba32ui).bind("pieceSamples", samples_, gpu::Format::Rgba32ui);
    program.bind("pieceFields", fields_).set("fieldTexel", 1.F / glm::vec3(fields_.size()));
}

} // namespace orbfill
