#pragma once

#include "packing/base/words.hpp"
#include "packing/scene/json_text.hpp"
#include "packing/scene/parameter.hpp"
#include "packing/scene/scene_folder.hpp"

#include <set>

namespace orbfill {

/// Sets parameters from JSON. It checks keys, types and the size of trees; ranges are left to validate().
class SceneReader {
public:
    explicit SceneReader(SceneFolder folder) : folder_(std::move(folder)) {}

    /// From now on, a file that is not in that folder may be in the working folder, where a shell completes its name.
    void tryWorkingFolder() { folder_.alsoSearch({}); }

    /// Members that the object leaves out keep their values.
    void readMembers(const Parameters& members, const Json& json, const KeyPath& path,
                     std::span<const std::string_view> otherKeys = {});
    void read(const Slot& slot, const Json& json, const KeyPath& path);
    Node readNode(NodeKind kind, const Json& json, const KeyPath& path);

    /// Whether a single value has been read at a path such as "radius.max". Pins and trees are not recorded.
    bool wasGiven(const KeyPath& path) const { return given_.contains(path); }

private:
    void readList(const List& list, const Json& json, const KeyPath& path);
    void readNodes(const NodeSlot& slot, const Json& json, const KeyPath& path);

    SceneFolder folder_;
    std::set<KeyPath> given_;
    KeyPath treePath_;
    int treeDepth_ = 0;
    int treeNodes_ = 0;
};

/// Throws an Error that offers the nearest key. One of `otherKeys` gives null.
const Parameter* findParameter(const Parameters& members, std::string_view key, const KeyPath& path,
                               std::span<const std::string_view> otherKeys = {});

/// Keys of a scene file that are no parameters.
constexpr std::array<std::string_view, 2> fileKeys{"version", "$schema"};

/// Throws an Error unless this value of the key "version" is one that can be read.
void checkVersion(const Json& version);

/// Applies a `--set` text such as "container.children[1].position.x=20".
void applyOverride(Scene& scene, std::string_view text, SceneReader& reader);

} // namespace orbfill
