// The nearest triangle and the winding number of a TriangleTree.
#include "shapes/probe.glsl"

// See triangle_tree.cpp.
uniform samplerBuffer triangleNodes;
uniform samplerBuffer triangleCorners;
uniform int triangleNodeCount;
uniform vec3 lidsLow; // the box in which there may be lids
uniform vec3 lidsHigh;

vec4 nodePart(int node, int part) {
    return texelFetch(triangleNodes, NodePart::Count * node + part);
}

mat3 cornersFrom(vec3 p, int triangle) {
    return mat3(texelFetch(triangleCorners, 3 * triangle).xyz - p,
                texelFetch(triangleCorners, 3 * triangle + 1).xyz - p,
                texelFetch(triangleCorners, 3 * triangle + 2).xyz - p);
}

ivec2 ownTriangles(int node) {
    return ivec2(nodePart(node, NodePart::LowAndFirst).w, nodePart(node + 1, NodePart::LowAndFirst).w);
}

// The distance to the cone that holds a bundle of slivers, and the cone's radius there. See sliver_bundle.hpp.
vec2 bundleGap(vec3 p, int firstStandIn) {
    vec4 from = texelFetch(triangleCorners, 3 * firstStandIn + 2);
    vec4 span = texelFetch(triangleCorners, 3 * firstStandIn + 5) - from;
    float squared = max(dot(span.xyz, span.xyz), 1e-30);
    float flare = span.w * inversesqrt(max(squared - span.w * span.w, 1e-30));
    float along = (dot(p - from.xyz, span.xyz) + flare * length(cross(p - from.xyz, span.xyz))) / squared;
    vec4 ball = from + span * clamp(along, 0.0, 1.0);
    const float rounding = 1e-6;
    return vec2(distance(p, ball.xyz) - ball.w - rounding, ball.w);
}

bool mayHoldLid(vec3 p, float reach) {
    return all(greaterThan(p + reach, lidsLow)) && all(lessThan(p - reach, lidsHigh));
}

// Van Oosterom and Strackee, 1983.
float solidAngle(mat3 corners) {
    vec3 a = corners[0], b = corners[1], c = corners[2];
    vec3 lengths = vec3(length(a), length(b), length(c));
    float across = lengths.x * lengths.y * lengths.z + dot(vec3(dot(b, c), dot(c, a), dot(a, b)), lengths);
    float volume = dot(a, cross(b - a, c - a));
    return volume == 0.0 ? 0.0 : 2.0 * atan(volume, across);
}

// The gradient of a triangle's solid angle is that of a current round its edges.
vec3 solidAngleSlope(mat3 corners) {
    vec3 slope = vec3(0);
    for (int edge = 0; edge < 3; ++edge) {
        vec3 a = corners[edge], b = corners[(edge + 1) % 3];
        float product = length(a) * length(b);
        slope += cross(a, b) * ((length(a) + length(b)) / max(product * (product + dot(a, b)), 1e-30));
    }
    return slope;
}

struct Winding {
    float size;
    bool isNegative; // as before the front of a sheet
    vec3 slope;      // of the size; only from a fine sum
    float clearance; // no triangle is nearer
};

// A group of triangles that is far enough for its radius counts as one dipole (Barill et al., "Fast Winding Numbers
// for Soups and Clouds", 2018), and a bundle that is far enough for its thickness as its stand-ins.
Winding sumWinding(vec3 p, bool fine) {
    float angle = 0.0;
    vec3 slope = vec3(0);
    float clearance = treeFar;
    for (int node = 0; node < triangleNodeCount;) {
        bool atLeaf = false;
        int pastBundle = 0;
        while (!atLeaf && pastBundle <= 0 && node < triangleNodeCount) {
            vec4 ball = nodePart(node, NodePart::CentreAndRadius);
            vec4 area = nodePart(node, NodePart::AreaAndSkip);
            vec3 way = ball.xyz - p;
            float away = length(way);
            bool far = away > (fine ? 4.5 : 1.8) * ball.w;
            if (far) {
                vec3 dipole = area.xyz / (away * away * away);
                angle += dot(way, dipole);
                slope += fine ? way * (3.0 * dot(way, dipole) / (away * away)) - dipole : vec3(0);
            }
            atLeaf = !far && int(area.w) == node + 1;
            clearance = far || atLeaf ? min(clearance, away - ball.w) : clearance;
            pastBundle = far ? 0 : -int(area.w);
            node = far ? abs(int(area.w)) : node + 1;
        }
        ivec2 run = ownTriangles(node - 1);
        vec2 gap = pastBundle > 0 ? bundleGap(p, run.x) : vec2(0);
        bool standsIn = gap.x > (fine ? 8.0 : 2.0) * gap.y;
        clearance = standsIn ? min(clearance, gap.x) : clearance;
        node = standsIn ? pastBundle : node;
        for (; (atLeaf || standsIn) && run.x < run.y; ++run.x) {
            mat3 corners = cornersFrom(p, run.x);
            angle += solidAngle(corners);
            slope += fine ? solidAngleSlope(corners) : vec3(0);
        }
    }
    return Winding(abs(angle) / radians(720.0), angle < 0.0, slope * sign(angle) / radians(720.0), clearance);
}

// Sums again, finely, where the first sum is too near 1/2 to be trusted.
Winding windingAt(vec3 p) {
    Winding rough = sumWinding(p, false);
    return abs(rough.size - 0.5) < 0.15 ? sumWinding(p, true) : rough;
}

vec3 nearestOnSegment(vec3 a, vec3 b) {
    return a + (b - a) * clamp(dot(a, a - b) / max(dot(b - a, b - a), 1e-30), 0.0, 1.0);
}

vec3 shorterOf(vec3 a, vec3 b) {
    return dot(a, a) < dot(b, b) ? a : b;
}

// The point of a triangle that is nearest to the origin.
vec3 nearestOnTriangle(mat3 corners) {
    vec3 a = corners[0], b = corners[1], c = corners[2];
    vec3 normal = cross(b - a, c - a);
    vec3 sides = vec3(dot(cross(a, b - a), normal), dot(cross(b, c - b), normal), dot(cross(c, a - c), normal));
    if (all(greaterThan(sides, vec3(0))))
        return normal * (dot(a, normal) / dot(normal, normal));
    return shorterOf(nearestOnSegment(a, b), shorterOf(nearestOnSegment(b, c), nearestOnSegment(c, a)));
}

// The nearest triangle within `reach`, or -1, and the way to it. With `anyWillDo`, the first that is found.
int findTriangle(vec3 p, float reach, bool anyWillDo, out vec3 way) {
    int found = -1;
    int leaves = 0;
    way = vec3(reach, 0, 0);
    for (int node = 0; node < triangleNodeCount && !(anyWillDo && found >= 0);) {
        bool atLeaf = false;
        int pastBundle = 0;
        while (!atLeaf && pastBundle <= 0 && node < triangleNodeCount) {
            vec4 high = nodePart(node, NodePart::HighAndSkip);
            vec3 gap = max(max(nodePart(node, NodePart::LowAndFirst).xyz - p, p - high.xyz), 0.0);
            bool near = dot(gap, gap) < dot(way, way);
            atLeaf = near && int(high.w) == node + 1;
            pastBundle = near ? -int(high.w) : 0;
            node = near ? node + 1 : abs(int(high.w));
        }
        ivec2 run = ownTriangles(node - 1);
        // At the hub of a fan thousands of slivers are about equally near, and then any of them will do.
        leaves += atLeaf ? 1 : 0;
        float slack = leaves > 256 && found >= 0 ? 0.02 * reach : 0.0;
        node = pastBundle > 0 && bundleGap(p, run.x).x + slack > length(way) ? pastBundle : node;
        for (; atLeaf && run.x < run.y; ++run.x) {
            vec3 to = nearestOnTriangle(cornersFrom(p, run.x));
            if (dot(to, to) < dot(way, way)) {
                way = to;
                found = run.x;
            }
        }
    }
    return found;
}
