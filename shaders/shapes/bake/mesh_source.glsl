// A mesh as the source of a bake. Inside is where the generalised winding number passes 1/2 in size (Jacobson, Kavan
// and Sorkine-Hornung, 2013), so the surface is made of the triangles that are not buried, and of lids over the holes.
#include "shapes/triangles.glsl"

// Away from triangles the winding number is harmonic, so Harnack's inequality limits how fast it can near 1/2.
bool sourceMayCross(vec3 p, float reach) {
    vec3 way;
    bool near = findTriangle(p, reach, true, way) >= 0;
    if (near || !mayHoldLid(p, reach))
        return near;
    Winding winding = windingAt(p);
    float share = reach / max(winding.clearance, reach * (reach < 4.0 * boundLayout().cell ? 2.5 : 1.5));
    return min(winding.size, 1.0 - winding.size) * (1.0 + share) > 0.45 * (1.0 - share) * (1.0 - share);
}

float sourceValue(vec3 p) {
    return 0.5 - windingAt(p).size;
}

// Square to the way to an edge or a corner.
vec4 edgeDisc(vec3 way, Winding winding) {
    return vec4(normalize(way), length(way)) * (winding.size > 0.5 ? 1.0 : -1.0);
}

// One step of Newton's method.
vec4 lidDisc(Winding winding) {
    return winding.slope == vec3(0) ? vec4(0) : vec4(-winding.slope, winding.size - 0.5) / length(winding.slope);
}

// Takes the winding number in up to four places: before the nearest triangle, behind it, at p, and past a lid. The
// last is because the slope has no bound at a rim, where Newton's method finds a lid even if the rim is buried.
bool sourceDisc(vec3 p, float cell, out vec4 disc) {
    const int before = 0, behind = 1, atCentre = 2, pastLid = 3, done = 4;
    vec3 way;
    int triangle = findTriangle(p, 0.867 * cell, false, way);
    mat3 corners = cornersFrom(p, max(triangle, 0));
    vec3 face = cross(corners[1] - corners[0], corners[2] - corners[0]);
    face /= max(length(face), 1e-18);
    vec3 inwards = corners * vec3(1.0 / 3.0) - way;
    vec3 onFace = p + way + inwards * (0.1 * cell / max(length(inwards), 0.1 * cell));
    bool overFace = length(cross(way, face)) < 0.1 * cell;

    disc = vec4(0);
    bool amongLids = mayHoldLid(p, cell);
    bool exposed = false;
    vec3 probe = p;
    for (int place = triangle >= 0 ? before : amongLids ? atCentre : done; place != done;) {
        Winding winding =
            windingAt(place >= atCentre ? probe : onFace + face * (place == before ? 0.01 : -0.01) * cell);
        if (place == pastLid) {
            disc = (winding.size < 0.5) == (disc.w >= 0.0) ? disc : vec4(0);
            place = done;
        } else if (place == atCentre) {
            disc = exposed ? edgeDisc(way, winding) : lidDisc(winding);
            probe += disc.xyz * (1.6 * disc.w + (disc.w >= 0.0 ? 0.2 : -0.2) * cell);
            place = exposed || disc == vec4(0) || abs(disc.w) > cell ? done : pastLid;
        } else if (winding.size < 0.5) {
            exposed = true;
            disc = vec4(face, dot(face, way)) * (place == before ? 1.0 : -1.0);
            place = overFace ? done : atCentre;
        } else {
            place = place == before || amongLids ? place + 1 : done;
        }
    }
    return true;
}
