#pragma once

#include <utility>

namespace orbfill::gpu {

/// Owns the name of one GL object.
template <void (*destroy)(unsigned)>
class Handle {
public:
    Handle() = default;
    explicit Handle(unsigned id) : id_(id) {}
    ~Handle() {
        if (id_ != 0)
            destroy(id_);
    }
    Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, 0)) {}
    Handle& operator=(Handle&& other) noexcept {
        std::swap(id_, other.id_);
        return *this;
    }

    unsigned id() const { return id_; }

private:
    unsigned id_ = 0;
};

} // namespace orbfill::gpu
