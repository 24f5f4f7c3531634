#include "renderer/sphere_colours.hpp"

#include "renderer/parts/paints.hpp"

namespace orbfill {

std::vector<SphereColour> sphereColours(const Scene& scene, const SphereSet& spheres, Assets& assets) {
    SphereBounds bounds;
    bounds.update(spheres);
    Paints paints;
    paints.paint(scene, spheres, bounds, assets);
    std::vector<SphereColour> colours = paints.buffer().read<SphereColour>(spheres.count());
    for (SphereColour& colour : colours)
        colour.material %= maxMaterials;
    return colours;
}

} // namespace orbfill
