#include "packing/scene/parameter.hpp"

namespace orbfill {
namespace {

constexpr Range turn{-1e6, 1e6, -180, 180};
constexpr Range strength{0, 1000, 0, 4};
constexpr Range place{.worldLength = true};
constexpr Range planeOffset{.sliderMin = -0.5, .sliderMax = 0.5, .worldLength = true};
constexpr Range viewDepth{1e-9, 1e12, 0.02, 20, true, true};
constexpr Range pictureSide{1, maxPictureSide};

ParameterInfo row(std::string_view key, std::string_view label, std::string_view tooltip, Range range = {}) {
    return {key, label, tooltip, range, Effect::Redraw};
}

Parameters cameraRows(Camera& camera) {
    return {
        bindValue(camera, &Camera::target, row("target", "Target", "The point that the camera turns around.", place)),
        bindValue(camera, &Camera::yaw, row("yaw", "Yaw", "Degrees around the vertical; 0 looks from +Z.", turn)),
        bindValue(camera, &Camera::pitch, row("pitch", "Pitch", "Degrees above the horizon.", {-90, 90, -90, 90})),
        bindValue(camera, &Camera::distance,
                  row("distance", "Distance", "From the target. Unset, the whole block is in view.", viewDepth)
                      .startingAs([](const ValuesInForce& now) { return now.cameraDistance; })),
        bindValue(camera, &Camera::fieldOfView,
                  row("fov", "Field of view", "Degrees from the picture's top to its bottom.", {1, 150, 5, 100})),
        bindChoice(camera, &Camera::projection,
                   row("projection", "Projection", "In an orthographic view, far spheres are as large as near ones."),
                   {"perspective", "orthographic"}),
        bindValue(camera, &Camera::aperture,
                  row("aperture", "Aperture", "Blurs what is out of focus; 0 keeps all sharp.", {0, 10, 0, 1})),
        bindValue(camera, &Camera::focus,
                  row("focus", "Focus", "The depth that is sharp. Unset, that of the spheres in the middle.", viewDepth)
                      .startingAs([](const ValuesInForce& now) { return now.cameraDistance; })),
    };
}

Parameters imageRows(ColourImage& image) {
    return {
        bindValue(image, &ColourImage::path,
                  row("path", "File", "A PNG or JPEG picture, stretched over the block.").reading(FileKind::Picture)),
        bindChoice(image, &ColourImage::axis, row("axis", "Axis", "The picture is projected along this axis."),
                   {"x", "y", "z"}),
        bindValue(image, &ColourImage::ownColours,
                  row("own_colours", "Own colours", "Off, the picture's brightness runs through the palette.")),
    };
}

Parameters colourRows(Colouring& colour) {
    return {
        bindChoice(colour, &Colouring::by, row("by", "Colour by", "What picks each sphere's place in the palette."),
                   {"radius", "random", "order", "position", "field", "image", "layer", "piece"}),
        bindValue(colour, &Colouring::palette, row("palette", "Palette", "The colours, from low values to high.")),
        bindValue(
            colour, &Colouring::swatches,
            row("swatches", "Exact swatches", "Uses only the palette's own colours: no blends, and no darkening.")),
        bindValue(colour, &Colouring::reverse, row("reverse", "Reverse", "Runs through the palette backwards.")),
        bindValue(colour, &Colouring::scatter,
                  row("scatter", "Scatter", "Moves each sphere along the palette at random.", zeroToOne)),
        bindValue(colour, &Colouring::variation,
                  row("variation", "Variation", "Darkens each sphere at random.", zeroToOne))
            .shownIf(!colour.swatches),
        bindChoice(colour, &Colouring::along, row("along", "Along", "The way that colour by position runs."),
                   {"x", "y", "z", "outward"})
            .shownIf(colour.by == ColourBy::Position),
        bindTree(colour, &Colouring::field, row("field", "Field", "Read at each centre, for colour by field."),
                 NodeKind::Field)
            .shownIf(colour.by == ColourBy::Field),
        bindGroup(colour, &Colouring::image, row("image", "Image", "The picture for colour by image."), imageRows)
            .shownIf(colour.by == ColourBy::Image),
    };
}

Parameters joined(std::initializer_list<Parameters> parts) {
    Parameters rows;
    for (const Parameters& part : parts)
        rows.insert(rows.end(), part.begin(), part.end());
    return rows;
}

// These three serve a material and the vessel.

template <class Owner>
Parameter typeRow(Owner& owner, std::string_view key, std::string_view label) {
    return bindChoice(owner, &Owner::type, row(key, label, "How the surface treats light."),
                      {"diffuse", "metal", "glass", "emissive", "pearl", "candy"});
}

template <class Owner>
Parameter roughnessRow(Owner& owner) {
    return bindValue(owner, &Owner::roughness,
                     row("roughness", "Roughness", "From polished at 0 to dull at 1.", zeroToOne));
}

/// Each type's own number.
template <class Owner>
Parameters amountRows(Owner& owner) {
    return {
        bindValue(owner, &Owner::gloss,
                  row("gloss", "Gloss", "The clear coat on a diffuse surface; 0 is matt.", zeroToOne))
            .shownIf(owner.type == MaterialType::Diffuse),
        bindValue(owner, &Owner::refraction,
                  row("refraction", "Refraction", "The refractive index of glass.", {1, 4, 1, 2.5}))
            .shownIf(owner.type == MaterialType::Glass),
        bindValue(owner, &Owner::glow, row("glow", "Glow", "The brightness of an emissive surface.", {0, 1000, 0, 20}))
            .shownIf(owner.type == MaterialType::Emissive),
        bindValue(owner, &Owner::iridescence,
                  row("iridescence", "Iridescence", "The play of colour in a pearl's lustre.", zeroToOne))
            .shownIf(owner.type == MaterialType::Pearl),
        bindValue(owner, &Owner::translucency,
                  row("translucency", "Translucency", "The share of light that passes through candy.", zeroToOne))
            .shownIf(owner.type == MaterialType::Candy),
    };
}

Parameters materialRows(Material& material) {
    const Parameters first = {
        typeRow(material, "type", "Type"),
        bindValue(material, &Material::weight,
                  row("weight", "Weight", "Its share of the spheres, against the other weights.", {0, 1e6, 0, 1})),
        roughnessRow(material),
        bindValue(material, &Material::roughnessVariation,
                  row("roughness_variation", "Roughness spread", "How far roughness differs by sphere.", zeroToOne)),
    };
    const Parameters last = {
        bindValue(material, &Material::colour, row("colour", "Own colour", "Used as far as the tint says.")),
        bindValue(material, &Material::tint,
                  row("tint", "Tint", "0 takes the palette's colour, 1 the material's own.", zeroToOne)),
    };
    return joined({first, amountRows(material), last});
}

Parameters vesselRows(Vessel& vessel) {
    const Parameters first = {
        bindChoice(vessel, &Vessel::form,
                   row("form", "Form", "A wall around the container, as a jar has, or the container as a solid."),
                   {"none", "wall", "solid"}),
        bindValue(vessel, &Vessel::thickness,
                  row("thickness", "Thickness", "Of the wall. Unset, 2% of the block's longest side.",
                      {1e-9, 1e9, 0.002, 0.1, true, true})
                      .startingAs([](const ValuesInForce& now) { return 2 * now.voxel; }))
            .shownIf(vessel.form == VesselForm::Wall),
        bindValue(vessel, &Vessel::rim,
                  row("rim", "Rim height", "It is open above this height. Unset, it is closed.", planeOffset)
                      .startingAs([](const ValuesInForce& now) { return -0.8 * now.lowestPoint; }, "Closed")),
        typeRow(vessel, "material", "Material"),
        bindValue(vessel, &Vessel::colour, row("colour", "Colour", "In glass, what white becomes behind two walls.")),
        roughnessRow(vessel),
    };
    Parameters rows = joined({first, amountRows(vessel)});
    for (Parameter& later : std::span(rows).subspan(1))
        later.shown = later.shown && vessel.form != VesselForm::None;
    return rows;
}

Parameters choiceRows(MaterialChoice& choice) {
    return {
        bindChoice(choice, &MaterialChoice::by,
                   row("by", "Chosen by",
                       "The weights share out the spheres, the range of radii or the field's range, in the list's "
                       "order. By layer, each takes the next."),
                   {"random", "radius", "layer", "field", "piece"}),
        bindTree(choice, &MaterialChoice::field, row("field", "Field", "Read at each centre, to choose its material."),
                 NodeKind::Field)
            .shownIf(choice.by == MaterialBy::Field),
    };
}

/// For the scene's look, and for a layer's.
template <class Owner>
Parameters paintRows(Owner& owner) {
    return {
        bindGroup(owner, &Owner::colour, row("colour", "Colour", "Each sphere's colour, here and in exports."),
                  colourRows),
        bindList(owner, &Owner::materials,
                 row("materials", "Materials", "Each sphere gets one of these. A scene may have 16 in all.",
                     {0, maxMaterials}),
                 materialRows),
        bindGroup(owner, &Owner::materialChoice,
                  row("material_choice", "Material", "What picks each sphere's material."), choiceRows)
            .shownIf(owner.materials.size() > 1),
    };
}

Parameters sunRows(Sun& sun) {
    return {
        bindValue(sun, &Sun::azimuth, row("azimuth", "Azimuth", "Degrees around the vertical; 0 is +Z.", turn)),
        bindValue(sun, &Sun::elevation, row("elevation", "Elevation", "Degrees above the horizon.", {-90, 90, 0, 90})),
        bindValue(sun, &Sun::strength, row("strength", "Strength", "At 1, white that faces it shows white.", strength)),
        bindValue(sun, &Sun::size,
                  row("size", "Size", "Degrees across. A larger sun casts softer shadows.", {0.5, 90, 0.5, 60})),
        bindValue(sun, &Sun::colour, row("colour", "Colour", "The colour of sunlight.")),
    };
}

Parameters skyRows(Sky& sky) {
    return {
        bindValue(sky, &Sky::strength, row("strength", "Strength", "The light that fills the shadows.", strength)),
        bindValue(sky, &Sky::zenith, row("zenith", "Zenith", "The colour overhead.")),
        bindValue(sky, &Sky::horizon, row("horizon", "Horizon", "The colour at the horizon and below.")),
    };
}

Parameters studioRows(StudioLight& studio) {
    const bool isOn = studio.setup != StudioSetup::None;
    return {
        bindChoice(studio, &StudioLight::setup,
                   row("setup", "Set-up", "Lamps that follow the camera. They replace the sun and the sky."),
                   {"none", "softbox", "rim", "tent", "window"}),
        bindValue(studio, &StudioLight::strength, row("strength", "Strength", "Scales their light.", strength))
            .shownIf(isOn),
        bindValue(studio, &StudioLight::rotation,
                  row("rotation", "Rotation", "Degrees around the vertical, from the camera.", turn))
            .shownIf(isOn),
    };
}

Parameters environmentRows(Environment& environment) {
    return {
        bindValue(environment, &Environment::path,
                  row("path", "File", "A latitude-longitude .exr or .hdr picture. It replaces all other light.")
                      .reading(FileKind::Environment)),
        bindValue(environment, &Environment::strength, row("strength", "Strength", "Scales its light.", strength)),
        bindValue(environment, &Environment::rotation,
                  row("rotation", "Rotation", "Degrees around the vertical.", turn)),
    };
}

Parameters lightRows(Light& light) {
    const bool isOutdoors = light.environment.path.empty() && light.studio.setup == StudioSetup::None;
    return {
        bindGroup(light, &Light::studio, row("studio", "Studio", "Built-in softboxes and rim lights."), studioRows)
            .shownIf(light.environment.path.empty()),
        bindGroup(light, &Light::sun, row("sun", "Sun", "The light that casts shadows."), sunRows).shownIf(isOutdoors),
        bindGroup(light, &Light::sky, row("sky", "Sky", "Soft light from all around."), skyRows).shownIf(isOutdoors),
        bindGroup(light, &Light::environment, row("environment", "Environment", "Light from an HDR picture."),
                  environmentRows),
    };
}

Parameters backdropRows(Backdrop& backdrop) {
    return {
        bindChoice(backdrop, &Backdrop::background,
                   row("background", "Background", "A plain colour, or the sky or environment that gives the light."),
                   {"colour", "sky"}),
        bindValue(backdrop, &Backdrop::colour, row("colour", "Colour", "Of the plain background and the ground.")),
        bindValue(backdrop, &Backdrop::ground, row("ground", "Ground", "A floor that catches shadows.")),
        bindValue(backdrop, &Backdrop::height,
                  row("height", "Ground height", "Unset, the ground lies under the lowest sphere.", planeOffset)
                      .startingAs([](const ValuesInForce& now) { return now.lowestPoint; })),
    };
}

Parameters sectionRows(SectionPlane& section) {
    return {
        bindChoice(section, &SectionPlane::mode,
                   row("mode", "Mode", "Cut through the spheres, or hide those whose centres lie beyond the plane."),
                   {"off", "cut", "hide"}),
        bindValue(section, &SectionPlane::normal,
                  row("normal", "Normal", "Points to the side that is removed.", {-1e6, 1e6, -1, 1})),
        bindValue(section, &SectionPlane::offset,
                  row("offset", "Offset", "From the origin, along the normal.", planeOffset)),
    };
}

Parameters renderRows(RenderSettings& render) {
    using Settings = RenderSettings;
    return {
        bindValue(render, &Settings::width, row("width", "Width", "Of a still, in pixels.", pictureSide)),
        bindValue(render, &Settings::height, row("height", "Height", "Of a still, in pixels.", pictureSide)),
        bindValue(render, &Settings::samples,
                  row("samples", "Samples", "Paths for each pixel. Unset, 256 on a GPU and 16 in software.",
                      {1, 1 << 20, 1, 4096, true})
                      .startingAs([](const ValuesInForce&) { return 64.0; })),
        bindValue(render, &Settings::bounces,
                  row("bounces", "Bounces", "How often light may bounce. Glass gets 8 more.", {1, 64, 1, 16})),
        bindValue(render, &Settings::denoise, row("denoise", "Denoise", "Smooths grain within each sphere.")),
        bindValue(render, &Settings::transparent,
                  row("transparent", "Transparent", "PNG and EXR stills keep only the spheres and their shadows.")),
        bindValue(render, &Settings::exposure,
                  row("exposure", "Exposure", "In stops: 1 doubles the light.", {-20, 20, -4, 4})),
        bindChoice(render, &Settings::toneMap,
                   row("tone_map", "Tone map", "Filmic rolls highlights off to white; linear clips them."),
                   {"filmic", "linear"}),
        bindChoice(render, &Settings::pass,
                   row("pass", "Pass", "The lit picture, or an unlit map for a material in another program."),
                   {"picture", "colour", "normal", "height"}),
    };
}

} // namespace

Parameters lookParametersOf(Layer& layer) {
    Parameters rows = paintRows(layer);
    std::get<Group>(rows.front().slot).given = &layer.hasColour;
    rows.front().isDefault = !layer.hasColour;
    return rows;
}

Parameters parametersOf(Look& look) {
    const Parameters paint = paintRows(look);
    return {
        bindGroup(look, &Look::camera, row("camera", "Camera", "Where the picture is taken from."), cameraRows),
        paint[0],
        paint[1],
        paint[2],
        bindChoice(look, &Look::form, row("form", "Draw as", "A shape inscribed in each sphere, turned by its seed."),
                   {"sphere", "cube", "octahedron", "capsule", "torus"}),
        bindGroup(look, &Look::vessel, row("vessel", "Vessel", "Shows the container, or else the block, in pictures."),
                  vesselRows),
        bindGroup(look, &Look::light, row("light", "Light", "Sun and sky, a studio, or an HDR environment."),
                  lightRows),
        bindGroup(look, &Look::backdrop, row("backdrop", "Backdrop", "The background and the ground."), backdropRows),
        bindGroup(look, &Look::section, row("section", "Section", "A plane that opens the packing."), sectionRows),
        bindGroup(look, &Look::render, row("render", "Render", "The size, quality and exposure of pictures."),
                  renderRows),
        bindChoice(look, &Look::unit, {"unit", "Unit", "What one world unit is in an SVG.", {}, Effect::None},
                   {unitNames.begin(), unitNames.end()})
            .shownIf(false),
    };
}

} // namespace orbfill
