#include "packing/scene/parameter.hpp"
#include "packing/scene/scene_checks.hpp"
#include "shaders/spheres/records.hpp"

#include <algorithm>

namespace orbfill {
namespace {

constexpr double leastLength = 1e-6;
constexpr double mostLength = 1e9;
constexpr double mostWhole = 0xffffffffU;
constexpr Range gapRange{0, mostLength, 0, 0.05, false, true};

/// A positive length whose slider runs between two fractions of the block.
constexpr Range length(double sliderMin, double sliderMax) {
    return {leastLength, mostLength, sliderMin, sliderMax, true, true};
}

Parameters radiusParameters(RadiusRule& radius) {
    return {
        bindValue(radius, &RadiusRule::min,
                  {"min", "Smallest", "No sphere is smaller. Halving it takes eight times the voxels.",
                   length(0.002, 0.1), Effect::Reallocate}),
        bindValue(radius, &RadiusRule::max,
                  {"max", "Largest", "The radius a dart wants where the field is 1. It gets as much of it as fits.",
                   length(0.002, 0.5)}),
        bindTree(radius, &RadiusRule::field,
                 {"field", "Size field", "Sets the wanted radius from place to place: smallest at 0, largest at 1."},
                 NodeKind::Field),
        bindValue(radius, &RadiusRule::variation,
                  {"variation", "Variation",
                   "Moves each sphere's wanted radius towards the smallest by a random share, up to this one.",
                   zeroToOne}),
        bindValue(radius, &RadiusRule::fraction,
                  {"fraction",
                   "Room taken",
                   "The share of the free room that a dart takes. Below 1, spheres float apart. Tight ignores it.",
                   {0.01, 1, 0.1, 1}}),
    };
}

Parameters sizeParameters(Size& size) {
    return {
        bindValue(size, &Size::radius, {"radius", "Radius", "One exact radius.", length(0.002, 0.5)}),
        bindValue(size, &Size::min, {"min", "From", "In its place: the least of an even band.", length(0.002, 0.5)}),
        bindValue(size, &Size::max, {"max", "To", "The greatest of the band.", length(0.002, 0.5)}),
        bindValue(size, &Size::share, {"share", "Share", "Against the other shares.", {0, 1e9, 0, 1}}),
    };
}

Parameters pieceParameters(PieceRule& piece) {
    return {
        bindChoice(piece, &PieceRule::form,
                   {"form", "Form", "A mesh of your own, or a built-in form in place of its file."},
                   {"mesh", "sphere", "cube", "octahedron", "capsule", "torus"}),
        bindValue(piece, &PieceRule::path,
                  {"path", "File", "The mesh. Its units do not matter, as the radius sets its size."})
            .shownIf(piece.form == PieceForm::Mesh),
        bindValue(piece, &PieceRule::share, {"share", "Share", "By number, against the other pieces.", {0, 1e9, 0, 1}}),
        bindChoice(piece, &PieceRule::up, {"up", "Its up axis", "The piece's own axis that the orientation aligns."},
                   {"x", "y", "z", "-x", "-y", "-z"}),
    };
}

Parameters orientationParameters(OrientationRule& orientation) {
    const bool aligned = orientation.align != Alignment::Random;
    return {
        bindChoice(orientation, &OrientationRule::align,
                   {"align", "Align",
                    "Where each piece's up axis points: anywhere, up, out of the container's nearest "
                    "surface, or along a direction."},
                   {"random", "upright", "normal", "direction"}),
        bindValue(orientation, &OrientationRule::direction, {"direction", "Direction", "Its length does not matter."})
            .shownIf(orientation.align == Alignment::Direction),
        bindValue(orientation, &OrientationRule::spread,
                  {"spread", "Spread", "Each piece tilts by up to this many degrees.", {0, 180, 0, 90}})
            .shownIf(aligned),
        bindValue(orientation, &OrientationRule::spin,
                  {"spin", "Spin", "Lets pieces turn about that axis. Off, they all face one way."})
            .shownIf(aligned),
    };
}

Parameters joined(Parameters first, Parameters second) {
    std::ranges::move(second, std::back_inserter(first));
    return first;
}

Parameters maskParameters(MaskRule& mask) {
    return {
        bindTree(mask, &MaskRule::field, {"field", "Mask field", "The field that is compared with the threshold."},
                 NodeKind::Field),
        bindValue(mask, &MaskRule::above,
                  {"above", "Threshold", "Darts land only where the field exceeds this.", zeroToOne})
            .shownIf(!mask.field.held.empty()),
    };
}

} // namespace

Parameters parametersOf(Pin& pin) {
    return {
        bindValue(pin, &Pin::name, {"name", "Name", "Names the pin in the outliner and in messages.", {}, Effect::None})
            .shownIf(false),
        bindValue(pin, &Pin::hidden, {"hidden", "Hidden", "A hidden pin is not placed."}).shownIf(false),
        bindValue(pin, &Pin::position, {"position", "Position", "The centre.", {.worldLength = true}}),
        bindValue(pin, &Pin::radius,
                  {"radius", "Radius", "It may lie outside the radius rule, but must be 1.5 voxels or more.",
                   length(0.002, 0.5)}),
        bindValue(pin, &Pin::seed,
                  {"seed", "Seed", "Picks its random colour and material. Unset, its number does.", {1, mostWhole}}),
    };
}

Parameters parametersOf(Population& population) {
    using P = Population;
    const bool mixed = !population.sizes.empty();
    return {
        bindValue(population, &P::name,
                  {"name", "Name", "Names the layer in the outliner and in an SVG.", {}, Effect::None})
            .shownIf(false),
        bindValue(population, &P::hidden, {"hidden", "Hidden", "A hidden layer is not packed."}).shownIf(false),
        bindChoice(
            population, &P::place,
            {"place",
             "Place",
             "Volume fills the container. Surface lays a skin on it. Flat packs circles in its section at z = 0.",
             {},
             Effect::Reallocate},
            {"volume", "surface", "flat"}),
        bindValue(population, &P::inset,
                  {"inset",
                   "Inset",
                   "At 0 the centres lie on the surface. At 1 spheres touch it from inside, and at -1 from outside.",
                   {-1, 1, -1, 1}})
            .shownIf(population.place == Place::Surface),
        bindChoice(population, &P::settle,
                   {"settle", "Settle",
                    "None leaves darts where they land. Tight moves spheres until they touch, and fits in as many as "
                    "it can. Gravity lets them fall and rest."},
                   {"none", "tight", "gravity"}),
        bindChoice(population, &P::order,
                   {"order", "Order", "Random looks natural. Largest first gives a tight fill, like a gasket."},
                   {"random", "largest-first"})
            .shownIf(!mixed),
        bindList(population, &P::pieces,
                 {"pieces",
                  "Pieces",
                  "Meshes or built-in forms in place of spheres. A piece's radius reaches from the middle of its "
                  "bounding box to its farthest vertex.",
                  {0, glsl::maxPieces}},
                 pieceParameters)
            .shownIf(!population.pieces.empty()),
        bindGroup(population, &P::orientation, {"orientation", "Orientation", "How the pieces are turned."},
                  orientationParameters)
            .shownIf(!population.pieces.empty()),
        bindGroup(population, &P::radius, {"radius", "Radius", "How large the spheres grow.", {}, Effect::Reallocate},
                  radiusParameters)
            .shownIf(!mixed),
        bindList(population, &P::sizes,
                 {"sizes",
                  "Sizes",
                  "Exact radii or bands in given shares, in place of the radius rule.",
                  {0, maxSizes},
                  Effect::Reallocate},
                 sizeParameters)
            .shownIf(mixed),
        bindChoice(population, &P::sharesOf,
                   {"shares_of", "Shares of", "What the sizes' shares divide. A sieve curve is by volume."},
                   {"number", "volume"})
            .shownIf(mixed),
        bindGroup(population, &P::mask, {"mask", "Mask", "Keeps darts out of parts of the block."}, maskParameters),
        bindTree(population, &P::container, {"container", "Container", "The shape to fill. No sphere leaves it."},
                 NodeKind::Shape),
        bindValue(population, &P::count,
                  ParameterInfo{"count",
                                "Stop at count",
                                "Stop at this many spheres in the layer. Pins count in the first.",
                                {0, mostWhole, 1, 1e7, true}}
                      .startingAs([](const ValuesInForce& now) { return now.spheres; }, "No limit")),
        bindValue(population, &P::fill,
                  ParameterInfo{"fill", "Stop at fill",
                                "Stop when the layer takes this share of the container's volume, or of the area of its "
                                "surface or section.",
                                zeroToOne}
                      .startingAs([](const ValuesInForce&) { return 0.5; }, "No limit")),
        bindValue(population, &P::darts,
                  ParameterInfo{"darts",
                                "Darts",
                                "How many to throw; more fill the last small gaps. Unset, the grid's size decides.",
                                {0, mostWhole, 1, mostWhole, true}}
                      .startingAs([](const ValuesInForce& now) { return now.darts; })),
    };
}

Parameters parametersOf(Layer& layer) {
    const Parameter gap = bindValue(
        layer, &Layer::gap,
        ParameterInfo{"gap", "Gap", "The least distance from its spheres to any others. Unset, the scene's.", gapRange}
            .startingAs([](const ValuesInForce&) { return 0.0; }, "The scene's"));
    return joined(joined(parametersOf(static_cast<Population&>(layer)), {gap}), lookParametersOf(layer));
}

Parameters parametersOf(Rules& rules) {
    return joined(
        parametersOf(static_cast<Population&>(rules)),
        {
            bindValue(rules, &Rules::gap,
                      {"gap", "Gap", "The least distance between two spheres' surfaces.", gapRange}),
            bindValue(rules, &Rules::size,
                      {"size",
                       "Block size",
                       "The block, centred on the origin with Y up. No sphere leaves it.",
                       {leastLength, mostLength, 0, 0, true, true},
                       Effect::Reallocate}),
            bindValue(
                rules, &Rules::wrap,
                {"wrap", "Wrap", "Along these axes the block has no walls, and tiles: its spheres and its fields."}),
            bindValue(rules, &Rules::voxel,
                      ParameterInfo{"voxel",
                                    "Voxel size",
                                    "A voxel's edge. Unset, it is the largest allowed: the smallest radius / 1.5.",
                                    {leastLength / 2, mostLength, 0.001, 0.05, true, true},
                                    Effect::Reallocate}
                          .startingAs([](const ValuesInForce& now) { return now.voxel; })),
            bindValue(rules, &Rules::seed,
                      {"seed", "Seed", "Picks the order of the darts: another seed, another packing.", {0, mostWhole}}),
            bindList<Rules, Pin>(rules, &Rules::pinned,
                                 {"pinned", "Pins", "Spheres placed before the first dart.", {0, maxListItems}},
                                 parametersOf),
            bindValue(rules, &Rules::pinnedFrom,
                      ParameterInfo{"pinned_from", "Pins from file",
                                    "A sphere list (CSV) or a cache whose spheres are pinned too."}
                          .reading(FileKind::SphereList)),
            bindList<Rules, Layer>(rules, &Rules::layers,
                                   {"layers",
                                    "Layers",
                                    "Up to 15 further populations, each packed around all before it. One with no "
                                    "container, gap, colour or materials has the scene's.",
                                    {0, glsl::maxLayers - 1},
                                    Effect::Reallocate},
                                   parametersOf),
        });
}

Parameters parametersOf(Scene& scene) {
    Parameter animation = bindSlot(scene, &Scene::animation,
                                   {"animation", "Animation", "Values that change with time.", {}, Effect::Redraw},
                                   Group{parametersOf(scene.animation), &scene.isAnimated});
    return joined(joined(parametersOf(scene.rules), parametersOf(scene.look)), {std::move(animation)});
}

} // namespace orbfill
