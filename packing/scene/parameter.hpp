#pragma once

#include "packing/scene/scene.hpp"

#include <functional>

namespace orbfill {

struct Parameter;
using Parameters = std::vector<Parameter>;

/// One of a fixed set of names.
struct Choice {
    std::vector<std::string_view> names;
    std::size_t chosen = 0;
    std::function<void(std::size_t)> choose;
};

/// A JSON object.
struct Group {
    Parameters members;
    bool* given = nullptr; ///< for one that may be unset

    bool isGiven() const { return given == nullptr || *given; }
};

/// A JSON array of objects. Changing its length invalidates the parameters of its items.
struct List {
    std::function<std::size_t()> size;
    std::function<void(std::size_t)> resize;
    std::function<void(std::size_t)> erase;
    std::function<Parameters(std::size_t)> item;
};

/// Shapes or fields: any number if `many`, else at most one.
struct NodeSlot {
    NodeKind kind;
    Nodes* nodes;
    bool many;
    bool inCells = false; ///< their lengths are in cells, not world units
};

using Slot = std::variant<bool*, float*, double*, std::uint32_t*, glm::vec3*, glm::dvec3*, glm::bvec3*,
                          std::optional<float>*, std::optional<std::uint32_t>*, DartBudget*, Colour*, Palette*, Curve*,
                          std::string*, std::filesystem::path*, Tracks*, Choice, Group, List, NodeSlot>;

/// A row of the parameter table, bound to a value in one scene. The inspector, the JSON reader and writer, validation,
/// `--set`, the schema and the reference page all walk these.
struct Parameter {
    ParameterInfo info;
    Slot slot;
    bool isDefault = true;
    std::function<void()> reset;
    bool shown = true; ///< whether the inspector has a row for it, as the other values now stand

    Parameter shownIf(bool condition) && {
        shown = condition;
        return std::move(*this);
    }
};

Parameters parametersOf(Population& population);
Parameters parametersOf(Layer& layer); ///< those of its population, then its own
Parameters parametersOf(Rules& rules); ///< likewise
Parameters lookParametersOf(Layer& layer);
Parameters parametersOf(Look& look);
Parameters parametersOf(Animation& animation);
Parameters parametersOf(Pin& pin);
Parameters parametersOf(Node& node);   ///< all but its type
Parameters parametersOf(Scene& scene); ///< those of the rules, then those of the look, then the animation

/// A row whose default is the member's initial value.
template <class Owner, class T>
Parameter bindSlot(Owner& owner, T Owner::*member, ParameterInfo info, Slot slot) {
    static const Owner defaults{};
    T& value = owner.*member;
    return {info, std::move(slot), value == defaults.*member, [&value, member] { value = defaults.*member; }};
}

template <class Owner, class T>
Parameter bindValue(Owner& owner, T Owner::*member, ParameterInfo info) {
    return bindSlot(owner, member, info, &(owner.*member));
}

/// `names` are in the order of the enumerators.
template <class Owner, class Enum>
Parameter bindChoice(Owner& owner, Enum Owner::*member, ParameterInfo info, std::vector<std::string_view> names) {
    Enum& value = owner.*member;
    const auto choose = [&value](std::size_t index) { value = static_cast<Enum>(index); };
    return bindSlot(owner, member, info, Choice{std::move(names), static_cast<std::size_t>(value), choose});
}

template <class Owner, class T>
Parameter bindGroup(Owner& owner, T Owner::*member, ParameterInfo info, Parameters (*members)(T&)) {
    return bindSlot(owner, member, info, Group{members(owner.*member)});
}

template <class Owner, class T>
Parameter bindList(Owner& owner, std::vector<T> Owner::*member, ParameterInfo info, Parameters (*members)(T&)) {
    std::vector<T>& items = owner.*member;
    return bindSlot(owner, member, info,
                    List{[&items] { return items.size(); }, [&items](std::size_t size) { items.resize(size); },
                         [&items](std::size_t at) { items.erase(items.begin() + static_cast<std::ptrdiff_t>(at)); },
                         [&items, members](std::size_t at) { return members(items[at]); }});
}

template <class Owner>
Parameter bindTree(Owner& owner, OptionalNode Owner::*member, ParameterInfo info, NodeKind kind) {
    return bindSlot(owner, member, info, NodeSlot{kind, &(owner.*member).held, false});
}

} // namespace orbfill
