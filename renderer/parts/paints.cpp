#include "renderer/parts/paints.hpp"

#include <algorithm>

namespace orbfill {

std::vector<Material> materialsOf(const Look& look) {
    std::vector<Material> materials = look.materials;
    materials.resize(std::min<std::size_t>(materials.size(), maxMaterials));
    const auto weighs = [](const Material& material) { return material.weight > 0; };
    return std::any_of(materials.begin(), materials.end(), weighs) ? materials : Look{}.materials;
}

void Paints::paint(const Scene& scene, const SphereSet& spheres, const SphereBounds& bounds, Assets& assets) {
    const Colouring& colouring = scene.look.colour;
    const NamedTree field[] = {
        {"colourField", NodeKind::Field, colouring.by == ColourBy::Field ? colouring.field.active() : nullptr}};
    const TreeProgram tree(field, spheres.grid(), assets);
    program_.load({"render/paint.comp.glsl", {}, {{"colour_field.glsl", tree.glsl()}}});
    tree.bind(program_);
    spheres.bind(program_);
    usePalette(colouring.palette);
    useMaterials(materialsOf(scene.look));
    usePicture(colouring, assets.progress());

    paints_.reserve("the spheres' colours", (spheres.count() + 1ULL) * sizeof(std::uint32_t));
    const Box box = bounds.worldBox(spheres.grid());
    program_.bind("Paints", paints_)
        .set("colourBy", colouring.by)
        .set("along", colouring.along)
        .set("reverse", colouring.reverse)
        .set("scatter", colouring.scatter)
        .set("variation", colouring.variation)
        .set("radiusRange", bounds.radii())
        .set("boundsLow", box.low)
        .set("boundsHigh", box.high)
        .set("blockSize", scene.rules.size)
        .run(spheres.count());
    program_.checkLoops("colour.field takes more steps for one sphere", "use fewer shapes or octaves");
}

void Paints::usePalette(const Palette& palette) {
    std::vector<glm::vec4> stops;
    stops.reserve(palette.stops.size());
    for (const Palette::Stop& stop : palette.stops)
        stops.emplace_back(stop.colour.srgb, stop.at);
    palette_ = gpu::Buffer("the palette", stops);
    program_.bind("Palette", palette_).set("stopCount", static_cast<int>(stops.size()));
}

void Paints::useMaterials(const std::vector<Material>& materials) {
    std::vector<glm::vec4> tints;
    std::vector<glm::vec4> shares;
    float weight = 0;
    for (const Material& material : materials) {
        weight += material.weight;
        tints.emplace_back(material.colour.srgb, material.tint);
        shares.emplace_back(weight);
    }
    for (glm::vec4& share : shares)
        share /= weight;
    program_.set("tints", tints).set("shares", shares).set("materialCount", static_cast<int>(materials.size()));
}

void Paints::usePicture(const Colouring& colouring, const Progress& progress) {
    constexpr int longestSide = 2048;
    const FileVersion source(colouring.by == ColourBy::Image ? colouring.image.path : "");
    if (pictureSource_ != source) {
        const LoadedPicture loaded = source.path.empty()
                                         ? LoadedPicture{{1, 1}, {glm::vec4(0.8F)}}
                                         : loadPicture(source.path, Encoding::Srgb, longestSide, progress);
        pictureSource_.reset();
        picture_.resize("the colour picture", gpu::Format::Rgba16f, loaded.size, gpu::Filter::Linear);
        picture_.write(loaded.texels);
        pictureSource_ = source;
    }
    program_.bind("picture", picture_)
        .set("pictureAxis", colouring.image.axis)
        .set("ownColours", colouring.image.ownColours);
}

} // namespace orbfill
