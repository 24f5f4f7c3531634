#pragma once

#include "app/editor/window/ui.hpp"

#include <set>

namespace orbfill::editor {

/// Everything in the scene, as a tree to select from and to rearrange.
class Outliner {
public:
    void draw(Ui& ui);

private:
    struct Row {
        Selection item;
        std::string key; ///< distinct among rows
        std::string_view icon;
        std::string label;
        int depth = 0;
        bool hasChildren = false;
        bool dimmed = false;
        std::string_view note{};
        bool startsOpen = true;
    };

    /// Returns whether the row's children are shown.
    bool row(Ui& ui, const Row& row);
    void renameField(Ui& ui, const Rect& box, std::string& name);
    void dragAndDrop(Ui& ui, const Row& row);
    void nodes(Ui& ui, const NodeSlot& slot, const KeyPath& path, int depth, bool dimmed, std::string_view role = {});
    void pins(Ui& ui);

    std::set<std::string> toggled_; ///< keys of the rows that are not as they started, open or closed
    std::optional<Selection> dragged_;
    std::optional<std::string> newName_;
};

} // namespace orbfill::editor
