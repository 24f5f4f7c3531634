#pragma once

#include <glm/vec2.hpp>

#include <deque>
#include <filesystem>
#include <functional>
#include <set>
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

/// Takes a window's events and deals them out a frame at a time, so that at a low frame rate no quick key is missed, no
/// drag starts or ends in the wrong place, and shortcuts keep their order among the clicks.
class Input {
public:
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
    void tellImGui() const;

    GLFWwindow* window_;
    std::deque<Event> events_;
    glm::vec2 mouse_;
    unsigned buttons_ = 0;
    std::set<int> keys_; ///< held down
    bool damaged_ = true;
};

} // namespace orbfill::editor
