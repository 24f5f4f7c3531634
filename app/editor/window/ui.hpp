#pragma once

#include "app/editor/commands/workspace.hpp"
#include "app/editor/window/theme.hpp"
#include "app/editor/window/window.hpp"

#include <algorithm>

namespace orbfill::editor {

inline ImVec2 im(glm::vec2 point) {
    return {point.x, point.y};
}

inline glm::vec2 vec(ImVec2 point) {
    return {point.x, point.y};
}

/// In window units.
struct Rect {
    glm::vec2 low{0};
    glm::vec2 high{0};

    glm::vec2 size() const { return high - low; }
    /// (0, 0) is the top left corner and (1, 1) the bottom right.
    glm::vec2 at(glm::vec2 place) const { return low + place * size(); }
    glm::vec2 placeOf(glm::vec2 point) const { return (point - low) / size(); }
    Rect inset(glm::vec2 margin) const { return {low + margin, high - margin}; }
};

inline Rect lastItem() {
    return {vec(ImGui::GetItemRectMin()), vec(ImGui::GetItemRectMax())};
}

/// What every panel is drawn with.
struct Ui {
    Workspace& work;
    Window& window;
    FrameInput input{};
    bool resting = false; ///< the mouse has been still for long enough to show a tooltip

    std::optional<std::size_t> layerUnderPointer{}; ///< its row or its page, in this frame

    /// Edits that would pull the scene from under the panel being drawn; they run at the end of the frame.
    std::vector<Task> later{};

    /// A number being typed, which counts only once it is whole: on its way to 0.5, a radius is 0.
    struct Typing {
        std::string initial;
        std::array<char, 64> text{};
        int lastFrame = 0;
    };
    /// By field. Tab starts the next before the last has ended.
    std::map<ImGuiID, Typing> typing{};

    /// Where controls stand, by name, for scripts that drive the window. None unless one has asked.
    std::optional<std::map<std::string, Rect, std::less<>>> landmarks{};

    Scene& scene() const { return work.session.draft; }

    /// Whether these keys were pressed. Asking uses them up.
    bool takeChord(std::string_view chord) { return std::erase(input.chords, chord) > 0; }

    void mark(std::string_view name, const Rect& where) {
        if (landmarks)
            landmarks->emplace(name, where);
    }
    void mark(std::string_view name) {
        if (landmarks && ImGui::IsItemVisible())
            mark(name, lastItem());
    }
};

} // namespace orbfill::editor
