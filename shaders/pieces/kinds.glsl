// The kinds of piece, in their own frames. Set by PieceTables::bind(). The parts of a kind are
//     FieldSize    half the size of its field, then the spacing of its nodes
//     FieldPlace   the field's middle in the texture, then the radius of its cover
//     Starts       its first box, triangle and cluster, then how many triangles it has
//     Samples      where the samples of its edges begin, and their patches; then the same of its cover
//     Core         the largest ball inside it
//     Mass         its centroid, then about how far its mass lies from that
//     Traits       1 if it has holes, through which its inner side shows
#include "pieces/records.hpp"
#include "spheres/turns.glsl"

uniform samplerBuffer pieceKinds;
uniform sampler3D pieceFields;
uniform vec3 fieldTexel;

vec4 kindPart(uint kind, int part) {
    return texelFetch(pieceKinds, int(kind) * KindPart::Count + part);
}

struct Field {
    bool isBall;
    vec3 halfSize;
    float spacing;
    vec3 middle;
    vec3 scale;
};

Field fieldOf(uint kind) {
    vec4 size = kindPart(kind, KindPart::FieldSize);
    return Field(kind == noPiece, size.xyz, kind == noPiece ? 0.0 : size.w, kindPart(kind, KindPart::FieldPlace).xyz,
                 fieldTexel / size.w);
}

// It may exceed the true distance by up to the spacing, but is hardly ever above 0 on the surface.
float fieldAt(Field field, vec3 point) {
    vec3 held = clamp(point, -field.halfSize, field.halfSize);
    float within = textureLod(pieceFields, field.middle + held * field.scale, 0.0).r;
    vec4 way = field.isBall ? vec4(point, 0) : vec4(point - held, within);
    return field.isBall ? length(way) - 1.0 : within < 0.0 ? within : length(way);
}
