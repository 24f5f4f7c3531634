#include "packing/exports/svg_export.hpp"

#include "packing/files/records.hpp"
#include "packing/scene/layers.hpp"

#include <algorithm>
#include <numeric>

namespace orbfill {
namespace {

std::string asXmlText(std::string_view text) {
    std::string escaped;
    for (const char letter : text)
        escaped += letter == '&'                 ? "&amp;"
                   : letter == '<'               ? "&lt;"
                   : letter == '"'               ? "&quot;"
                   : letter >= 0 && letter < ' ' ? " "
                                                 : std::string(1, letter);
    return escaped;
}

} // namespace

void writeSvg(AtomicFile& file, const ColouredSpheres& spheres, const Scene& scene, const Progress& progress) {
    const glm::vec2 page = scene.rules.size;
    file.write(fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" width="{0}{2}" height="{1}{2}" viewBox="{3} {4} {0} {1}">
)",
                           page.x, page.y, unitNames[static_cast<int>(scene.look.unit)], -page.x / 2, -page.y / 2));
    std::vector<std::uint32_t> order(spheres.size());
    std::iota(order.begin(), order.end(), 0);
    const auto depthOf = [&](std::uint32_t index) { return spheres.packing.spheres[index].centre.z; };
    const auto layerAt = [&](std::size_t place) { return spheres.packing.spheres[order[place]].layer; };
    const bool grouped = spheres.layered &&
                         std::ranges::all_of(order, [&](std::uint32_t index) { return depthOf(index) == depthOf(0); });
    std::ranges::stable_sort(order, {}, depthOf);

    constexpr std::size_t lineBytes = 80;
    writeRecords(file, order.size(), lineBytes, progress, [&](std::string& text, std::size_t place) {
        if (grouped && (place == 0 || layerAt(place - 1) != layerAt(place)))
            text += fmt::format(
                "<g id=\"layer{}\" inkscape:groupmode=\"layer\" inkscape:label=\"{}\">\n", layerAt(place),
                asXmlText(labelOfLayer(scene.rules, std::min<std::size_t>(layerAt(place), scene.rules.layers.size()))));
        const auto [centre, radius] = spheres[order[place]];
        const Srgb8 colour = spheres.colours[order[place]];
        fmt::format_to(std::back_inserter(text),
                       "<circle cx=\"{}\" cy=\"{}\" r=\"{}\" fill=\"#{:02x}{:02x}{:02x}\"/>\n", centre.x, 0 - centre.y,
                       radius, colour.r, colour.g, colour.b);
        if (grouped && (place + 1 == order.size() || layerAt(place + 1) != layerAt(place)))
            text += "</g>\n";
    });
    file.write("</svg>\n");
}

} // namespace orbfill
