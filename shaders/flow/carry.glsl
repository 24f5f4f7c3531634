#include "flow/records.hpp"

// Three rows for each carrier, and last the ratio of the two frames' voxels.
const int carryRows = 3 * mostCarriers + 1;
uniform vec4 carriesFromLast[carryRows];
uniform vec4 carriesFromFirst[carryRows];

#define CARRIED(carries, carrier, point)                                                                               \
    (vec4(point, 1) * mat3x4(carries[3u * carrier], carries[3u * carrier + 1u], carries[3u * carrier + 2u]))
#define SCALE_OF(carries) carries[carryRows - 1].x
