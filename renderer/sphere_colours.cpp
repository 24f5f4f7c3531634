#include "renderer/sphere_colours.hpp"

#include "renderer/parts/paints.hpp"

namespace orbfill {

std::vector<SphereColour> sphereColours(const Scene& scene, const SphereSet& spheres, Assets& assets) {
    Extremes extremes;
    extremes.update(spheres);
    Paints paints;
    paints.paint(scene, spheres, extremes, assets);
    return paints.buffer().read<SphereColour>(spheres.count());
}

} // namespace orbfill
