#pragma once

namespace orbfill {

enum class ColourBy { Radius, Random, Order, Position, Field, Image };
enum class Direction { X, Y, Z, Outward };
enum class MaterialType { Diffuse, Metal, Glass, Emissive };
enum class SectionMode { Off, Cut, Hide };
enum class SliceValue { Distance, Radius, Seed };

// What is drawn inside each sphere.
enum class Form { Sphere, Cube, Octahedron, Capsule, Torus };

// Later ones in a list are refused: a paint has four bits for its material.
const int maxMaterials = 16;

} // namespace orbfill
