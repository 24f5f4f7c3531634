#include "packing/platform/headless_gl.hpp"

#include "packing/base/error.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <array>

namespace orbfill::platform {
namespace {

template <class Function>
Function eglFunction(const char* name) {
    const auto function = reinterpret_cast<Function>(eglGetProcAddress(name));
    if (function == nullptr)
        throw Error("Orbfill needs OpenGL 4.5, but no EGL driver offers {}", name);
    return function;
}

EGLContext createContext(EGLDisplay display) {
    const std::array<EGLint, 7> wanted{EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                                       EGL_LOSE_CONTEXT_ON_RESET,
                                       EGL_CONTEXT_MAJOR_VERSION,
                                       4,
                                       EGL_CONTEXT_MINOR_VERSION,
                                       5,
                                       EGL_NONE};
    const EGLint* withoutResetNotice = &wanted[2];
    for (const EGLint* attributes : {wanted.data(), withoutResetNotice, &wanted.back()})
        if (EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes))
            return context;
    return EGL_NO_CONTEXT;
}

} // namespace

std::vector<HeadlessGl::Device> HeadlessGl::devices() {
    constexpr EGLint most = 32;
    std::vector<EGLDeviceEXT> devices(most);
    EGLint count = 0;
    eglFunction<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT")(most, devices.data(), &count);
    devices.resize(count);
    const auto describe = eglFunction<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
    std::stable_partition(devices.begin(), devices.end(), [describe](EGLDeviceEXT device) {
        const char* extensions = describe(device, EGL_EXTENSIONS);
        return extensions == nullptr || std::string_view(extensions).find("device_software") == std::string_view::npos;
    });
    return devices;
}

HeadlessGl::Function HeadlessGl::findFunction(const char* name) {
    return eglGetProcAddress(name);
}

HeadlessGl::HeadlessGl(Device device) : display_(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr)) {
    if (eglInitialize(display_, nullptr, nullptr) == EGL_FALSE || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE)
        throw Error("an EGL device would not start (error {:#x})", eglGetError());
    context_ = createContext(display_);
    if (context_ != EGL_NO_CONTEXT && eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE)
        return;
    eglDestroyContext(display_, context_);
    throw Error("the EGL device of {} gives no OpenGL context", eglQueryString(display_, EGL_VENDOR));
}

// The display stays initialised, as every context of this process on the device shares it.
HeadlessGl::~HeadlessGl() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
}

} // namespace orbfill::platform
