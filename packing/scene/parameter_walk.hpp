#pragma once

#include "packing/base/key_path.hpp"
#include "packing/scene/parameter.hpp"

#include <algorithm>

namespace orbfill {

/// How many objects a slot holds: one for a group, the items of a list, the nodes of a tree, and none for a value.
std::size_t objectsIn(const Slot& slot);
Parameters membersOf(const Slot& slot, std::size_t object);

/// Returns whether to go on to what the parameter holds.
using ParameterVisitor = std::function<bool(const Parameter&, const KeyPath&)>;

/// Reaches every parameter, through groups, lists and trees, each before those that it holds.
void forEachParameter(const Parameters& members, const ParameterVisitor& visit, const KeyPath& path = {});

/// The same for those whose slot is a T, such as a path, and not within them. It passes over the lists that can hold
/// none, which may be long.
template <class T, class Visit>
void forEachSlot(const Parameters& members, const Visit& visit) {
    const auto leadsToT = [](const Parameter& row) {
        return std::holds_alternative<T>(row.slot) || std::holds_alternative<Group>(row.slot) ||
               std::holds_alternative<List>(row.slot) || std::holds_alternative<NodeSlot>(row.slot);
    };
    forEachParameter(members, [&](const Parameter& row, const KeyPath& key) {
        if (const T* slot = std::get_if<T>(&row.slot)) {
            visit(*slot, row.info, key);
            return false;
        }
        const List* list = std::get_if<List>(&row.slot);
        return list == nullptr || (list->size() > 0 && std::ranges::any_of(list->item(0), leadsToT));
    });
}

struct FoundParameter : Parameter {
    KeyPath key;
};

/// The last parameter on the way to a key: its own, or else that of the vector, list or tree that it is or would be in.
std::optional<FoundParameter> nearestParameter(Scene& scene, const KeyPath& path);

/// The slot at exactly this key, if there is one and it is a T.
template <class T>
std::optional<T> slotAt(Scene& scene, const KeyPath& path) {
    const std::optional<FoundParameter> found = nearestParameter(scene, path);
    const T* slot = found && found->key == path ? std::get_if<T>(&found->slot) : nullptr;
    return slot != nullptr ? std::optional(*slot) : std::nullopt;
}

} // namespace orbfill
