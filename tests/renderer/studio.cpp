#include "tests/renderer/studio.hpp"

#include "packing/spheres/seed.hpp"
#include "renderer/film/film.hpp"

#include <glm/geometric.hpp>

namespace orbfill::test {

Packing loneSphere(float radius) {
    const glm::ivec3 extent(64);
    std::uint32_t seed = 1;
    while (glm::distance(seedCentre(seed, extent), glm::dvec3(32)) > 3)
        ++seed;
    return {{extent}, {sphereAtSeed(seed, radius, {extent})}};
}

Studio::Studio(const Packing& shown) : packing(shown), spheres(shown) {
    scene.rules.size = shown.grid.extent - 2 * Grid::border;
    look.render.width = 64;
    look.render.height = 48;
    look.render.samples = 4;
}

void Studio::makeFurnace() {
    look.colour.palette = {{{0, Colour{}}}};
    look.colour.variation = 0;
    look.light.sun.strength = 0;
    look.light.sun.colour = {};
    look.light.sky = {1, {}, {}};
    look.backdrop = {.background = Background::Sky, .ground = false};
    look.render.denoise = false;
    look.render.toneMap = ToneMap::Linear;
}

const Stage& Studio::stage() {
    stage_.update(scene, spheres);
    return stage_;
}

View Studio::view() const {
    return {look.camera, scene.rules.size, look.render.aspectRatio()};
}

glm::vec3 Studio::centreOf(std::size_t sphere) const {
    return packing.grid.toWorld(packing.spheres.at(sphere).centre);
}

glm::vec3 Studio::meanAround(const Picture& picture, glm::vec3 point, int reach) const {
    const glm::ivec2 middle = view().project(point).value() * glm::vec2(picture.size);
    glm::vec4 sum(0);
    for (std::size_t y = middle.y - reach; static_cast<int>(y) <= middle.y + reach; ++y)
        for (int x = middle.x - reach; x <= middle.x + reach; ++x) {
            const float* rgb = &picture.radiance.at(3 * (y * picture.size.x + x));
            sum += glm::vec4(rgb[0], rgb[1], rgb[2], 1);
        }
    return sum / sum.w;
}

std::vector<std::uint32_t> spheresSeen(Studio& studio, ViewportMode mode, std::uint32_t shown) {
    const glm::ivec2 size(studio.look.render.width, studio.look.render.height);
    Film film;
    film.reserve(size);
    film.start(studio.stage(), {studio.view(), size, {0, 0}, size, mode, {}, shown});
    film.queueSamples(1);
    while (!film.work().empty())
        film.work().runBand(Seconds(1));
    return film.firstSpheres().read<std::uint32_t>();
}

Picture converge(Viewport& viewport, const Stage& stage, const ViewportOptions& options,
                 const ContainerMap* container) {
    do
        viewport.draw(stage, options, Seconds(0.01), container);
    while (!viewport.converged());
    return viewport.screenshot();
}

double meanDifference(const std::vector<std::uint8_t>& a, const std::vector<std::uint8_t>& b) {
    if (a.size() != b.size())
        throw std::logic_error("the pictures differ in size");
    double sum = 0;
    for (std::size_t at = 0; at < a.size(); ++at)
        sum += std::abs(a[at] - b[at]);
    return sum / static_cast<double>(a.size());
}

} // namespace orbfill::test
