#pragma once

#include "packing/base/glsl.hpp"

namespace orbfill {

// Where a piece's up axis points.
enum class Alignment { Random, Upright, Normal, Direction };

} // namespace orbfill

namespace orbfill::glsl {

// Of all layers together.
const uint maxPieces = 32u;
// The kind of a plain sphere.
const uint noPiece = maxPieces;

// Of the built-in forms, in the unit ball.
const float cubeRounding = 0.08F;
const float capsuleRadius = 0.5F;
const float tubeRadius = 0.32F;

// A node of a piece's tree of triangles. The two boxes within one lie side by side.
struct TriangleBox {
    vec3 low;
    uint holds; // the first of its boxes or its triangles, times 8, plus the number of its triangles
    vec3 high;
    uint padding;
};
const int deepestBox = 28;

const int patchesPerPiece = 32;
const uint trianglesPerCluster = 16u;

// The vec4s that describe a kind, in their order. kinds.glsl says what each holds.
enum class KindPart { FieldSize, FieldPlace, Starts, Samples, Core, Mass, Traits, Count };

// A sample's last word is how many nodes its subtree has, then the radius that holds them all in fixed point.
const uint sampleRadiusBits = 14u;
const float sampleRadiusSteps = 8000.0F;

} // namespace orbfill::glsl
