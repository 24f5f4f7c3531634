// One function for each row of packing/scene/shape_table.cpp, named TYPEShape. It takes the row's arguments in order,
// after these, by the row's form:
//     Solid    float (vec3 p, ...)                  the exact signed distance
//     Bounds   vec2 (Probe at, ...)                 a node that it holds arrives as its bounds; children as their union
//     Fold     vec2 (vec2 a, vec2 b, ...)           without the children
//     Warp     Probe (Probe at, ...)                without the children
//     Extruded all share extrudedShape()
//     Scatter  TYPEWalk (Probe at, ...)             the shape that it holds arrives as its extent. The walk yields
//                                                   probes by nextProbe(), takes bounds by takeBounds(), ends in
//                                                   .result
// Unless its row says that it distorts, a shape's value must change no faster than the distance moved.
#include "shapes/probe.glsl"

// Distance to the corner of the region where all components are negative.
float cornerDistance(vec3 beyond) {
    return length(max(beyond, 0.0)) + min(max(beyond.x, max(beyond.y, beyond.z)), 0.0);
}

float segmentDistance(vec2 p, vec2 from, vec2 to) {
    vec2 along = to - from;
    return distance(p, from + along * clamp(dot(p - from, along) / dot(along, along), 0.0, 1.0));
}

float sphereShape(vec3 p, float radius) {
    return length(p) - radius;
}

float boxShape(vec3 p, vec3 size, float rounding) {
    float radius = min(rounding, 0.5 * min(size.x, min(size.y, size.z)));
    return cornerDistance(abs(p) - 0.5 * size + radius) - radius;
}

float torusShape(vec3 p, float major, float minor) {
    return length(vec2(length(p.xz) - major, p.y)) - minor;
}

float cylinderShape(vec3 p, float radius, float height, float rounding) {
    float edge = min(rounding, min(radius, 0.5 * height));
    return cornerDistance(vec3(length(p.xz) - radius + edge, abs(p.y) - 0.5 * height + edge, -treeFar)) - edge;
}

float coneShape(vec3 p, float radius, float height, float top) {
    vec2 q = vec2(length(p.xz), p.y + 0.5 * height);
    float toBase = length(vec2(max(q.x - radius, 0.0), q.y));
    float toTop = length(vec2(max(q.x - top, 0.0), q.y - height));
    float nearest = min(min(toBase, toTop), segmentDistance(q, vec2(radius, 0), vec2(top, height)));
    return q.y > 0.0 && q.y < height && q.x < mix(radius, top, q.y / height) ? -nearest : nearest;
}

float capsuleShape(vec3 p, float radius, float height) {
    return length(vec3(p.x, max(abs(p.y) - max(0.5 * height - radius, 0.0), 0.0), p.z)) - radius;
}

// The nearest point of a face is a projection onto a simplex (Held, Wolfe and Crowder, 1974).
float octahedronShape(vec3 p, float radius) {
    vec3 q = abs(p);
    float excess = q.x + q.y + q.z - radius;
    float toEdge = (excess - min(q.x, min(q.y, q.z))) / 2.0;
    float toCorner = max(q.x, max(q.y, q.z)) - radius;
    return sign(excess) * length(min(q, max(excess / 3.0, max(toEdge, toCorner))));
}

float planeShape(vec3 p) {
    return p.y;
}

// The gyroid's function has a slope of about 1.45 within the wall, and never more than sqrt(3).
vec2 gyroidShape(Probe at, float period, float thickness) {
    float unit = period / radians(360.0);
    vec3 angles = fract(at.p / period) * radians(360.0);
    float across = dot(sin(angles), cos(angles.yzx)) * unit / 1.45;
    return absoluteBounds(boundsAround(across, at.isPoint ? 0.0 : 1.2 * at.reach + 1e-5 * unit)) - 0.5 * thickness;
}

// The quadratic smooth minimum rises with both operands, so it maps bounds to bounds.
vec2 unionShape(vec2 a, vec2 b, float blend) {
    vec2 overlap = max(blend - abs(a - b), 0.0);
    return min(a, b) - overlap * overlap * (0.25 / max(blend, 1e-20));
}

vec2 subtractShape(vec2 a, vec2 b, float blend) {
    return negatedBounds(unionShape(negatedBounds(a), b, blend));
}

vec2 intersectShape(vec2 a, vec2 b, float blend) {
    return subtractShape(a, negatedBounds(b), blend);
}

vec2 shellShape(Probe at, vec2 children, float thickness) {
    return absoluteBounds(children + 0.5 * thickness) - 0.5 * thickness;
}

// A twist is locally a shear, which stretches a ball by at most its larger singular value.
Probe twistShape(Probe at, float rate) {
    float angle = fract(at.p.y * rate / 360.0) * radians(360.0);
    at.p.xz = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * at.p.xz;
    float halfShear = 0.5 * abs(radians(rate)) * (length(at.p.xz) + at.reach);
    at.reach *= halfShear + sqrt(1.0 + halfShear * halfShear);
    return at;
}

vec2 displaceShape(Probe at, vec2 children, vec2 field, float amount) {
    vec2 push = amount * unitBounds(field);
    vec2 moved = children - (amount < 0.0 ? push : push.yx);
    return mix(moved, vec2(treeFar), lessThan(field.yx, vec2(0)));
}

// Visits the 3 x 3 x 3 nearest copies. The rest count as the boxes to which they are cut, so the value has no seams.
struct RepeatWalk {
    Probe at; // relative to the first copy
    vec3 spacing;
    vec3 halfBox;
    vec3 nearest;
    vec3 first;
    vec3 last;
    int visited;
    vec2 cut;
    vec2 result;
};

RepeatWalk repeatShape(Probe at, float extent, vec3 spacing, vec3 count) {
    vec3 end = floor(count + 0.5) - 1.0;
    vec3 halfBox = mix(vec3(extent), min(vec3(extent), 0.75 * spacing), greaterThan(end, vec3(0)));
    vec3 beyondAll = max(abs(at.p) - 0.5 * end * spacing - halfBox, 0.0);
    at.p += 0.5 * end * spacing;
    vec3 nearest = clamp(floor(at.p / spacing + 0.5), vec3(0), end);
    vec3 first = clamp(nearest - 1.0, vec3(0), max(end - 2.0, 0.0));
    vec3 last = min(first + 2.0, end);
    vec3 below = mix(vec3(1e18), at.p - (first - 1.0) * spacing - halfBox, greaterThan(first, vec3(0)));
    vec3 above = mix(vec3(1e18), (last + 1.0) * spacing - at.p - halfBox, lessThan(last, end));
    vec3 gap = min(below, above);
    vec3 squares = gap * gap + beyondAll.yzx * beyondAll.yzx + beyondAll.zxy * beyondAll.zxy;
    float toRest = sqrt(min(squares.x, min(squares.y, squares.z)));
    return RepeatWalk(at, spacing, halfBox, nearest, first, last, 0, vec2(0), boundsAround(toRest, at.reach));
}

bool nextProbe(inout RepeatWalk walk, out Probe next) {
    next = walk.at;
    bool found = false;
    while (!found && walk.visited < 27) {
        // Counts round from the nearest copy, whose distance then rules out most others.
        ivec3 turn = ivec3(walk.visited, walk.visited / 3, walk.visited / 9) + ivec3(walk.nearest - walk.first);
        vec3 copy = walk.first + vec3(turn % 3);
        ++walk.visited;
        next.p = walk.at.p - copy * walk.spacing;
        walk.cut = boundsAround(cornerDistance(abs(next.p) - walk.halfBox), next.reach);
        found = all(lessThanEqual(copy, walk.last)) && walk.cut.x < walk.result.x;
    }
    return found;
}

void takeBounds(inout RepeatWalk walk, vec2 child) {
    walk.result = min(walk.result, max(child, walk.cut));
}
