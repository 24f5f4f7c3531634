#include "app/editor/window/window.hpp"

#include "app/editor/window/theme.hpp"

#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <glm/common.hpp>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <bit>
#include <thread>

namespace orbfill::editor {
namespace {

/// The least room, in points, in which nothing is clipped.
constexpr glm::vec2 leastSize(960, 540);

const char* lastGlfwError() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "no reason was given";
}

template <class Function>
Function glFunction(const char* name) {
    return reinterpret_cast<Function>(glfwGetProcAddress(name));
}

/// There a window's units are points, which the compositor scales; elsewhere they are pixels.
bool isWayland() {
#ifdef GLFW_PLATFORM_WAYLAND
    return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else
    return false;
#endif
}

GLFWwindow* createWindow(glm::vec2 points, float scale) {
    glm::ivec2 pixels(16384);
    float monitorScale = 1;
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        glfwGetMonitorContentScale(monitor, &monitorScale, nullptr);
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &pixels.x, &pixels.y);
    }
    const float density = isWayland() ? monitorScale : 1;
    const glm::ivec2 room = glm::vec2(pixels) / density * (isWayland() ? 0.9F : 1); // which does not tell of its panels
    const glm::ivec2 size =
        glm::min(glm::max(points, leastSize) * (scale > 0 ? scale : monitorScale / density), glm::vec2(room));
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, scale > 0 ? GLFW_FALSE : GLFW_TRUE); // as it moves to another
#ifdef GLFW_WAYLAND_APP_ID
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "orbfill");
#endif
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_LOSE_CONTEXT_ON_RESET);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "orbfill");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "orbfill");
    GLFWwindow* window = glfwCreateWindow(size.x, size.y, "Orbfill", nullptr, nullptr);
    if (window == nullptr) {
        glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_NO_ROBUSTNESS); // not every driver reports resets
        window = glfwCreateWindow(size.x, size.y, "Orbfill", nullptr, nullptr);
    }
    if (window == nullptr)
        throw Error("cannot open a window: {}. Orbfill needs OpenGL 4.5", lastGlfwError());
    const glm::ivec2 least = glm::min(glm::ivec2(leastSize), room);
    glfwSetWindowSizeLimits(window, least.x, least.y, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwSetWindowSize(window, size.x, size.y); // GLFW may have scaled it again
    glfwShowWindow(window);
    glfwMakeContextCurrent(window);
    // On Wayland, a swap that waits for the screen waits for as long as the window is hidden.
    glfwSwapInterval(isWayland() ? 0 : 1);
    return window;
}

std::string verticesOf(const ImDrawData& data) {
    std::string bytes;
    for (int index = 0; index < data.CmdListsCount; ++index) {
        const ImVector<ImDrawVert>& vertices = data.CmdLists[index]->VtxBuffer;
        bytes.append(reinterpret_cast<const char*>(vertices.Data), static_cast<std::size_t>(vertices.size_in_bytes()));
    }
    return bytes;
}

} // namespace

WindowSystem::WindowSystem() {
    if (glfwInit() != GLFW_TRUE)
        throw Error("cannot open a window: {}. `orbfill pack` and `orbfill render` need no display", lastGlfwError());
}

WindowSystem::~WindowSystem() {
    glfwTerminate();
}

void WindowSystem::waitUntil(std::optional<Clock::time_point> time) {
    if (!time)
        return glfwWaitEvents();
    const double seconds = Seconds(*time - Clock::now()).count();
    seconds > 0 ? glfwWaitEventsTimeout(seconds) : glfwPollEvents();
}

void WindowSystem::wake() {
    glfwPostEmptyEvent();
}

/// The window's own few functions: glad's belong to the engine's context.
struct Window::Gl {
    PFNGLCLEARPROC clear = glFunction<PFNGLCLEARPROC>("glClear");
    PFNGLCLEARCOLORPROC clearColour = glFunction<PFNGLCLEARCOLORPROC>("glClearColor");
    PFNGLGENTEXTURESPROC genTextures = glFunction<PFNGLGENTEXTURESPROC>("glGenTextures");
    PFNGLDELETETEXTURESPROC deleteTextures = glFunction<PFNGLDELETETEXTURESPROC>("glDeleteTextures");
    PFNGLBINDTEXTUREPROC bindTexture = glFunction<PFNGLBINDTEXTUREPROC>("glBindTexture");
    PFNGLTEXPARAMETERIPROC texParameter = glFunction<PFNGLTEXPARAMETERIPROC>("glTexParameteri");
    PFNGLTEXIMAGE2DPROC texImage = glFunction<PFNGLTEXIMAGE2DPROC>("glTexImage2D");
    PFNGLGETGRAPHICSRESETSTATUSPROC resetStatus =
        glfwExtensionSupported("GL_ARB_robustness") == GLFW_TRUE
            ? glFunction<PFNGLGETGRAPHICSRESETSTATUSPROC>("glGetGraphicsResetStatusARB")
            : nullptr;
};

Window::Window(glm::vec2 size, float scale)
    : window_(createWindow(size, scale), glfwDestroyWindow), input_(window_.get()), gl_(std::make_unique<Gl>()) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigDragClickToInputText = true;
    io.ConfigInputTextCursorBlink = false; // blinking would keep us from resting
    ImGui_ImplGlfw_InitForOpenGL(window_.get(), false);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Window::~Window() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

glm::vec2 Window::size() const {
    glm::ivec2 size;
    glfwGetWindowSize(window_.get(), &size.x, &size.y);
    return glm::max(size, 1);
}

float Window::density() const {
    int pixels = 0;
    glfwGetFramebufferSize(window_.get(), &pixels, nullptr);
    return std::max(1.0F, static_cast<float>(pixels) / size().x);
}

glm::vec2 Window::sizeInPoints() const {
    return size() / scale_;
}

void Window::followScale(float wanted) {
    const float pixelsPerUnit = density();
    if (wanted == 0) {
        glfwGetWindowContentScale(window_.get(), &wanted, nullptr);
        wanted /= pixelsPerUnit;
    }
    const glm::vec2 most = glm::floor(4.0F * size() / leastSize) / 4.0F;
    const float scale = std::min(wanted, std::max(0.75F, std::min(most.x, most.y)));
    if (scale == scale_ && pixelsPerUnit == density_)
        return;
    applyTheme(scale, pixelsPerUnit);
    if (scale_ > 0) {
        ImGui_ImplOpenGL3_DestroyFontsTexture();
        ImGui_ImplOpenGL3_CreateFontsTexture();
    }
    scale_ = scale;
    density_ = pixelsPerUnit;
}

FrameInput Window::beginFrame(float scale) {
    followScale(scale);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    FrameInput input = input_.nextFrame();
    ImGui::NewFrame();
    return input;
}

bool Window::endFrame() {
    ImGui::Render();
    dropUnusedTextures();
    std::string vertices = verticesOf(*ImGui::GetDrawData());
    stale_ = input_.takeDamage() || stale_ || vertices != shownVertices_;
    if (!stale_ || minimised())
        return false;
    stale_ = false;
    shownVertices_ = std::move(vertices);
    const ImVec4 background = ImGui::ColorConvertU32ToFloat4(colour::pane); // far cheaper than painting each pane
    gl_->clearColour(background.x, background.y, background.z, 1);
    gl_->clear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    glfwSwapBuffers(window_.get());
    if (isWayland()) {
        std::this_thread::sleep_until(nextSwap_);
        nextSwap_ = Clock::now() + std::chrono::milliseconds(7);
    }
    return true;
}

ImTextureID Window::texture(const std::string& name, const SharedPicture& picture) {
    Texture& texture = textures_[name];
    texture.used = true;
    if (texture.picture != picture) {
        if (texture.id == 0)
            gl_->genTextures(1, &texture.id);
        gl_->bindTexture(GL_TEXTURE_2D, texture.id);
        gl_->texParameter(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        gl_->texParameter(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        gl_->texParameter(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        gl_->texImage(GL_TEXTURE_2D, 0, GL_RGBA8, picture->size.x, picture->size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                      picture->bytes.data());
        texture.picture = picture;
        stale_ = true;
    }
    return std::bit_cast<ImTextureID>(std::uintptr_t{texture.id});
}

void Window::dropUnusedTextures() {
    for (auto entry = textures_.begin(); entry != textures_.end();) {
        if (std::exchange(entry->second.used, false)) {
            ++entry;
        } else {
            gl_->deleteTextures(1, &entry->second.id);
            entry = textures_.erase(entry);
        }
    }
}

void Window::setTitle(const std::string& title) {
    if (std::exchange(title_, title) != title)
        glfwSetWindowTitle(window_.get(), title.c_str());
}

bool Window::minimised() const {
    return glfwGetWindowAttrib(window_.get(), GLFW_ICONIFIED) == GLFW_TRUE;
}

bool Window::contextLost() const {
    return gl_->resetStatus != nullptr && gl_->resetStatus() != GL_NO_ERROR;
}

} // namespace orbfill::editor
