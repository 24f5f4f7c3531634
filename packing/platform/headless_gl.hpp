#pragma once

#include <vector>

namespace orbfill::platform {

/// An OpenGL context with no display, current on the thread that made it.
class HeadlessGl {
public:
    using Device = void*;
    using Function = void (*)();

    /// GPUs first, then software.
    static std::vector<Device> devices();
    static Function findFunction(const char* name);

    /// Of version 4.5 if the device has that, and else of any, so that the caller can say what it offers.
    explicit HeadlessGl(Device device);
    ~HeadlessGl();
    HeadlessGl(const HeadlessGl&) = delete;
    HeadlessGl& operator=(const HeadlessGl&) = delete;

private:
    void* display_ = nullptr;
    void* context_ = nullptr;
};

} // namespace orbfill::platform
