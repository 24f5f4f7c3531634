#include "packing/io/atomic_file.hpp"
#include "packing/io/cache.hpp"
#include "packing/pins/pin_list.hpp"
#include "packing/spheres/seed.hpp"

namespace orbfill {
namespace {

std::vector<ListedPin> pinsOf(const Packing& packing) {
    if (packing.spheres.size() > maxPins)
        throw Error("more spheres than the limit of {} pins", maxPins);
    std::vector<ListedPin> pins;
    pins.reserve(packing.spheres.size());
    for (const Sphere& sphere : packing.spheres)
        pins.push_back({packing.grid.toWorld(seedCentre(sphere.seed, packing.grid.extent)),
                        double{sphere.radius} * packing.grid.voxel, sphere.seed,
                        static_cast<std::uint32_t>(pins.size() + 1)});
    return pins;
}

} // namespace

bool isCacheFile(const std::filesystem::path& path) {
    return extensionOf(path) == ".png";
}

std::vector<ListedPin> readPins(const std::filesystem::path& path) {
    constexpr std::uintmax_t maxListBytes = 128 * maxPins;
    const bool isCache = isCacheFile(path);
    const Packing packing = isCache ? readCache(path).packing : Packing{};
    const std::string text = isCache ? "" : readFile(path, maxListBytes);
    try {
        return isCache ? pinsOf(packing) : parsePinList(text);
    } catch (const Error& error) {
        throw Error("{}: {}", path.string(), error.what());
    }
}

} // namespace orbfill
