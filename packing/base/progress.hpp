#pragma once

#include <exception>
#include <functional>

namespace orbfill {

/// Long work calls this often, on the calling thread, with the fraction done. It cancels by throwing Cancelled.
using Progress = std::function<void(double fraction)>;

inline void ignoreProgress(double /*fraction*/) {}

class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

} // namespace orbfill
