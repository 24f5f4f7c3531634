#pragma once

#include <utility>

namespace orbfill::gpu {

/// Owns the name of one GL object.
class Handle {
public:
    Handle() = default;
    Handle(unsigned id, void (*destroy)(unsigned)) : id_(id), destroy_(destroy) {}
    ~Handle() {
        if (id_ != 0)
            destroy_(id_);
    }
    Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, 0)), destroy_(other.destroy_) {}
    Handle& operator=(Handle&& other) noexcept {
        std::swap(id_, other.id_);
        std::swap(destroy_, other.destroy_);
        return *this;
    }

    unsigned id() const { return id_; }

private:
    unsigned id_ = 0;
    void (*destroy_)(unsigned) = nullptr;
};

} // namespace orbfill::gpu
