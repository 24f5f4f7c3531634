#pragma once

#include <glm/vec2.hpp>

#include <deque>
#include <filesystem>
#include <functional>
#include <utility>
#include <vector>

struct GLFWwindow;

namespace orbfill::editor {

/// What has reached the window, for one frame.
struct FrameInput {
    std::vector<std::string> chords; ///< keys pressed, as Action::chords spells them
    std::vector<std::filesystem::path> dropped;
    bool closeAsked = false;
};

/// Takes a window's events and deals them out a frame at a time. ImGui before 1.87 only samples the mouse and the keys,
/// so at a low frame rate it would miss a quick key or start a drag in the wrong place.
class Input {
public:
    /// Whether ImGui's own callbacks are to be installed, after ours.
    static const bool imguiQueuesEvents;

    explicit Input(GLFWwindow* window);

    /// Call between the back end's NewFrame and ImGui's.
    FrameInput nextFrame();

    bool hasEvents() const { return !events_.empty(); }
    /// Whether the window's contents must be drawn again, as after being uncovered. Asking resets it.
    bool takeDamage() { return std::exchange(damaged_, false); }

private:
    enum class Kind { Passing, Motion, Text, Press }; ///< a press or a release ends its frame
    struct Event {
        Kind kind;
        std::function<void(FrameInput&)> apply;
    };

    static void push(GLFWwindow* window, Kind kind, std::function<void(FrameInput&)> apply);
    static Input& of(GLFWwindow* window);
    void listenToMouse();
    void listenToKeys();

    GLFWwindow* window_;
    std::deque<Event> events_;
    glm::vec2 mouse_;
    unsigned buttons_ = 0;
    bool damaged_ = true;
};

} // namespace orbfill::editor
