#include "packing/base/error.hpp"
#include "packing/scene/scene_json.hpp"
#include "packing/scene/scene_reader.hpp"
#include "packing/scene/scene_writer.hpp"

#include <fmt/ranges.h>

#include <charconv>

namespace orbfill {
namespace {

using Steps = std::span<const std::string>;

/// JSON, with the quotes around a word and the brackets around a list left optional, as shells eat them.
Json parseValue(const std::string& text) {
    const std::size_t first = text.find_first_not_of(' ');
    if (Json::accept(text) || (first != std::string::npos && (text[first] == '{' || text[first] == '[')))
        return parseJson(text);
    if (const std::string list = fmt::format("[{}]", text); !text.empty() && Json::accept(list))
        return parseJson(list);
    return text;
}

/// The item that a step names in a list of `size`. Naming the one past the end appends.
std::size_t itemIndex(const std::string& step, std::size_t size, const KeyPath& path) {
    std::size_t index = std::string::npos;
    const char* end = step.data() + step.size();
    if (std::from_chars(step.data(), end, index).ptr != end || index > size)
        throw Error(R"({}: no item "{}"; the list has {}, numbered from 0)", path, excerpt(step), size);
    return index;
}

class Override {
public:
    Override(std::string_view value, SceneReader& reader) : text_(value), reader_(reader) {}

    void setMember(const Parameters& members, Steps steps, const KeyPath& path) {
        if (steps.empty())
            reader_.readMembers(members, parseValue(text_), path);
        else
            set(findParameter(members, steps[0], path)->slot, steps.subspan(1), path / steps[0]);
    }

private:
    void set(const Slot& slot, Steps steps, const KeyPath& path) {
        if (steps.empty()) {
            const bool isText = std::get_if<std::string*>(&slot) || std::get_if<std::filesystem::path*>(&slot);
            reader_.read(slot, isText && !text_.starts_with('"') && text_ != "null" ? Json(text_) : parseValue(text_),
                         path);
        } else if (const auto* group = std::get_if<Group>(&slot)) {
            if (group->given != nullptr)
                *group->given = true;
            setMember(group->members, steps, path);
        } else if (std::holds_alternative<Tracks*>(slot)) {
            Json all = toJson(slot);
            const KeyPath keyed(fmt::format("{}", fmt::join(steps, ".")));
            for (const auto& [key, track] : *std::get<Tracks*>(slot))
                if (key.steps() == keyed.steps())
                    all.erase(key.text());
            all[keyed.text()] = text_ == "null" ? Json::array() : parseValue(text_);
            reader_.read(slot, all, path);
        } else if (const auto* list = std::get_if<List>(&slot)) {
            const std::size_t index = itemIndex(steps[0], list->size(), path);
            list->resize(std::max(list->size(), index + 1));
            setMember(list->item(index), steps.subspan(1), path[index]);
        } else if (const auto* tree = std::get_if<NodeSlot>(&slot); tree && tree->many) {
            const std::size_t index = itemIndex(steps[0], tree->nodes->size(), path);
            setInNode(*tree, index, steps.subspan(1), path[index]);
        } else if (tree) {
            setInNode(*tree, 0, steps, path);
        } else {
            Json whole = toJson(slot);
            part(whole, steps, path) = parseValue(text_);
            reader_.read(slot, whole, path);
        }
    }

    void setInNode(const NodeSlot& tree, std::size_t index, Steps steps, const KeyPath& path) {
        Nodes& nodes = *tree.nodes;
        const bool exists = index < nodes.size();
        const bool setsType = steps.size() == 1 && steps[0] == "type";
        if (!steps.empty() && !setsType) {
            if (!exists)
                throw Error("{0}: there is none yet; set {0}.type first", path);
            setMember(parametersOf(nodes[index]), steps, path);
            return;
        }
        Json json;
        (setsType ? json["type"] : json) = parseValue(text_);
        Node node = reader_.readNode(tree.kind, json, path);
        if (!exists) {
            nodes.push_back(std::move(node));
            return;
        }
        if (setsType)
            keepSharedKeys(nodes[index], node);
        nodes[index] = std::move(node);
    }

    /// A part of a vector, a curve or a palette.
    static Json& part(Json& json, Steps steps, const KeyPath& path) {
        if (steps.empty())
            return json;
        if (json.is_object())
            return part(json[steps[0]], steps.subspan(1), path / steps[0]);
        if (!json.is_array())
            throw Error(R"({}: a single value has no part "{}")", path, excerpt(steps[0]));
        const std::size_t axis = steps[0].size() == 1 ? std::string_view("xyz").find(steps[0]) : std::string::npos;
        const std::size_t index = axis < json.size() ? axis : itemIndex(steps[0], json.size(), path);
        return part(json[index], steps.subspan(1), path[index]);
    }

    std::string text_;
    SceneReader& reader_;
};

/// What is set holds in every frame.
void unkey(Tracks& tracks, Steps steps) {
    std::erase_if(tracks, [&](const auto& track) {
        const std::vector<std::string> keyed = track.first.steps();
        const auto [ownRest, keyedRest] = std::ranges::mismatch(steps, keyed);
        if (ownRest != steps.end() && keyedRest == keyed.end())
            throw Error("{} is keyed as a whole, so it can only be set as a whole", track.first);
        return ownRest == steps.end();
    });
}

} // namespace

void applyOverride(Scene& scene, std::string_view text, SceneReader& reader) {
    const std::size_t equals = text.find('=');
    try {
        if (equals == std::string_view::npos)
            throw Error("expected KEY=VALUE, such as radius.max=20");
        const std::vector<std::string> steps = KeyPath(std::string(text.substr(0, equals))).steps();
        const std::string value(text.substr(equals + 1));
        unkey(scene.animation.keys, steps);
        const Parameters members = parametersOf(scene);
        if (steps.size() > 1 || findParameter(members, steps[0], {}, fileKeys) != nullptr)
            Override(value, reader).setMember(members, steps, {});
        else if (steps[0] == "version")
            checkVersion(parseValue(value));
    } catch (const Error& error) {
        throw Error("--set {}: {}", excerpt(text), error.what());
    }
}

} // namespace orbfill
