#include "packing/platform/headless_gl.hpp"

#include "packing/base/error.hpp"
#include "packing/platform/windows/system.hpp"

#include <GL/gl.h>
#include <GL/wglext.h>
#include <array>
#include <future>

// A laptop's drivers look for these in a program, to give it the discrete GPU.
extern "C" {
[[gnu::dllexport]] DWORD NvOptimusEnablement = 1;
[[gnu::dllexport]] DWORD AmdPowerXpressRequestHighPerformance = 1;
}

namespace orbfill::platform {
namespace {

/// WGL has no context without a window. This one never shows, and has a thread to answer its messages, as Windows
/// waits for every window when it broadcasts.
class HiddenWindow {
public:
    HiddenWindow() : thread_([this] { run(); }), window_(made_.get_future().get()), surface_(GetDC(window_)) {}
    ~HiddenWindow() {
        ReleaseDC(window_, surface_);
        PostMessageW(window_, WM_APP, 0, 0);
        thread_.join();
    }

    HDC surface() const { return surface_; }

private:
    void run() {
        const WNDCLASSW kind{.style = CS_OWNDC,
                             .lpfnWndProc = DefWindowProcW,
                             .hInstance = GetModuleHandleW(nullptr),
                             .lpszClassName = L"OrbfillHeadless"};
        RegisterClassW(&kind);
        HWND window =
            CreateWindowW(kind.lpszClassName, L"", WS_POPUP, 0, 0, 1, 1, nullptr, nullptr, kind.hInstance, nullptr);
        made_.set_value(window);
        MSG message{};
        while (window != nullptr && GetMessageW(&message, nullptr, 0, 0) > 0 && message.message != WM_APP)
            DispatchMessageW(&message);
        DestroyWindow(window);
    }

    std::promise<HWND> made_;
    std::thread thread_;
    HWND window_;
    HDC surface_;
};

/// Only a current context can make one of a given version. If there is no 4.5, that one stays.
HGLRC upgraded(HDC surface, HGLRC plain) {
    const auto create =
        reinterpret_cast<PFNWGLCREATECONTEXTATTRIBSARBPROC>(HeadlessGl::findFunction("wglCreateContextAttribsARB"));
    const std::array<int, 7> wanted{WGL_CONTEXT_RESET_NOTIFICATION_STRATEGY_ARB,
                                    WGL_LOSE_CONTEXT_ON_RESET_ARB,
                                    WGL_CONTEXT_MAJOR_VERSION_ARB,
                                    4,
                                    WGL_CONTEXT_MINOR_VERSION_ARB,
                                    5,
                                    0};
    const int* withoutResetNotice = &wanted[2];
    for (const int* attributes : {wanted.data(), withoutResetNotice})
        if (HGLRC context = create != nullptr ? create(surface, nullptr, attributes) : nullptr) {
            wglMakeCurrent(surface, context);
            wglDeleteContext(plain);
            return context;
        }
    return plain;
}

} // namespace

// Windows picks the GPU.
std::vector<HeadlessGl::Device> HeadlessGl::devices() {
    return {nullptr};
}

HeadlessGl::Function HeadlessGl::findFunction(const char* name) {
    // The driver gives all but those of OpenGL 1.1, and some drivers give nonsense for those.
    const PROC oldest = GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name);
    return reinterpret_cast<Function>(oldest != nullptr ? oldest : wglGetProcAddress(name));
}

HeadlessGl::HeadlessGl(Device /*device*/) {
    auto window = std::make_unique<HiddenWindow>();
    HDC surface = window->surface();
    const PIXELFORMATDESCRIPTOR format{.nSize = sizeof format,
                                       .nVersion = 1,
                                       .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
                                       .iPixelType = PFD_TYPE_RGBA,
                                       .cColorBits = 24};
    SetPixelFormat(surface, ChoosePixelFormat(surface, &format), &format);
    HGLRC plain = wglCreateContext(surface);
    if (plain == nullptr || wglMakeCurrent(surface, plain) == 0) {
        const std::error_code cause = lastError();
        wglDeleteContext(plain);
        throw Error("Windows gives no OpenGL context ({}). Install the GPU's driver", cause.message());
    }
    context_ = upgraded(surface, plain);
    display_ = window.release();
}

HeadlessGl::~HeadlessGl() {
    wglMakeCurrent(nullptr, nullptr);
    wglDeleteContext(static_cast<HGLRC>(context_));
    delete static_cast<HiddenWindow*>(display_);
}

} // namespace orbfill::platform
