#pragma once

namespace orbfill::gpu {

/// An OpenGL 4.5 core context with no display, current on the thread that made it. It takes a GPU if there is one,
/// else software. Throws an Error that names each device and its version if none will do.
class HeadlessContext {
public:
    HeadlessContext();
    ~HeadlessContext();
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;

private:
    void open(void* device);
    void close();

    void* display_ = nullptr;
    void* context_ = nullptr;
};

} // namespace orbfill::gpu
