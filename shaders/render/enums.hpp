#pragma once

namespace orbfill {

enum class ColourBy { Radius, Random, Order, Position, Field, Image, Layer, Piece };
enum class MaterialBy { Random, Radius, Layer, Field, Piece };
enum class Direction { X, Y, Z, Outward };
enum class MaterialType { Diffuse, Metal, Glass, Emissive, Pearl, Candy };
enum class VesselForm { None, Wall, Solid };
enum class SectionMode { Off, Cut, Hide };
enum class SliceValue { Distance, Radius, Seed };

// What a film records. The last two are only for the layers of an EXR file.
enum class RenderPass { Picture, Colour, Normal, Height, WorldNormal, DepthAndId };

// At glass that the eye sees, a path forks: it follows a reflection, and then returns to what is seen through the
// glass.
enum class Fork { None, Reflection, Returning };

// What is drawn inside each sphere.
enum class Form { Sphere, Cube, Octahedron, Capsule, Torus };

// Of all layers together: a paint has four bits for its material.
const int maxMaterials = 16;

} // namespace orbfill
