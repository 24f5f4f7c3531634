// The container, as an overlay for a film that holds one sample.
layout(local_size_x = 8, local_size_y = 8) in;
#include "gpu/invocation.glsl"
#include "render/camera.glsl"
#include "render/film.glsl"
#include "shapes/container_map.glsl"
#include "spheres/sphere.glsl"

layout(rgba8) uniform writeonly image2D overlay;
uniform vec3 blockInVoxels;
uniform bool solid;

// In voxels, to the part of the container that is within the block.
float distanceAt(vec3 point) {
    vec3 outside = abs(point - 0.5 * gridExtent) - 0.5 * blockInVoxels;
    return max(containerMapDistance(toWorld(point)) / voxelEdge, max(outside.x, max(outside.y, outside.z)));
}

vec3 normalAt(vec3 point) {
    vec3 slope = vec3(0, 1e-9, 0);
    for (int corner = 0; corner < 4; ++corner) {
        vec3 offset = vec3(ivec3(corner, corner >> 1, corner ^ (corner >> 1) ^ 1) & 1) * 2.0 - 1.0;
        slope += offset * distanceAt(point + offset);
    }
    return normalize(slope);
}

vec4 shade(vec3 normal, vec3 direction) {
    float facing = abs(dot(normal, direction));
    if (solid)
        return vec4(vec3(0.62, 0.64, 0.68) * (0.12 + 0.55 * facing + 0.33 * (0.5 + 0.5 * normal.y)), 1);
    float rim = 1.0 - min(facing, 1.0);
    return vec4(0.22, 0.5, 0.95, 1) * (0.08 + 0.6 * rim * rim * rim);
}

void main() {
    ivec2 pixel;
    if (!pixelOfBand(invocationInBox(), pixel))
        return;
    Ray ray = pinholeRay((vec2(filmOrigin + pixel) + 0.5) / vec2(pictureSize));
    vec2 stretch = boxStretch(ray, 0.5 * (gridExtent - blockInVoxels), 0.5 * (gridExtent + blockInVoxels));
    float toSphere = imageLoad(shapeSums, pixel).w;
    float end = toSphere > 0.0 ? min(toSphere + 1.0, stretch.y) : stretch.y;
    bool found = false;
    float along = stretch.x;
    for (int stepCount = 0; stepCount < 400 && along <= end && !found; ++stepCount) {
        float away = distanceAt(ray.origin + along * ray.direction);
        found = away < 0.05;
        along += found ? away : max(away, 0.3);
    }
    found = found && (stretch.x > 0.0 || along > 0.0);
    imageStore(overlay, pixel, found ? shade(normalAt(ray.origin + along * ray.direction), ray.direction) : vec4(0));
}
