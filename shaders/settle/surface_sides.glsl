// What stops a body that slides over a surface: the rim of a sheet, or the far side of a crease that it stands in.
#include "settle/sides.glsl"

#if ON_SURFACE

// Their rooms are how far the body may move. `cut` is all of it if it has no place on the surface.
Sides findSides(uint index, vec4 body, float size, out float cut) {
    vec4 footing = walls[footingPlace(index)];
    cut = 2.0 * body.w * footing.w;
    float lift = abs(inset) * (body.w - halfGap);
    float stride = skin * size;
    vec3 across = normalize(cross(footing.xyz, abs(footing.x) < 0.6 ? vec3(1, 0, 0) : vec3(0, 1, 0)));
    Sides sides = Sides(mat4(0), 0);
    bool mayMeetAny = inset != 0.0 || mayHaveRim(body.xyz, stride);
    for (int probe = 0; probe < (mayMeetAny && cut == 0.0 ? 4 : 0); ++probe) {
        across = cross(footing.xyz, across);
        vec3 ahead = body.xyz + stride * across;
        Foot foot = footOf(ahead, lift + (mayHaveRim(ahead, lift + stride) ? stride : 0.0));
        vec3 facing = inset > 0.0 ? -foot.normal : foot.normal;
        vec3 back = foot.point - ahead;
        back = normalize(foot.pastRim ? back - facing * dot(back, facing) : facing);
        bool inCrease = distance(foot.point, ahead) < lift && dot(facing, footing.xyz) < 0.9;
        if (foot.found && (foot.pastRim || inCrease))
            addSide(sides, back, dot(back, body.xyz - foot.point) - (foot.pastRim ? 0.0 : lift), vec3(0));
    }
    return sides;
}

#endif
