#include "packing/cache/cache.hpp"
#include "packing/files/atomic_file.hpp"
#include "packing/pins/pin_list.hpp"

namespace orbfill {
namespace {

/// With the floats that its exports have, so that a top-up on another grid exports the very same.
PinFile pinsOf(Packing packing) {
    if (packing.hasPieces())
        throw Error("it holds pieces, and only spheres can be pinned; to pack around them, add a layer to its scene");
    if (packing.spheres.size() > maxPins)
        throw Error("more spheres than the limit of {} pins", maxPins);
    std::vector<ListedPin> pins;
    pins.reserve(packing.spheres.size());
    for (const Sphere& sphere : packing.spheres) {
        const auto [centre, radius] = toWorld(sphere, packing.grid);
        pins.push_back({centre, radius, sphere.seed, static_cast<std::uint32_t>(pins.size() + 1)});
    }
    return {std::move(pins), std::move(packing)};
}

} // namespace

PinFile readPins(const std::filesystem::path& path, const Progress& progress) {
    constexpr std::uintmax_t maxListBytes = 128 * maxPins;
    const bool isCache = extensionOf(path) == ".png";
    Cache cache = isCache ? readCache(path, {}, progress) : Cache{};
    if (!cache.exact)
        throw Error("{}. To top those up, export it to a new cache first", cache.warnings.front());
    const std::string text = isCache ? "" : readFile(path, maxListBytes);
    try {
        return isCache ? pinsOf(std::move(cache.packing)) : PinFile{parsePinList(text, progress)};
    } catch (const Error& error) {
        throw Error("{}: {}", path.string(), error.what());
    }
}

} // namespace orbfill
