#include "packing/scene/scene_manual.hpp"

#include "packing/base/overloaded.hpp"
#include "packing/scene/scene_checks.hpp"
#include "packing/scene/scene_json.hpp"
#include "packing/scene/scene_writer.hpp"

#include <fmt/ranges.h>

namespace orbfill {
namespace {

std::string_view nameOf(NodeKind kind) {
    return kind == NodeKind::Shape ? "shape" : "field";
}

/// The parameters of an item at its defaults. It replaces what the list held.
Parameters freshItem(const List& list) {
    list.resize(0);
    list.resize(1);
    return list.item(0);
}

Json numberSchema(const Json& type, const Range& range) {
    return {{"type", type}, {"minimum", range.min}, {"maximum", range.max}};
}

Json arraySchema(const Json& item, int least, int most) {
    return {{"type", "array"}, {"items", item}, {"minItems", least}, {"maxItems", most}};
}

Json objectSchema(const Json& properties) {
    return {{"type", "object"}, {"additionalProperties", false}, {"properties", properties}};
}

Json anyOf(const Json& first, const Json& second) {
    return {{"anyOf", Json::array({first, second})}};
}

Json definition(std::string_view name) {
    return {{"$ref", fmt::format("#/definitions/{}", name)}};
}

Json membersSchema(const Parameters& members, Json properties = Json::object());

Json slotSchema(const Slot& slot, const Range& range) {
    const Json unit = numberSchema("number", {0, 1});
    const Json wholeOrNull = numberSchema({"integer", "null"}, range);
    const Json colour = definition("colour");
    return std::visit(
        Overloaded{
            [](bool*) {
                return Json{{"type", "boolean"}};
            },
            [&](std::floating_point auto*) { return numberSchema("number", range); },
            [&](std::uint32_t*) { return numberSchema("integer", range); },
            [&]<class T>(glm::vec<3, T>*) { return arraySchema(numberSchema("number", range), 3, 3); },
            [](glm::bvec3*) {
                return arraySchema({{"type", "boolean"}}, 3, 3);
            },
            [&](std::optional<float>*) {
                return numberSchema({"number", "null"}, range);
            },
            [&](std::optional<std::uint32_t>*) { return Json(wholeOrNull); },
            [&](DartBudget*) {
                return anyOf(wholeOrNull, {{"const", "all"}});
            },
            [&](Colour*) {
                return Json{{"allOf", Json::array({colour})}};
            },
            [&](Palette*) {
                return arraySchema(anyOf(colour, objectSchema({{"at", unit}, {"colour", colour}})), 1, maxStops);
            },
            [&](Curve*) { return arraySchema(arraySchema(unit, 2, 2), 1, maxStops); },
            [&](Tracks*) {
                const Json number{{"type", "number"}};
                Json keyframe = objectSchema({{"frame", numberSchema("integer", {1, maxFrames + 1})},
                                              {"value", anyOf(anyOf(number, arraySchema(number, 3, 3)), colour)},
                                              {"easing", {{"enum", easingNames}}}});
                keyframe["required"] = Json::array({"frame", "value"});
                return Json{{"type", "object"}, {"additionalProperties", {{"type", "array"}, {"items", keyframe}}}};
            },
            [](std::string*) {
                return Json{{"type", "string"}};
            },
            [](std::filesystem::path*) {
                return Json{{"type", Json::array({"string", "null"})}};
            },
            [](const Choice& choice) {
                return Json{{"enum", choice.names}};
            },
            [](const Group& group) {
                const Json members = membersSchema(group.members);
                return group.given != nullptr ? anyOf(members, {{"type", "null"}}) : members;
            },
            [](const List& list) {
                return Json{{"type", "array"}, {"items", membersSchema(freshItem(list))}};
            },
            [](const NodeSlot& tree) {
                const Json node = definition(nameOf(tree.kind));
                return tree.many ? arraySchema(node, 0, maxTreeNodes) : anyOf(node, {{"type", "null"}});
            },
        },
        slot);
}

bool holdsParameters(const Slot& slot) {
    return std::holds_alternative<Group>(slot) || std::holds_alternative<List>(slot);
}

Json membersSchema(const Parameters& members, Json properties) {
    for (const Parameter& member : members) {
        Json schema{{"description", member.info.tooltip}};
        if (!holdsParameters(member.slot))
            schema["default"] = toJson(member.slot);
        schema.update(slotSchema(member.slot, member.info.range));
        properties[std::string(member.info.key)] = std::move(schema);
    }
    return objectSchema(properties);
}

Json nodeSchema(NodeKind kind) {
    Json names = Json::array();
    Json cases = Json::array();
    for (const NodeType& type : nodeTypes(kind)) {
        Node node(type);
        const Json typeKey{{"type", {{"const", type.name}, {"description", type.tooltip}}}};
        names.push_back(type.name);
        cases.push_back({{"if", {{"properties", typeKey}, {"required", Json::array({"type"})}}},
                         {"then", membersSchema(parametersOf(node), typeKey)}});
    }
    return {{"type", "object"},
            {"required", Json::array({"type"})},
            {"properties", {{"type", {{"enum", names}}}}},
            {"allOf", cases}};
}

/// Bounds that only keep arithmetic safe are not worth a reader's time.
std::string withBounds(std::string_view what, const Range& range) {
    constexpr double vast = 1e6;
    constexpr double tiny = 1e-4;
    if (range.max < vast)
        return fmt::format("{}, {} to {}", what, range.min, range.max);
    if (range.min > 0 && range.min < tiny)
        return fmt::format("{} above 0", what);
    return range.min > -vast ? fmt::format("{} from {}", what, range.min) : std::string(what);
}

std::string describe(const Slot& slot, const Range& range) {
    const std::string_view number = range.worldLength ? "length" : "number";
    return std::visit<std::string>(
        Overloaded{
            [](bool*) { return "true or false"; },
            [&](std::floating_point auto*) { return withBounds(number, range); },
            [&](std::uint32_t*) { return withBounds("whole number", range); },
            [&]<class T>(glm::vec<3, T>*) { return withBounds("[x, y, z]", range); },
            [&](std::optional<float>*) { return withBounds(number, range); },
            [&](std::optional<std::uint32_t>*) { return withBounds("whole number", range); },
            [](glm::bvec3*) { return "[x, y, z], each true or false"; },
            [](DartBudget*) { return "whole number or `\"all\"`"; },
            [](Colour*) { return "colour"; },
            [](Palette*) { return "palette"; },
            [](Curve*) { return "curve"; },
            [](Tracks*) { return "[keys](motion.md#keys)"; },
            [](std::string*) { return "text"; },
            [](std::filesystem::path*) { return "path"; },
            [](const Choice& choice) { return fmt::format("`\"{}\"`", fmt::join(choice.names, "\"`, `\"")); },
            [](const Group&) { return "object"; },
            [](const List&) { return "list of objects"; },
            [](const NodeSlot& tree) {
                return fmt::format("{}[{}](#{}s)", tree.many ? "list, each a " : "", nameOf(tree.kind),
                                   nameOf(tree.kind));
            },
        },
        slot);
}

std::string defaultText(const Slot& slot) {
    if (holdsParameters(slot) || std::holds_alternative<Palette*>(slot))
        return "";
    const Json value = toJson(slot);
    if (isUnset(value))
        return "unset";
    std::string text = formatJson(value);
    text.pop_back();
    return fmt::format("`{}`", text);
}

/// A layer's keys are all described elsewhere on the page.
std::string layerRows(const Parameters& members) {
    std::vector<std::string_view> keys(members.size());
    std::ranges::transform(members, keys.begin(), [](const Parameter& row) { return row.info.key; });
    return fmt::format("| `layers[].…` | | | `{}`, as at the top level. |\n", fmt::join(keys, "`, `"));
}

std::string rows(const Parameters& members, std::string_view prefix = "") {
    std::string text;
    for (const Parameter& member : members) {
        const std::string key = fmt::format("{}{}", prefix, member.info.key);
        text += fmt::format("| `{}` | {} | {} | {} |\n", key, describe(member.slot, member.info.range),
                            defaultText(member.slot), member.info.tooltip);
        if (const auto* group = std::get_if<Group>(&member.slot))
            text += rows(group->members, key + ".");
        if (const auto* list = std::get_if<List>(&member.slot))
            text += key == "layers" ? layerRows(freshItem(*list)) : rows(freshItem(*list), key + "[].");
    }
    return text;
}

std::string table(const Parameters& members) {
    return members.empty() ? "" : "\n| key | value | default | meaning |\n|---|---|---|---|\n" + rows(members);
}

/// Those of the node's type, or those that all nodes of its kind share.
Parameters parametersOf(Node& node, bool ofType) {
    Parameters parameters = parametersOf(node);
    std::erase_if(parameters, [&](const Parameter& row) { return (node.find(row.info.key) != nullptr) != ofType; });
    return parameters;
}

std::string nodeSections(NodeKind kind) {
    Node first(nodeTypes(kind).front());
    std::string text = fmt::format("Every {} has a `type`, which names one of the sections below, and may have:\n{}",
                                   nameOf(kind), table(parametersOf(first, false)));
    for (const NodeType& type : nodeTypes(kind)) {
        Node node(type);
        text += fmt::format("\n### {}\n\n{}\n{}", type.name, type.tooltip, table(parametersOf(node, true)));
    }
    return text;
}

constexpr std::string_view referencePage = R"(# Scene reference

<!-- Made by `orbfill reference` from the parameter table. Edit the table, not this page. -->

A scene is a JSON object, and every key is optional. Lengths are in world units, the block is centred on the origin, and
Y is up. Comments are allowed, and the editor keeps a copy with them when it saves. `"$schema"` may name
[scene.schema.json](scene.schema.json), for completion in a text editor.

```json
{{
  "version": {version},
  "size": [200, 80, 200],
  "radius": {{"min": 1.5, "max": 12, "field": {{"type": "perlin", "scale": 50}}}},
  "container": {{"type": "torus", "major": 64, "minor": 34}}
}}
```

| value | written as |
|---|---|
| unset | `null`, or leave the key out |
| path | text, [relative to the scene file](formats.md#paths) |
| colour | `"#rrggbb"`, or `[r, g, b]` from 0 to 1; sRGB |
| palette | a list of evenly spread colours, or of `{{"at": 0.5, "colour": ...}}` with `at` rising from 0 to 1 |
| curve | a list of `[x, y]` from 0 to 1, with x rising |

If only one of `radius.min` and `radius.max` is given, the other's default gives way to it. A saved scene spells out every
value, so it does not depend on the defaults.

Limits: {megabytes} MiB a file; {depth} levels and {nodes} shapes and fields a tree; {stops} points a curve or palette;
{items} `pinned` (more can come from `pinned_from`; see [pins.md](pins.md)).

## Rules

These decide the packing.
{rules}
## Look

These change the picture and the exported colours, never the packing.
{look}
## Animation

These go in `animation`.
{animation}
## Shapes

{shapes}
## Fields

{fields})";

} // namespace

std::string sceneSchema() {
    Scene scene;
    Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "Orbfill scene"}};
    schema.update(membersSchema(parametersOf(scene),
                                {{"$schema", {{"type", "string"}}}, {"version", {{"const", sceneVersion}}}}));
    schema["definitions"] = {
        {"colour", anyOf({{"type", "string"}, {"pattern", "^#[0-9a-fA-F]{6}$"}},
                         arraySchema(numberSchema("number", {0, 1}), 3, 3))},
        {"shape", nodeSchema(NodeKind::Shape)},
        {"field", nodeSchema(NodeKind::Field)},
    };
    return formatJson(schema);
}

std::string sceneReference() {
    Scene scene;
    return fmt::format(
        referencePage, fmt::arg("version", sceneVersion), fmt::arg("megabytes", maxSceneBytes >> 20),
        fmt::arg("depth", maxTreeDepth), fmt::arg("nodes", maxTreeNodes), fmt::arg("stops", maxStops),
        fmt::arg("items", maxListItems), fmt::arg("rules", table(parametersOf(scene.rules))),
        fmt::arg("look", table(parametersOf(scene.look))), fmt::arg("animation", table(parametersOf(scene.animation))),
        fmt::arg("shapes", nodeSections(NodeKind::Shape)), fmt::arg("fields", nodeSections(NodeKind::Field)));
}

} // namespace orbfill
