#include "renderer/sphere_colours.hpp"

#include "renderer/parts/paints.hpp"

namespace orbfill {

std::vector<SphereColour> sphereColours(const Scene& scene, const SphereSet& spheres, Assets& assets) {
    Balls balls;
    balls.update(spheres);
    Paints paints;
    paints.paint(scene, spheres, balls, assets);
    std::vector<SphereColour> colours = paints.buffer().read<SphereColour>(spheres.count());
    static_assert(maxMaterials == 16, "a paint has four bits for its material");
    for (SphereColour& colour : colours)
        colour.material %= maxMaterials;
    return colours;
}

} // namespace orbfill
