#include "packing/scene/parameter.hpp"
#include "packing/scene/scene_checks.hpp"

namespace orbfill {
namespace {

constexpr double leastLength = 1e-6;
constexpr double mostLength = 1e9;
constexpr double mostWhole = 0xffffffffU;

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

Parameters parametersOf(Rules& rules) {
    return {
        bindChoice(rules, &Rules::settle,
                   {"settle", "Settle",
                    "None leaves darts where they land. Tight moves spheres until they touch, and fits in as many as "
                    "it can. Gravity lets them fall and rest."},
                   {"none", "tight", "gravity"}),
        bindValue(rules, &Rules::size,
                  {"size",
                   "Block size",
                   "The block, centred on the origin with Y up. No sphere leaves it.",
                   {leastLength, mostLength, 0, 0, true, true},
                   Effect::Reallocate}),
        bindValue(rules, &Rules::wrap,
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
        bindValue(rules, &Rules::darts,
                  ParameterInfo{"darts",
                                "Darts",
                                "How many to throw; more fill the last small gaps. Unset, the grid's size decides.",
                                {0, mostWhole, 1, mostWhole, true}}
                      .startingAs([](const ValuesInForce& now) { return now.darts; })),
        bindValue(
            rules, &Rules::count,
            ParameterInfo{
                "count", "Stop at count", "Stop at this many spheres, pins included.", {0, mostWhole, 1, 1e7, true}}
                .startingAs([](const ValuesInForce& now) { return now.spheres; }, "No limit")),
        bindValue(rules, &Rules::fill,
                  ParameterInfo{"fill", "Stop at fill", "Stop when spheres take this share of the container's volume.",
                                zeroToOne}
                      .startingAs([](const ValuesInForce&) { return 0.5; }, "No limit")),
        bindChoice(rules, &Rules::order,
                   {"order", "Order", "Random looks natural. Largest first gives a tight fill, like a gasket."},
                   {"random", "largest-first"}),
        bindGroup(rules, &Rules::radius, {"radius", "Radius", "How large the spheres grow.", {}, Effect::Reallocate},
                  radiusParameters),
        bindValue(
            rules, &Rules::gap,
            {"gap", "Gap", "The least distance between two spheres' surfaces.", {0, mostLength, 0, 0.05, false, true}}),
        bindGroup(rules, &Rules::mask, {"mask", "Mask", "Keeps darts out of parts of the block."}, maskParameters),
        bindTree(rules, &Rules::container, {"container", "Container", "The shape to fill. No sphere leaves it."},
                 NodeKind::Shape),
        bindList<Rules, Pin>(rules, &Rules::pinned,
                             {"pinned", "Pins", "Spheres placed before the first dart.", {0, maxListItems}},
                             parametersOf),
        bindValue(rules, &Rules::pinnedFrom,
                  ParameterInfo{"pinned_from", "Pins from file",
                                "A sphere list (CSV) or a cache whose spheres are pinned too."}
                      .reading(FileKind::SphereList)),
    };
}

Parameters parametersOf(Scene& scene) {
    Parameters all = parametersOf(scene.rules);
    for (Parameter& parameter : parametersOf(scene.look))
        all.push_back(std::move(parameter));
    return all;
}

} // namespace orbfill
