// The scene's rules for a dart, in voxels.
#include "darts/room.glsl"

#include "darts/shrink.glsl"
#include "darts/wanted.glsl"

uniform float shell;    // how near a surface a dart must come
uniform float mostRoom; // that the block has anywhere
