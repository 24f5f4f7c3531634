#pragma once

#include "app/editor/engine/messages.hpp"
#include "app/editor/window/input.hpp"

#include <imgui.h>

namespace orbfill::editor {

/// GLFW, for as long as it lives. Throws an Error if there is no display.
class WindowSystem {
public:
    WindowSystem();
    ~WindowSystem();
    WindowSystem(const WindowSystem&) = delete;
    WindowSystem& operator=(const WindowSystem&) = delete;

    /// Sleeps until an event comes, wake() is called, or the time is reached.
    static void waitUntil(std::optional<Clock::time_point> time);
    /// From any thread.
    static void wake();
};

/// The window, with a context that draws nothing but ImGui.
class Window {
public:
    /// `size` is in points. A `scale` of 0 is the monitor's.
    Window(glm::vec2 size, float scale);
    ~Window();

    FrameInput beginFrame(float scale);

    /// Shows the frame, unless it equals the last. Returns whether it did.
    bool endFrame();

    /// The picture as a texture for this frame. Each name has one texture, which is kept while it is used.
    ImTextureID texture(const std::string& name, const SharedPicture& picture);

    void setTitle(const std::string& title);
    bool hasEvents() const { return input_.hasEvents(); }
    bool minimised() const;
    /// Then only a new window can go on.
    bool contextLost() const;
    glm::vec2 sizeInPoints() const;

private:
    struct Gl;
    struct Texture {
        unsigned id = 0;
        SharedPicture picture;
        bool used = false;
    };

    glm::vec2 size() const;
    float density() const;
    void followScale(float wanted);
    void dropUnusedTextures();

    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
    Input input_;
    std::unique_ptr<Gl> gl_;
    std::map<std::string, Texture> textures_;
    std::string title_;
    std::string shownVertices_;
    Clock::time_point nextSwap_;
    bool stale_ = true;
    float scale_ = 0;
    float density_ = 0;
};

} // namespace orbfill::editor
