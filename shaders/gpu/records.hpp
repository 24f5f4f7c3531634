#pragma once

#include "packing/base/glsl.hpp"

namespace orbfill::glsl {

// Of a TeamQueue. It begins as an indirect dispatch does.
struct QueueHeader {
    uint groupsX, groupsY, groupsZ;
    uint groups;
    uvec4 counts; // of the items in each tier
};
const uint queueTiers = 4u;

} // namespace orbfill::glsl
