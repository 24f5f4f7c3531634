#include "packing/darts/pack_status.hpp"

#include "packing/base/thousands.hpp"
#include "packing/base/words.hpp"

#include <algorithm>

namespace orbfill {
namespace {

const KeyPath leastRadius("radius.min");

std::string_view nounOf(const Population& rules) {
    return rules.pieces.empty() ? "spheres" : "pieces";
}

Message whyNothingFits(const PackStatus& status, const Rules& rules) {
    const float thinnest = std::min({rules.size.x, rules.size.y, rules.size.z});
    if (thinnest <= 2 * rules.radius.min && rules.place != Place::Flat)
        return Message("the block is {} thick, too thin for a radius of {}. Lower {}, raise {}, or set {} to flat",
                       thinnest, rules.radius.min, leastRadius, KeyPath("size"), KeyPath("place"));
    Message advice("none of {} darts found room for a radius of {}. Lower {}", withThousands(status.darts),
                   rules.radius.min, leastRadius);
    if (rules.radius.fraction < 1)
        advice = Message("{}, or raise {}", advice, KeyPath("radius.fraction"));
    if (status.layer > 0)
        advice = Message("{}, or leave more room in the layers before", advice);
    if (rules.container.active() != nullptr)
        advice = Message(
            "{}, or check that the container lies in the block and is large enough (its position and scale)", advice);
    if (rules.mask.field.active() != nullptr)
        advice = Message("{}, or lower {}", advice, KeyPath("mask.above"));
    if (rules.radius.field.active() != nullptr)
        advice = Message("{}, or check that {} is finite", advice, KeyPath("radius.field"));
    return advice;
}

std::string howFarShort(const PackStatus& status, const Rules& rules) {
    std::string missed;
    if (rules.count)
        missed = fmt::format("{} of the {} {} asked for", withThousands(status.spheres), withThousands(*rules.count),
                             nounOf(rules));
    if (rules.fill)
        missed +=
            fmt::format("{}a fill of {:.3f} of the {} asked for", rules.count ? " and " : "", status.fill, *rules.fill);
    return missed;
}

/// More darts would add few: the last tenth of what they can place takes a thousand times as many.
Message whyTargetWasMissed(const PackStatus& status, const Rules& rules) {
    const bool settled = status.stop == Stop::Settled;
    const Message cause =
        rules.darts.count && status.darts < DartBudget::all
            ? Message("the {} darts ran out. Raise {}, or", withThousands(status.darts), KeyPath("darts"))
            : Message();
    const Message remedy =
        settled ? Message("lower {} or {}", leastRadius, KeyPath("radius.max"))
                : Message("set {} to tight, which fits in far more, or lower {}", KeyPath("settle"), leastRadius);
    return Message("Stopped at {}: {} {}.", howFarShort(status, rules),
                   !cause.empty() ? cause
                   : settled      ? Message("settling found no more room. For more,")
                                  : Message("darts found no more room. For more,"),
                   remedy);
}

bool pinsMetGoal(const PackStatus& status) {
    return (status.stop == Stop::CountReached || status.stop == Stop::FillReached) && status.darts == 0 &&
           status.spheres > 0;
}

/// Whether a mix takes so little of the room that its largest size must be what ran out of places.
bool mixIsSparse(const PackStatus& status, const Population& rules) {
    return rules.sizes.size() > 1 && status.layer == 0 && rules.mask.field.active() == nullptr && !rules.darts.count &&
           status.fill < (rules.settle == Settle::Tight ? 0.35 : 0.15) * (rules.pieces.empty() ? 1 : 0.3);
}

bool layerFellShort(const PackStatus& status, const Population& rules) {
    const bool reachedGoal = status.stop == Stop::CountReached || status.stop == Stop::FillReached;
    return !reachedGoal && !rules.hidden &&
           (mixIsSparse(status, rules) || rules.count || rules.fill || status.spheres == 0 ||
            status.stop == Stop::NothingFits);
}

Message explainLayer(const PackStatus& status, const Rules& rules) {
    if (pinsMetGoal(status))
        return Message("The pins alone reach {0}, so no sphere was added. Raise or unset {0}.",
                       KeyPath(status.stop == Stop::CountReached ? "count" : "fill"));
    switch (status.stop) {
    case Stop::NotYet:
    case Stop::FromCache:
        return {};
    case Stop::CountReached:
        return Message("Reached the count of {} {}.", withThousands(status.spheres), nounOf(rules));
    case Stop::FillReached:
        return Message("Reached a fill of {:.3f}.", status.fill);
    case Stop::NothingFits:
        return Message("Nothing fits: {}.", whyNothingFits(status, rules));
    case Stop::Settled:
    case Stop::DartsThrown:
        break;
    }
    if (mixIsSparse(status, rules))
        return Message("{}: few of radius {} fit, and the shares keep the others as few, so the fill is only {:.2f}. "
                       "Lower that radius or its share.",
                       KeyPath("sizes"), rules.radii().y, status.fill);
    if (rules.count || rules.fill)
        return whyTargetWasMissed(status, rules);
    if (status.stop == Stop::Settled)
        return Message("Settled.");
    return status.darts == DartBudget::all ? Message("Threw every seed.")
                                           : Message("Threw all {} darts.", withThousands(status.darts));
}

} // namespace

bool fellShort(const PackStatus& status, const Rules& rules) {
    if (!status.layers.empty())
        return std::ranges::any_of(status.layers, [&](const PackStatus& layer) { return fellShort(layer, rules); });
    return layerFellShort(status, rules.population(status.layer)) || (pinsMetGoal(status) && !rules.pinnedFrom.empty());
}

Message explainStop(const PackStatus& status, const Rules& rules) {
    if (status.stop == Stop::NotYet || status.stop == Stop::FromCache)
        return {};
    const auto isShort = [&](const PackStatus& layer) { return fellShort(layer, rules); };
    const auto firstShort = std::ranges::find_if(status.layers, isShort);
    const PackStatus& told = status.layers.empty()               ? status
                             : firstShort != status.layers.end() ? *firstShort
                                                                 : status.layers.back();
    const std::vector<LayerRules> layers = layersOf(rules);
    const LayerRules& layer = *std::ranges::find(layers, told.layer, &LayerRules::index);
    const Message why = layer.worded(explainLayer(told, layer));
    return status.layers.empty() ? why : Message("{}: {}", excerpt(labelOfLayer(rules, told.layer)), why);
}

} // namespace orbfill
