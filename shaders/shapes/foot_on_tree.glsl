const bool footIsExact = false;

// Probes the point, then the corners of a tetrahedron around it. One loop, so that the container is compiled in once.
Foot footOf(vec3 point, float reach) {
    float spread = max(10.0 * surfaceNoise, 1e-4 * max(gridExtent.x, max(gridExtent.y, gridExtent.z)));
    float height = 0.0;
    vec3 slope = vec3(0);
    for (int probe = 0; probe < (abs(height) <= reach ? 5 : 1); ++probe) {
        vec3 corner = probe == 0 ? vec3(0) : tetrahedronCorner(probe - 1);
        float found = containerShapeDistance(toWorld(point + spread * corner)) / voxelEdge;
        height = probe == 0 ? found : height;
        slope += (found - height) * corner;
    }
    vec3 normal = dot(slope, slope) > 1e-12 ? normalize(slope) : vec3(0, 1, 0);
    return Foot(abs(height) <= reach, point - height * normal, normal, false);
}

bool surfaceMayBeNear(vec3 point, float reach) {
    vec2 bounds = containerShapeRange(toWorld(point), (reach + 1.5 * surfaceTolerance) * voxelEdge);
    return bounds.x <= 0.0 && bounds.y >= 0.0;
}

bool isBuried(Foot foot) {
    return false;
}

bool mayHaveRim(vec3 point, float reach) {
    return false;
}
