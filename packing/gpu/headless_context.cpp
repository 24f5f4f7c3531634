#include "packing/gpu/headless_context.hpp"

#include "packing/gpu/device.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

namespace orbfill::gpu {
namespace {

template <class Function>
Function eglFunction(const char* name) {
    const auto function = reinterpret_cast<Function>(eglGetProcAddress(name));
    if (function == nullptr)
        throw Error("Orbfill needs OpenGL 4.5, but no EGL driver offers {}", name);
    return function;
}

std::vector<EGLDeviceEXT> devicesWithGpusFirst() {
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

/// Settles for any version rather than none, so that loadOpenGl can name the device and what it offers.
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

HeadlessContext::HeadlessContext() {
    std::string refusals;
    for (EGLDeviceEXT device : devicesWithGpusFirst()) {
        try {
            open(device);
            return;
        } catch (const Error& error) {
            close();
            refusals += refusals.empty() ? "" : "; ";
            refusals += error.what();
        }
    }
    throw Error("{}", refusals.empty() ? "Orbfill needs OpenGL 4.5, but EGL lists no device" : refusals);
}

HeadlessContext::~HeadlessContext() {
    close();
}

void HeadlessContext::open(void* device) {
    display_ = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    if (eglInitialize(display_, nullptr, nullptr) == EGL_FALSE || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE)
        throw Error("an EGL device would not start (error {:#x})", eglGetError());
    context_ = createContext(display_);
    if (context_ == EGL_NO_CONTEXT || eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_FALSE)
        throw Error("the EGL device of {} gives no OpenGL context", eglQueryString(display_, EGL_VENDOR));
    loadOpenGl(eglGetProcAddress);
}

// The display stays initialised, as every context of this process on the device shares it.
void HeadlessContext::close() {
    if (context_ == EGL_NO_CONTEXT)
        return;
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, std::exchange(context_, EGL_NO_CONTEXT));
}

} // namespace orbfill::gpu
