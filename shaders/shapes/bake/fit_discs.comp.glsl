// Gives each cell of one level a thick disc that holds those of its children.
#include "shapes/bake/bake.glsl"

uvec2 fitDisc(uint link) {
    uint block = boundLayout().surface + link * 8u;
    vec3 sum = vec3(0);
    for (uint child = 0u; child < 8u; ++child) {
        vec3 normal = unpackDisc(discWords(block, child, level - 1), level - 1).normal;
        sum += dot(normal, sum) < 0.0 ? -normal : normal;
    }
    if (sum == vec3(0))
        return uvec2(0);
    vec3 stored = normalize(sum);
    vec3 normal = unpackDisc(uvec2(packSnorm4x8(vec4(stored, 0)), 0), level).normal;

    float edge = float(1 << level);
    vec2 span = vec2(treeFar, -treeFar);
    for (uint child = 0u; child < 8u; ++child) {
        uvec2 words = discWords(block, child, level - 1);
        Disc disc = unpackDisc(words, level - 1);
        float middle = dot((vec3(childCorner(child)) - 0.5) * 0.5 * edge + disc.normal * disc.offset, normal);
        float spread =
            disc.halfThickness * abs(dot(disc.normal, normal)) + disc.radius * length(cross(disc.normal, normal));
        if (words.x != 0u)
            span = vec2(min(span.x, middle - spread), max(span.y, middle + spread));
    }
    span /= edge;
    float offset = round(clamp(0.5 * (span.x + span.y), -1.0, 1.0) * 127.0) / 127.0;
    uint thickness = uint(ceil(max(span.y - offset, offset - span.x) * 255.0));
    // A disc as thick as the cell holds all of it.
    return uvec2(packSnorm4x8(vec4(stored, thickness > 255u ? 0.0 : offset)), (link << 8) + min(thickness, 255u));
}

void main() {
    if (invocationIndex() >= endItem)
        return;
    uint address = levelStart + 2u * invocationIndex();
    uint link = treeWords[address + 1u] >> 8;
    uvec2 words = link == 0u ? uvec2(0) : fitDisc(link);
    treeWords[address] = words.x;
    treeWords[address + 1u] = words.y;
}
