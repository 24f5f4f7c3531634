#include "packing/packer/packer.hpp"

#include "packing/base/thousands.hpp"

#include <algorithm>

namespace orbfill {
namespace {

std::string whyNothingFits(const PackStatus& status, const Rules& rules) {
    const float thinnest = std::min({rules.size.x, rules.size.y, rules.size.z});
    if (thinnest <= 2 * rules.radius.min)
        return fmt::format("the block is {} thick, too thin for a radius of {}. Lower radius.min or raise size",
                           thinnest, rules.radius.min);
    std::string advice = fmt::format("none of {} darts found room for a radius of {}. Lower radius.min",
                                     withThousands(status.darts), rules.radius.min);
    if (rules.radius.fraction < 1)
        advice += ", or raise radius.fraction";
    if (rules.container.active() != nullptr)
        advice += ", or check that the container lies in the block and is large enough (its position and scale)";
    if (rules.mask.field.active() != nullptr)
        advice += ", or lower mask.above";
    if (rules.radius.field.active() != nullptr)
        advice += ", or check that radius.field is finite";
    return advice;
}

std::string whyTargetWasMissed(const PackStatus& status, const Rules& rules) {
    std::string missed;
    if (rules.count)
        missed =
            fmt::format("{} of the {} spheres asked for", withThousands(status.spheres), withThousands(*rules.count));
    if (rules.fill)
        missed +=
            fmt::format("{}a fill of {:.3f} of the {} asked for", rules.count ? " and " : "", status.fill, *rules.fill);
    const bool everySeed = status.darts == DartBudget::all;
    const char* packTighter = rules.fill && rules.order == Order::Random ? ", or set order to largest-first" : "";
    return fmt::format(
        "Stopped at {}: {}. {} radius.{}{}.", missed,
        everySeed ? "every seed has been thrown" : fmt::format("the {} darts ran out", withThousands(status.darts)),
        everySeed ? "Lower" : "Raise darts, or lower", rules.fill ? "min" : "min or radius.max", packTighter);
}

} // namespace

std::string explainStop(const PackStatus& status, const Rules& rules) {
    switch (status.stop) {
    case Stop::NotYet:
        return "Still packing.";
    case Stop::CountReached:
        return fmt::format("Reached the count of {} spheres.", withThousands(status.spheres));
    case Stop::FillReached:
        return fmt::format("Reached a fill of {:.3f}.", status.fill);
    case Stop::NothingFits:
        return fmt::format("Nothing fits: {}.", whyNothingFits(status, rules));
    case Stop::DartsThrown:
        break;
    }
    if (rules.count || rules.fill)
        return whyTargetWasMissed(status, rules);
    return status.darts == DartBudget::all ? "Threw every seed."
                                           : fmt::format("Threw all {} darts.", withThousands(status.darts));
}

} // namespace orbfill
