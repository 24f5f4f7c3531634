// The nearest point of a container's surface. See container_surface.hpp. Lengths are in voxels.
//     Foot footOf(vec3 point, float reach)          none is found if it is farther than `reach`
//     const bool footIsExact                        or else only the end of one step towards it
//     bool surfaceMayBeNear(vec3 point, float reach)
//     bool isBuried(Foot foot)                      under another part of a mesh
//     bool mayHaveRim(vec3 point, float reach)
#include "generated/trees.glsl"
#include "spheres/sphere.glsl"

uniform float surfaceTolerance; // how far off its place a sphere may be
uniform float surfaceNoise;     // how well the distance is known

struct Foot {
    bool found;
    vec3 point;
    vec3 normal;  // outwards
    bool pastRim; // the point lies beyond the edge of a sheet
};

#include "chosen_foot.glsl"
