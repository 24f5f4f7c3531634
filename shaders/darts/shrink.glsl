// The host's Shrink: a scale, then an offset.
uniform vec2 shrink;

float thrownRadius(float radius) {
    return shrink.x * radius - shrink.y;
}

float fullRadius(float thrown) {
    return (thrown + shrink.y) / shrink.x;
}
