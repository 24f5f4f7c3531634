#pragma once
#include <cstdlib>
inline double tune(const char* name, double otherwise) {
    const char* value = std::getenv(name);
    return value != nullptr ? std::strtod(value, nullptr) : otherwise;
}
