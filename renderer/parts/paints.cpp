#include "renderer/parts/paints.hpp"

#include <algorithm>

namespace orbfill {
namespace {

bool anyWeighs(const std::vector<Material>& materials) {
    return std::ranges::any_of(materials, [](const Material& material) { return material.weight > 0; });
}

const std::vector<Material>& sceneMaterials(const Look& look) {
    static const Look plain;
    return anyWeighs(look.materials) ? look.materials : plain.materials;
}

} // namespace

std::vector<Material> materialsOf(const Scene& scene) {
    std::vector<Material> materials = sceneMaterials(scene.look);
    for (const Layer& layer : scene.rules.layers)
        materials.insert(materials.end(), layer.materials.begin(), layer.materials.end());
    materials.resize(std::min<std::size_t>(materials.size(), maxMaterials));
    return materials;
}

bool paintsAlike(const Scene& first, const Scene& second) {
    const auto paintOf = [](const auto& owner) {
        return std::tie(owner.colour, owner.materials, owner.materialChoice);
    };
    const auto alike = [&](const Layer& a, const Layer& b) {
        return a.hasColour == b.hasColour && paintOf(a) == paintOf(b);
    };
    return paintOf(first.look) == paintOf(second.look) && first.rules.size == second.rules.size &&
           std::ranges::equal(first.rules.layers, second.rules.layers, alike);
}

void Paints::paint(const Scene& scene, const SphereSet& spheres, const SphereBounds& ownBounds, Assets& assets) {
    const SphereSet& model = spheres.paintModel() ? *spheres.paintModel() : spheres;
    if (spheres.paintModel())
        modelBounds_.update(model);
    const SphereBounds& bounds = spheres.paintModel() ? modelBounds_ : ownBounds;
    const std::vector<Layer>& layers = scene.rules.layers;
    LayerMask sharingColour = ~0U;
    LayerMask sharingMaterials = ~0U;
    for (std::size_t index = 0; index < layers.size(); ++index) {
        sharingColour &= ~(layers[index].hasColour ? 2U << index : 0);
        sharingMaterials &= ~(anyWeighs(layers[index].materials) ? 2U << index : 0);
    }
    paints_.reserve("the spheres' colours", (spheres.count() + 1ULL) * sizeof(std::uint32_t));
    brushes_.erase(brushes_.upper_bound(layers.size()), brushes_.end());

    auto materialsBefore = static_cast<int>(sceneMaterials(scene.look).size());
    for (std::size_t layer = 0; layer <= layers.size(); ++layer) {
        const LayerMask own = 1U << layer;
        const Layer* coloured = (sharingColour & own) == 0 ? &layers[layer - 1] : nullptr;
        const Layer* finished = (sharingMaterials & own) == 0 ? &layers[layer - 1] : nullptr;
        if (layer == 0 || coloured != nullptr || finished != nullptr) {
            const Colouring& colouring = coloured != nullptr ? coloured->colour : scene.look.colour;
            Brush& brush = brushes_[layer];
            brush.load(colouring, finished != nullptr ? finished->materialChoice : scene.look.materialChoice,
                       spheres.grid(), assets);
            brush.useColours(colouring, assets.progress());
            brush.useMaterials(finished != nullptr ? finished->materials : sceneMaterials(scene.look),
                               finished != nullptr ? materialsBefore : 0);
            const SphereBounds::Extent extent = bounds.of(coloured != nullptr ? own : sharingColour);
            spheres.bind(brush.program);
            useGrid(brush.program, model.grid());
            brush.program.set("hasBirthplaces", &model != &spheres)
                .bind("birthplaceTexels", &model != &spheres ? spheres.birthplaces() : paints_, gpu::Format::R32f);
            brush.program.bind("Paints", paints_)
                .set("paintedLayers", layer == 0 ? sharingColour & sharingMaterials : own)
                .set("layerCount", static_cast<float>(scene.rules.layerCount()))
                .set("kindsOfPiece", spheres.hasPieces() ? spheres.download().kindCount() : 1U)
                .set("radiusRange", extent.radii)
                .set("indexRange", extent.indices)
                .set("boundsLow", glm::vec3(model.grid().toWorld(extent.box.low)))
                .set("boundsHigh", glm::vec3(model.grid().toWorld(extent.box.high)))
                .set("materialRadiusRange", bounds.of(finished != nullptr ? own : sharingMaterials).radii)
                .set("blockSize", scene.rules.size)
                .run(spheres.count());
            brush.fields.reset();
            brush.program.checkLoops("colour.field takes more steps for one sphere", "use fewer shapes or octaves");
        }
        materialsBefore += layer > 0 ? static_cast<int>(layers[layer - 1].materials.size()) : 0;
    }
}

void Paints::Brush::load(const Colouring& colouring, const MaterialChoice& choice, const Grid& grid, Assets& assets) {
    const NamedTree trees[] = {
        {"colourField", NodeKind::Field, colouring.by == ColourBy::Field ? colouring.field.active() : nullptr},
        {"materialField", NodeKind::Field, choice.by == MaterialBy::Field ? choice.field.active() : nullptr}};
    const TreeProgram& made = fields.emplace(trees, grid, assets);
    made.bind(program.load({"render/paint.comp.glsl", {}, {{"colour_field.glsl", made.glsl()}}}));
    program.set("materialBy", choice.by);
}

void Paints::Brush::useColours(const Colouring& colouring, const Progress& progress) {
    std::vector<glm::vec4> stops;
    stops.reserve(colouring.palette.stops.size());
    for (const Palette::Stop& stop : colouring.palette.stops)
        stops.emplace_back(stop.colour.srgb, stop.at);
    palette = gpu::Buffer("the palette", stops);

    constexpr int longestSide = 2048;
    const FileVersion source(colouring.by == ColourBy::Image ? colouring.image.path : "");
    if (pictureSource != source) {
        const LoadedPicture loaded = source.path.empty()
                                         ? LoadedPicture{{1, 1}, {glm::vec4(0.8F)}}
                                         : loadPicture(source.path, Encoding::Srgb, longestSide, progress);
        pictureSource.reset();
        picture.resize("the colour picture", gpu::Format::Rgba16f, loaded.size, gpu::Filter::Linear);
        picture.write(loaded.texels);
        pictureSource = source;
    }
    program.bind("Palette", palette)
        .set("stopCount", static_cast<int>(stops.size()))
        .set("swatches", colouring.swatches);
    program.bind("picture", picture)
        .set("pictureAxis", colouring.image.axis)
        .set("ownColours", colouring.image.ownColours);
    program.set("colourBy", colouring.by).set("along", colouring.along).set("reverse", colouring.reverse);
    program.set("scatter", colouring.scatter).set("variation", colouring.swatches ? 0 : colouring.variation);
}

void Paints::Brush::useMaterials(std::span<const Material> materials, int first) {
    std::vector<glm::vec4> tints;
    std::vector<glm::vec4> shares;
    float weight = 0;
    for (const Material& material : materials.first(std::min<std::size_t>(materials.size(), maxMaterials))) {
        weight += material.weight;
        tints.emplace_back(material.colour.srgb, material.tint);
        shares.emplace_back(weight);
    }
    for (glm::vec4& share : shares)
        share /= weight;
    program.set("tints", tints)
        .set("shares", shares)
        .set("materialCount", static_cast<int>(tints.size()))
        .set("firstMaterial", first);
}

} // namespace orbfill
