#include "packing/scene/scene_writer.hpp"

#include "packing/base/error.hpp"
#include "packing/base/overloaded.hpp"

#include <glm/common.hpp>

namespace orbfill {
namespace {

namespace fs = std::filesystem;

Json vectorJson(glm::vec3 vector) {
    return Json::array({shortestJson(vector.x), shortestJson(vector.y), shortestJson(vector.z)});
}

Json colourJson(const Colour& colour) {
    const glm::vec3 bytes = glm::clamp(glm::round(colour.srgb * 255.0F), 0.0F, 255.0F);
    if (bytes / 255.0F != colour.srgb)
        return vectorJson(colour.srgb);
    const glm::ivec3 whole(bytes);
    return fmt::format("#{:02x}{:02x}{:02x}", whole.r, whole.g, whole.b);
}

template <class Items, class Convert>
Json arrayJson(Items& items, const Convert& convert) {
    Json array = Json::array();
    for (auto& item : items)
        array.push_back(convert(item));
    return array;
}

Json tracksJson(const Tracks& tracks) {
    Json object = Json::object();
    for (const auto& [key, track] : tracks)
        object[key.text()] = arrayJson(track.keyframes, [kind = track.kind](const Keyframe& keyframe) {
            const glm::dvec3 value = keyframe.value;
            return Json{{"frame", keyframe.frame},
                        {"value", kind == KeyedAs::Colour   ? colourJson({value})
                                  : kind == KeyedAs::Number ? Json(value.x)
                                                            : Json::array({value.x, value.y, value.z})},
                        {"easing", easingNames[static_cast<std::size_t>(keyframe.easing)]}};
        });
    return object;
}

bool saysNothing(const Parameter& parameter, const Json& json) {
    const bool empty = isUnset(json) || (parameter.info.key == "hidden" && json == false);
    return empty && parameter.isDefault;
}

} // namespace

bool isUnset(const Json& json) {
    return json.is_string() ? json.get_ref<const std::string&>().empty() : json.empty();
}

Json toJson(const Slot& slot, const SceneFolder& folder) {
    const auto stopJson = [](const Palette::Stop& stop) {
        return Json{{"at", shortestJson(stop.at)}, {"colour", colourJson(stop.colour)}};
    };
    const auto pointJson = [](glm::vec2 point) { return Json::array({shortestJson(point.x), shortestJson(point.y)}); };
    const auto nodeJson = [&](Node& node) { return toJson(node, folder); };
    return std::visit(Overloaded{
                          [](auto* plain) { return Json(*plain); },
                          [](float* value) { return shortestJson(*value); },
                          [](glm::vec3* value) { return vectorJson(*value); },
                          [](glm::dvec3* value) {
                              return Json::array({value->x, value->y, value->z});
                          },
                          [](glm::bvec3* value) {
                              return Json::array({value->x, value->y, value->z});
                          },
                          [](std::optional<float>* value) { return *value ? shortestJson(**value) : Json(); },
                          [](std::optional<std::uint32_t>* value) { return *value ? Json(**value) : Json(); },
                          [](DartBudget* darts) {
                              if (darts->count == DartBudget::all)
                                  return Json("all");
                              return darts->count ? Json(*darts->count) : Json();
                          },
                          [](Colour* value) { return colourJson(*value); },
                          [&](Palette* palette) { return arrayJson(palette->stops, stopJson); },
                          [&](Curve* curve) { return arrayJson(curve->points, pointJson); },
                          [](Tracks* tracks) { return tracksJson(*tracks); },
                          [&](fs::path* value) { return Json(folder.spell(*value).generic_string()); },
                          [](const Choice& choice) { return Json(choice.names[choice.chosen]); },
                          [&](const Group& group) { return group.isGiven() ? toJson(group.members, folder) : Json(); },
                          [&](const List& list) {
                              Json array = Json::array();
                              for (std::size_t i = 0; i < list.size(); ++i)
                                  array.push_back(toJson(list.item(i), folder));
                              return array;
                          },
                          [&](const NodeSlot& tree) {
                              if (tree.many)
                                  return arrayJson(*tree.nodes, nodeJson);
                              return tree.nodes->empty() ? Json() : nodeJson(tree.nodes->front());
                          },
                      },
                      slot);
}

Json toJson(const Parameters& members, const SceneFolder& folder) {
    Json object = Json::object();
    for (const Parameter& member : members)
        if (Json value = toJson(member.slot, folder); !saysNothing(member, value))
            object[std::string(member.info.key)] = std::move(value);
    return object;
}

Json toJson(Node& node, const SceneFolder& folder) {
    Json object{{"type", node.type->name}};
    object.update(toJson(parametersOf(node), folder));
    return object;
}

} // namespace orbfill
