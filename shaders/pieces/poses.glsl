// What stands at each sphere of a SphereSet that has pieces.
#include "pieces/kinds.glsl"

uniform samplerBuffer poseTexels;

uint kindAt(uint index) {
    return uint(texelFetch(poseTexels, int(2u * index + 1u)).x);
}

mat3 turnAt(uint index) {
    return matrixOf(texelFetch(poseTexels, int(2u * index)));
}

// From its surface, in voxels. It may be too much by `doubt`.
float distanceFromPiece(uint index, vec4 ball, vec3 point, out float doubt) {
    Field field = fieldOf(kindAt(index));
    doubt = field.spacing * ball.w;
    return ball.w * fieldAt(field, (point - ball.xyz) * turnAt(index) / ball.w);
}
