#include "app/editor/window/input.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>

#include <map>

namespace orbfill::editor {
namespace {

constexpr glm::vec2 nowhere(-FLT_MAX);

/// Letters go by the keyboard's layout, digits by their place. Empty for a key that no shortcut uses.
std::string nameOfKey(int key, int scancode) {
    static const std::map<int, std::string> names = {
        {GLFW_KEY_SPACE, "Space"}, {GLFW_KEY_TAB, "Tab"},        {GLFW_KEY_ESCAPE, "Escape"},
        {GLFW_KEY_ENTER, "Enter"}, {GLFW_KEY_KP_ENTER, "Enter"}, {GLFW_KEY_DELETE, "Delete"},
        {GLFW_KEY_UP, "Up"},       {GLFW_KEY_DOWN, "Down"},      {GLFW_KEY_RIGHT, "Right"}};
    if (const auto named = names.find(key); named != names.end())
        return named->second;
    if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12)
        return "F" + std::to_string(key - GLFW_KEY_F1 + 1);
    if (key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_9)
        return std::to_string(key - GLFW_KEY_KP_0);
    if (key <= GLFW_KEY_SPACE || key > GLFW_KEY_GRAVE_ACCENT)
        return {};
    const char* typed = glfwGetKeyName(key, scancode);
    const bool isLetter = typed != nullptr && typed[0] >= 'a' && typed[0] <= 'z';
    return {static_cast<char>(isLetter ? typed[0] - 'a' + 'A' : key)};
}

std::string chordOf(const std::string& key, int modifiers) {
    std::string chord;
    for (const auto& [bit, name] : {std::pair{GLFW_MOD_CONTROL, "Ctrl+"},
                                    {GLFW_MOD_ALT, "Alt+"},
                                    {GLFW_MOD_SHIFT, "Shift+"},
                                    {GLFW_MOD_SUPER, "Super+"}})
        if ((modifiers & bit) != 0)
            chord += name;
    return chord + key;
}

} // namespace

Input::Input(GLFWwindow* window) : window_(window), mouse_(nowhere) {
    glfwSetWindowUserPointer(window, this);
    listenToMouse();
    listenToKeys();
    glfwSetWindowRefreshCallback(window, [](GLFWwindow* source) {
        of(source).damaged_ = true;
        push(source, Kind::Passing, {});
    });
    glfwSetFramebufferSizeCallback(window, [](GLFWwindow* source, int, int) { push(source, Kind::Passing, {}); });
    glfwSetWindowIconifyCallback(window, [](GLFWwindow* source, int) { push(source, Kind::Passing, {}); });
    glfwSetWindowCloseCallback(window, [](GLFWwindow* source) {
        push(source, Kind::Passing, [](FrameInput& frame) { frame.closeAsked = true; });
    });
    glfwSetDropCallback(window, [](GLFWwindow* source, int count, const char** paths) {
        push(source, Kind::Passing,
             [files = std::vector<std::filesystem::path>(paths, paths + count)](FrameInput& frame) {
                 frame.dropped.insert(frame.dropped.end(), files.begin(), files.end());
             });
    });
}

void Input::listenToMouse() {
    glfwSetCursorPosCallback(window_, [](GLFWwindow* source, double x, double y) {
        push(source, Kind::Motion, [=](FrameInput&) { of(source).mouse_ = glm::dvec2(x, y); });
    });
    glfwSetCursorEnterCallback(window_, [](GLFWwindow* source, int entered) {
        push(source, Kind::Motion, [=](FrameInput&) {
            if (entered == 0 && of(source).buttons_ == 0)
                of(source).mouse_ = nowhere;
        });
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* source, int button, int action, int) {
        push(source, Kind::Press, [=](FrameInput&) {
            unsigned& buttons = of(source).buttons_;
            buttons = action == GLFW_PRESS ? buttons | 1U << button : buttons & ~(1U << button);
        });
    });
    glfwSetScrollCallback(window_, [](GLFWwindow* source, double x, double y) {
        push(source, Kind::Passing, [=](FrameInput&) { ImGui_ImplGlfw_ScrollCallback(source, x, y); });
    });
}

void Input::listenToKeys() {
    glfwSetKeyCallback(window_, [](GLFWwindow* source, int key, int scancode, int action, int modifiers) {
        const std::string name = nameOfKey(key, scancode);
        // Typing must not cost two frames a letter.
        const bool typing = name.size() <= 1 && (modifiers & GLFW_MOD_CONTROL) == 0 &&
                            (key < GLFW_KEY_ESCAPE || key == GLFW_KEY_LEFT_SHIFT);
        push(source, typing ? Kind::Text : Kind::Press, [=](FrameInput& frame) {
            const bool repeats = name == "Z" || name == "Y" || name == "J" || name == "K" || name == "Right" ||
                                 name == "Up" || name == "Down";
            if (!name.empty() && (action == GLFW_PRESS || (action == GLFW_REPEAT && repeats)))
                frame.chords.push_back(chordOf(name, modifiers));
            if (action == GLFW_RELEASE)
                of(source).keys_.erase(key);
            else
                of(source).keys_.insert(key);
            ImGui_ImplGlfw_KeyCallback(source, key, scancode, action, modifiers);
        });
    });
    glfwSetCharCallback(window_, [](GLFWwindow* source, unsigned letter) {
        push(source, Kind::Text, [=](FrameInput&) { ImGui_ImplGlfw_CharCallback(source, letter); });
    });
}

Input& Input::of(GLFWwindow* window) {
    return *static_cast<Input*>(glfwGetWindowUserPointer(window));
}

void Input::push(GLFWwindow* window, Kind kind, std::function<void(FrameInput&)> apply) {
    of(window).events_.push_back({kind, std::move(apply)});
}

FrameInput Input::nextFrame() {
    FrameInput frame;
    // A press gets a frame to itself, so that what came before it is seen first.
    for (bool first = true; !events_.empty() && (first || events_.front().kind != Kind::Press); first = false) {
        const Event event = std::move(events_.front());
        events_.pop_front();
        if (event.apply)
            event.apply(frame);
        if (event.kind == Kind::Press)
            break;
    }
    tellImGui();
    return frame;
}

/// The back end reads the devices as they are now, which may be ahead of the events dealt out; this overrules it.
void Input::tellImGui() const {
    ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM < 18900
    io.MousePos = {mouse_.x, mouse_.y};
    for (int button = 0; button < ImGuiMouseButton_COUNT; ++button)
        io.MouseDown[button] = (buttons_ >> button & 1U) != 0;
#else
    io.ConfigInputTrickleEventQueue = false;
    io.AddMousePosEvent(mouse_.x, mouse_.y);
    for (int button = 0; button < ImGuiMouseButton_COUNT; ++button)
        io.AddMouseButtonEvent(button, (buttons_ >> button & 1U) != 0);
    io.AddKeyEvent(ImGuiMod_Ctrl, keys_.contains(GLFW_KEY_LEFT_CONTROL) || keys_.contains(GLFW_KEY_RIGHT_CONTROL));
    io.AddKeyEvent(ImGuiMod_Shift, keys_.contains(GLFW_KEY_LEFT_SHIFT) || keys_.contains(GLFW_KEY_RIGHT_SHIFT));
    io.AddKeyEvent(ImGuiMod_Alt, keys_.contains(GLFW_KEY_LEFT_ALT) || keys_.contains(GLFW_KEY_RIGHT_ALT));
#endif
}

} // namespace orbfill::editor
