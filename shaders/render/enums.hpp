#pragma once

namespace orbfill {

enum class ColourBy { Radius, Random, Order, Position, Field, Image, Layer, Piece };
enum class MaterialBy { Random, Radius, Layer, Field, Piece };
enum class Direction { X, Y, Z, Outward };
enum class MaterialType { Diffuse, Metal, Glass, Emissive };
enum class SectionMode { Off, Cut, Hide };
enum class SliceValue { Distance, Radius, Seed };

// What is drawn inside each sphere.
enum class Form { Sphere, Cube, Octahedron, Capsule, Torus };

// Of all layers together: a paint has four bits for its material.
const int maxMaterials = 16;

} // namespace orbfill
