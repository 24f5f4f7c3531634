#include "packing/scene/node_tables.hpp"
#include "shaders/shapes/enums.hpp"

namespace orbfill::tables {
namespace {

constexpr auto field = NodeKind::Field;

ArgumentSpec point(std::string_view key, std::string_view label, std::string_view tooltip,
                   glm::vec3 initial = {0, 0, 0}) {
    return {{key, label, tooltip, coordinate}, initial};
}

ArgumentSpec axis(std::string_view tooltip, Axis initial) {
    return {{"axis", "Axis", tooltip}, Option{static_cast<std::size_t>(initial)}, {"x", "y", "z"}};
}

ArgumentSpec octaves(std::uint32_t initial) {
    return {{"octaves", "Octaves", "Layers of detail, each half the size of the last.", {1, 8, 1, 8}}, initial};
}

} // namespace

std::vector<NodeType> fieldSources() {
    const std::vector<ArgumentSpec> picture{
        {ParameterInfo{"path", "File", "A PNG or JPEG file, in colour or grey, of 8 or 16 bits."}.reading(
             FileKind::Picture),
         std::filesystem::path{}},
        axis("The picture is seen from this axis's positive side.", Axis::Z),
        point("position", "Position", "Where the middle of the picture lies."),
        {{"width", "Width", "The width of the picture; its height keeps the proportions.", positiveLength}, 160.F},
        {{"tile", "Tile", "Repeats the picture. Otherwise its edge carries on."}, false}};
    const ArgumentSpec seed{{"seed", "Seed", "Picks another pattern of the same kind.", {0, 4294967295.0, 0, 100}}, 0U};
    const ArgumentSpec offset = point("offset", "Offset", "Slides the pattern.");
    const ArgumentSpec roughness{
        {"roughness", "Roughness", "The strength of each octave against the one before.", zeroToOne}, 0.5F};
    ArgumentSpec cell = slot("cell", "Cell shape",
                             "The shape in each cell, in units of one cell; a point if there is none. It is cut off 2 "
                             "cells from its centre.",
                             NodeKind::Shape);
    cell.inCells = true;
    return {
        {field,
         "perlin",
         "Perlin noise",
         "Soft clouds around 0.5.",
         {{{"scale", "Scale", "The size of the largest features.", positiveLength}, 60.F},
          octaves(3),
          roughness,
          {{"ridges", "Ridges", "Folds the noise into sharp crests."}, false},
          {{"warp", "Warp", "Swirls the noise by up to this many features.", {0, 10, 0, 2}}, 0.F},
          seed,
          offset}},
        {field,
         "worley",
         "Worley cells",
         "The distance, in cells, to the nearest of many scattered shapes; 0 inside one.",
         {{{"scale", "Scale", "The size of a cell.", positiveLength}, 45.F},
          octaves(1),
          roughness,
          {{"jitter", "Jitter", "From a regular grid at 0 to anywhere in the cell at 1.", zeroToOne}, 1.F},
          {{"rotate", "Rotate", "From all upright at 0 to turned any way at 1.", zeroToOne}, 0.F},
          cell,
          seed,
          offset},
         NodeForm::Scatter},
        {field,
         "gradient",
         "Linear gradient",
         "Rises evenly from one point to another.",
         {point("from", "From", "The field is 0 here and behind.", {0, -80, 0}),
          point("to", "To", "The field is 1 here and beyond.", {0, 80, 0})}},
        {field,
         "radial",
         "Radial gradient",
         "Rises evenly outwards from a point.",
         {point("position", "Position", "The field is 0 here."),
          {{"radius", "Radius", "The field is 1 from this distance on.", positiveLength}, 80.F}}},
        {field,
         "wood",
         "Wood rings",
         "Growth rings around an axis: 0 on the axis and once in every ring.",
         {point("position", "Position", "A point on the axis."),
          axis("The direction of the trunk.", Axis::Y),
          {{"spacing", "Spacing", "From one ring to the next.", positiveLength}, 30.F},
          {{"warp", "Warp", "Bends the rings by up to this many rings.", {0, 10, 0, 2}}, 0.5F},
          seed}},
        {field,
         "distance",
         "Distance to a shape",
         "Rises from 0 on a shape's surface.",
         {slot("shape", "Shape", "The shape to measure from; the origin if there is none.", NodeKind::Shape),
          {{"range", "Range", "The field is 1 from this distance on.", positiveLength}, 40.F},
          {{"side", "Side", "Where the field rises; it is 0 on the other side."},
           Option{0},
           {"both", "outside", "inside"}}}},
        {field, "image", "Image", "A picture's brightness, projected along an axis. Transparent parts are 0.", picture},
        {field, "detail", "Image detail", "0 at a picture's edges and fine texture, rising to 1 where it is plain.",
         picture},
        {field,
         "constant",
         "Constant",
         "The same value everywhere.",
         {{{"value", "Value", "The value.", zeroToOne}, 0.5F}}},
    };
}

std::vector<NodeType> fieldOperations() {
    constexpr auto fold = NodeForm::Fold;
    const ArgumentSpec operands = children("The fields to combine.", field);
    const ArgumentSpec subject = slot("field", "Field", "The field to change; 1 if there is none.", field);
    return {
        {field, "add", "Add", "The sum of its children, up to 1.", {operands}, fold},
        {field, "multiply", "Multiply", "The product of its children.", {operands}, fold},
        {field,
         "divide",
         "Divide",
         "The first child over the others, up to 1. Nothing is placed where a divisor is 0.",
         {operands},
         fold},
        {field, "min", "Minimum", "The lowest of its children.", {operands}, fold},
        {field, "max", "Maximum", "The highest of its children.", {operands}, fold},
        {field,
         "mix",
         "Mix",
         "Blends from its first child to the next.",
         {operands,
          {{"amount", "Amount", "0 gives the first child, 1 the next.", zeroToOne}, 0.5F},
          slot("field", "Amount field", "Multiplies the amount from place to place.", field)},
         fold},
        {field, "invert", "Invert", "1 minus a field.", {subject}},
        {field,
         "remap",
         "Remap",
         "Passes a field through a curve.",
         {subject, {{"curve", "Curve", "The new value for each old one."}, Curve{}}}},
    };
}

} // namespace orbfill::tables
