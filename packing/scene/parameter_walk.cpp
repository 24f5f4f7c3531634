#include "packing/scene/parameter_walk.hpp"

#include <charconv>

namespace orbfill {
namespace {

bool isNumbered(const Slot& slot) {
    const auto* tree = std::get_if<NodeSlot>(&slot);
    return std::holds_alternative<List>(slot) || (tree != nullptr && tree->many);
}

} // namespace

std::size_t objectsIn(const Slot& slot) {
    if (const auto* list = std::get_if<List>(&slot))
        return list->size();
    if (const auto* tree = std::get_if<NodeSlot>(&slot))
        return tree->nodes->size();
    return std::holds_alternative<Group>(slot) ? 1 : 0;
}

Parameters membersOf(const Slot& slot, std::size_t object) {
    if (const auto* list = std::get_if<List>(&slot))
        return list->item(object);
    if (const auto* tree = std::get_if<NodeSlot>(&slot))
        return parametersOf((*tree->nodes)[object]);
    return std::get<Group>(slot).members;
}

void forEachParameter(const Parameters& members, const ParameterVisitor& visit, const KeyPath& path) {
    for (const Parameter& member : members) {
        const KeyPath key = path / member.info.key;
        const std::size_t objects = visit(member, key) ? objectsIn(member.slot) : 0;
        for (std::size_t object = 0; object < objects; ++object)
            forEachParameter(membersOf(member.slot, object), visit, isNumbered(member.slot) ? key[object] : key);
    }
}

std::optional<FoundParameter> nearestParameter(Scene& scene, const KeyPath& path) {
    std::optional<FoundParameter> found;
    Parameters members = parametersOf(scene);
    KeyPath key;
    const std::vector<std::string> steps = path.steps();
    for (auto step = steps.begin(); step != steps.end(); ++step) {
        const auto row = std::ranges::find_if(members, [&](const Parameter& each) { return each.info.key == *step; });
        if (row == members.end())
            break;
        key = key / *step;
        found = {std::move(*row), key};
        std::size_t object = 0;
        if (isNumbered(found->slot)) {
            if (++step == steps.end() ||
                std::from_chars(step->data(), step->data() + step->size(), object).ec != std::errc())
                break;
            key = key[object];
        }
        if (object >= objectsIn(found->slot))
            break;
        members = membersOf(found->slot, object);
    }
    return found;
}

} // namespace orbfill
