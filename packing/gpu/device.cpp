#include "packing/gpu/device.hpp"

#include "packing/base/error.hpp"
#include "packing/base/words.hpp"

#include <optional>

namespace orbfill::gpu {
namespace {

constexpr std::uint64_t leastOfCard = 1ULL << 30;

bool isNamed(const Device& device, std::size_t index, const std::string& wanted) {
    if (wanted == "software")
        return device.software;
    const bool isNumber = wanted.size() <= 2 && wanted.find_first_not_of("0123456789") == std::string::npos;
    return isNumber && !wanted.empty() ? wanted == std::to_string(index + 1)
                                       : lowerCase(device.name).find(wanted) != std::string::npos;
}

} // namespace

std::uint64_t usableMemory(std::uint64_t own, std::uint64_t host) {
    return (own >= leastOfCard ? own : host) / 4 * 3;
}

bool isStrongGpu(const Candidate& candidate) {
    return candidate.refusal.empty() && candidate.device.ownMemory > 4 * leastOfCard;
}

std::size_t chooseDevice(std::span<const Candidate> candidates, std::string_view wanted) {
    const auto meritOf = [&](std::size_t index) {
        const auto& [device, refusal] = candidates[index];
        return std::tuple(refusal.empty(), !device.software, device.ownMemory);
    };
    std::optional<std::size_t> best;
    for (std::size_t index = 0; index < candidates.size(); ++index)
        if (isNamed(candidates[index].device, index, lowerCase(wanted)) && (!best || meritOf(index) > meritOf(*best)))
            best = index;
    if (best && candidates[*best].refusal.empty())
        return *best;
    if (candidates.empty())
        throw Error("Orbfill needs OpenGL 4.5, but the system lists no device");
    throw Error("{}:\n{}",
                wanted.empty()
                    ? "Orbfill needs OpenGL 4.5, but no device will do"
                    : fmt::format(R"(no device that Orbfill can use is called "{}"; there are)", excerpt(wanted)),
                describeDevices(candidates));
}

std::string describeDevices(std::span<const Candidate> candidates) {
    std::string lines;
    for (std::size_t number = 0; const auto& [device, refusal] : candidates) {
        const std::string about = !refusal.empty()       ? ": unusable, as " + refusal
                                  : device.software      ? ": software"
                                  : device.ownMemory > 0 ? fmt::format(": {} MiB", device.ownMemory >> 20)
                                                         : "";
        lines += fmt::format("{}{}  {}{}", lines.empty() ? "" : "\n", ++number, device.name, about);
    }
    return lines;
}

} // namespace orbfill::gpu
