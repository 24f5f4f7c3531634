#include "packing/scene/scene_reader.hpp"

#include "packing/base/error.hpp"
#include "packing/base/overloaded.hpp"
#include "packing/scene/scene_checks.hpp"

#include <charconv>

namespace orbfill {
namespace {

void expect(bool holds, std::string_view what, const Json& json, const KeyPath& path) {
    if (!holds)
        throw Error("{}: expected {}, not {}", path, what,
                    excerpt(json.dump(-1, ' ', false, Json::error_handler_t::replace)));
}

double toDouble(const Json& json, const KeyPath& path) {
    expect(json.is_number(), "a number", json, path);
    const auto value = json.get<double>();
    expect(std::abs(value) <= std::numeric_limits<float>::max(), "a smaller number", json, path);
    return value;
}

float toFloat(const Json& json, const KeyPath& path) {
    return static_cast<float>(toDouble(json, path));
}

std::uint32_t toWhole(const Json& json, const KeyPath& path, std::string_view orElse = "") {
    constexpr std::uint32_t most = std::numeric_limits<std::uint32_t>::max();
    const double value = json.is_number() ? json.get<double>() : -1;
    expect(value >= 0 && value <= most && value == std::floor(value),
           fmt::format("a whole number from 0 to {}{}", most, orElse), json, path);
    return static_cast<std::uint32_t>(value);
}

template <int length>
glm::vec<length, double> toVector(const Json& json, const KeyPath& path, std::string_view what) {
    expect(json.is_array() && json.size() == length, what, json, path);
    glm::vec<length, double> vector{0};
    for (int axis = 0; axis < length; ++axis)
        vector[axis] = toDouble(json[axis], path[axis]);
    return vector;
}

std::string toText(const Json& json, const KeyPath& path) {
    expect(json.is_string(), "text in quotes", json, path);
    auto text = json.get<std::string>();
    expect(text.find('\0') == std::string::npos, "text without a null character", json, path);
    return text;
}

Colour toColour(const Json& json, const KeyPath& path) {
    constexpr std::string_view forms = R"(a colour, "#rrggbb" or [r, g, b])";
    if (!json.is_string())
        return {toVector<3>(json, path, forms)};
    const auto text = json.get<std::string>();
    const char* end = text.data() + text.size();
    std::uint32_t rgb = 0;
    expect(text.size() == 7 && text[0] == '#' && std::from_chars(&text[1], end, rgb, 16).ptr == end, forms, json, path);
    return {glm::vec3(rgb >> 16, (rgb >> 8) & 255, rgb & 255) / 255.0F};
}

/// A stop is {at, colour}, or a bare colour that takes its place in an even spread.
Palette toPalette(const Json& json, const KeyPath& path) {
    constexpr std::array<std::string_view, 2> keys{"at", "colour"};
    expect(json.is_array(), "a list of colours, or of {at, colour}", json, path);
    Palette palette{std::vector<Palette::Stop>(json.size())};
    for (std::size_t i = 0; i < json.size(); ++i) {
        Palette::Stop& stop = palette.stops[i];
        stop.at = i == 0 ? 0 : static_cast<float>(i) / static_cast<float>(json.size() - 1);
        if (!json[i].is_object()) {
            stop.colour = toColour(json[i], path[i]);
            continue;
        }
        for (const auto& member : json[i].items()) {
            if (lookUp(member.key(), keys, path[i], "key") == 0)
                stop.at = toFloat(member.value(), path[i] / member.key());
            else
                stop.colour = toColour(member.value(), path[i] / member.key());
        }
    }
    return palette;
}

Curve toCurve(const Json& json, const KeyPath& path) {
    expect(json.is_array(), "a list of [x, y]", json, path);
    Curve curve{std::vector<glm::vec2>(json.size())};
    for (std::size_t i = 0; i < json.size(); ++i)
        curve.points[i] = toVector<2>(json[i], path[i], "[x, y]");
    return curve;
}

DartBudget toDartBudget(const Json& json, const KeyPath& path) {
    if (json.is_null())
        return {};
    return {json == "all" ? DartBudget::all : toWhole(json, path, R"( or "all")")};
}

Keyframe toKeyframe(const Json& json, KeyedAs kind, const KeyPath& path) {
    constexpr std::array<std::string_view, 3> keys{"frame", "value", "easing"};
    expect(json.is_object(), "a keyframe, {frame, value}", json, path);
    for (const auto& member : json.items())
        lookUp(member.key(), keys, path / member.key(), "key");
    expect(json.contains("frame") && json.contains("value"), "both a frame and a value", json, path);
    const Json& value = json["value"];
    expect(!value.is_boolean() && (!value.is_string() || value.get<std::string>().starts_with('#')),
           "a number, a vector or a colour, as nothing else can be keyed", value, path / "value");
    const double frame = toDouble(json["frame"], path / "frame");
    expect(frame >= 1 && frame <= maxFrames + 1 && frame == std::floor(frame),
           fmt::format("a whole number from 1 to {}", maxFrames + 1), json["frame"], path / "frame");
    Keyframe keyframe{static_cast<std::uint32_t>(frame)};
    if (kind == KeyedAs::Number)
        keyframe.value.x = toDouble(value, path / "value");
    else
        keyframe.value = value.is_string() && kind == KeyedAs::Colour ? glm::dvec3(toColour(value, path / "value").srgb)
                                                                      : toVector<3>(value, path / "value", "[x, y, z]");
    if (json.contains("easing"))
        keyframe.easing =
            static_cast<Easing>(lookUp(toText(json["easing"], path / "easing"), easingNames, path / "easing", "value"));
    return keyframe;
}

/// Its values tell its kind, which bindTracks() later holds against that of its key.
Track toTrack(const Json& json, const KeyPath& path) {
    expect(json.is_array(), "a list of {frame, value}", json, path);
    Track track;
    for (const Json& each : json)
        if (const auto value = each.find("value"); value != each.end() && !value->is_number())
            track.kind = std::max(track.kind, value->is_string() ? KeyedAs::Colour : KeyedAs::Vector);
    for (std::size_t i = 0; i < json.size(); ++i)
        track.keyframes.push_back(toKeyframe(json[i], track.kind, path[i]));
    std::ranges::stable_sort(track.keyframes, {}, &Keyframe::frame);
    if (const auto twice = std::ranges::adjacent_find(track.keyframes, {}, &Keyframe::frame);
        twice != track.keyframes.end())
        throw Error("{}: frame {} has two keyframes", path, twice->frame);
    return track;
}

Tracks toTracks(const Json& json, const KeyPath& path) {
    constexpr std::size_t mostTracks = 4096;
    expect(json.is_object(), R"(an object such as {"radius.max": [{"frame": 1, "value": 5}]})", json, path);
    if (json.size() > mostTracks)
        throw Error("{}: {} values are keyed, past the limit of {}", path, json.size(), mostTracks);
    Tracks tracks;
    for (const auto& member : json.items())
        if (Track track = toTrack(member.value(), path / member.key()); !track.keyframes.empty())
            tracks.emplace(member.key(), std::move(track));
    return tracks;
}

const NodeType& toNodeType(NodeKind kind, const Json& json, const KeyPath& path) {
    const auto types = nodeTypes(kind);
    std::vector<std::string_view> names(types.size());
    std::transform(types.begin(), types.end(), names.begin(), [](const NodeType& type) { return type.name; });
    return types[lookUp(toText(json, path), names, path, kind == NodeKind::Shape ? "shape" : "field")];
}

} // namespace

const Parameter* findParameter(const Parameters& members, std::string_view key, const KeyPath& path,
                               std::span<const std::string_view> otherKeys) {
    std::vector<std::string_view> keys(members.size());
    std::transform(members.begin(), members.end(), keys.begin(), [](const Parameter& row) { return row.info.key; });
    keys.insert(keys.end(), otherKeys.begin(), otherKeys.end());
    const std::size_t index = lookUp(key, keys, path / key, "key");
    return index < members.size() ? &members[index] : nullptr;
}

void SceneReader::readMembers(const Parameters& members, const Json& json, const KeyPath& path,
                              std::span<const std::string_view> otherKeys) {
    expect(json.is_object(), "an object in braces", json, path);
    for (const auto& member : json.items())
        if (const Parameter* parameter = findParameter(members, member.key(), path, otherKeys))
            read(parameter->slot, member.value(), path / member.key());
}

void SceneReader::read(const Slot& slot, const Json& json, const KeyPath& path) {
    if (treeDepth_ == 0 && !json.is_structured() && !KeyPath("pinned").holds(path))
        given_.insert(path);
    std::visit(
        Overloaded{
            [&](bool* value) {
                expect(json.is_boolean(), "true or false", json, path);
                *value = json.get<bool>();
            },
            [&](float* value) { *value = toFloat(json, path); },
            [&](double* value) { *value = toDouble(json, path); },
            [&](std::uint32_t* value) { *value = toWhole(json, path); },
            [&]<class T>(glm::vec<3, T>* value) { *value = toVector<3>(json, path, "[x, y, z]"); },
            [&](glm::bvec3* value) {
                expect(json.is_array() && json.size() == 3, "[x, y, z], each true or false", json, path);
                for (int axis = 0; axis < 3; ++axis)
                    read(&(*value)[axis], json[axis], path[axis]);
            },
            [&](std::optional<float>* value) {
                *value = json.is_null() ? std::nullopt : std::optional(toFloat(json, path));
            },
            [&](std::optional<std::uint32_t>* value) {
                *value = json.is_null() ? std::nullopt : std::optional(toWhole(json, path));
            },
            [&](DartBudget* value) { *value = toDartBudget(json, path); },
            [&](Colour* value) { *value = toColour(json, path); },
            [&](Palette* value) { *value = toPalette(json, path); },
            [&](Curve* value) { *value = toCurve(json, path); },
            [&](Tracks* value) { *value = toTracks(json, path); },
            [&](std::string* value) { *value = toText(json, path); },
            [&](std::filesystem::path* value) { *value = json.is_null() ? "" : folder_.locate(toText(json, path)); },
            [&](const Choice& choice) { choice.choose(lookUp(toText(json, path), choice.names, path, "value")); },
            [&](const Group& group) {
                if (group.given != nullptr)
                    *group.given = !json.is_null();
                if (group.isGiven())
                    readMembers(group.members, json, path);
            },
            [&](const List& list) { readList(list, json, path); },
            [&](const NodeSlot& nodes) { readNodes(nodes, json, path); },
        },
        slot);
}

void SceneReader::readList(const List& list, const Json& json, const KeyPath& path) {
    expect(json.is_array(), "a list in brackets", json, path);
    list.resize(0);
    list.resize(json.size());
    for (std::size_t i = 0; i < json.size(); ++i)
        readMembers(list.item(i), json[i], path[i]);
}

void SceneReader::readNodes(const NodeSlot& slot, const Json& json, const KeyPath& path) {
    slot.nodes->clear();
    if (slot.many) {
        expect(json.is_array(), "a list in brackets", json, path);
        for (std::size_t i = 0; i < json.size(); ++i)
            slot.nodes->push_back(readNode(slot.kind, json[i], path[i]));
    } else if (!json.is_null()) {
        slot.nodes->push_back(readNode(slot.kind, json, path));
    }
}

Node SceneReader::readNode(NodeKind kind, const Json& json, const KeyPath& path) {
    constexpr std::array<std::string_view, 1> typeKey{"type"};
    if (treeDepth_ == 0) {
        treePath_ = path;
        treeNodes_ = 0;
    }
    checkTreeSize(treePath_, ++treeDepth_, ++treeNodes_);
    expect(json.is_object() && json.contains("type"),
           fmt::format(R"(a {} with a "type", such as {{"type": "{}"}})", kind == NodeKind::Shape ? "shape" : "field",
                       nodeTypes(kind).front().name),
           json, path);
    Node node(toNodeType(kind, json["type"], path / "type"));
    readMembers(parametersOf(node), json, path, typeKey);
    --treeDepth_;
    return node;
}

} // namespace orbfill
