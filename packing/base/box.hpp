#pragma once

#include <glm/common.hpp>
#include <glm/vec3.hpp>

#include <algorithm>

namespace orbfill {

struct Box {
    glm::vec3 low{0};
    glm::vec3 high{0};

    static Box centred(glm::vec3 size) { return {-0.5F * size, 0.5F * size}; }
    bool operator==(const Box&) const = default;
};

/// Holds nothing until a point is included.
constexpr Box emptyBox{glm::vec3(1e30F), glm::vec3(-1e30F)};

inline void include(Box& box, glm::vec3 point) {
    box = {glm::min(box.low, point), glm::max(box.high, point)};
}

inline glm::vec3 centreOf(const Box& box) {
    return box.low / 2.F + box.high / 2.F;
}

inline float longestSide(const Box& box) {
    const glm::vec3 size = box.high - box.low;
    return std::max({size.x, size.y, size.z});
}

} // namespace orbfill
