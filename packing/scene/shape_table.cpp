#include "packing/scene/node_tables.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace orbfill::tables {
namespace {

ArgumentSpec length(std::string_view key, std::string_view label, std::string_view tooltip, float initial) {
    return {{key, label, tooltip, positiveLength}, initial};
}

float number(const Node& node, std::string_view key) {
    return node.get<float>(key);
}

float radiusOf(const Node& node) {
    return number(node, "radius");
}

float widestChild(const Node& node) {
    float widest = 0;
    for (const Node* child : presentNodes(node.get<Nodes>("children")))
        widest = std::max(widest, extentOf(*child));
    return widest;
}

bool always(const Node& /*node*/) {
    return true;
}

bool isSmooth(const Node& node) {
    return number(node, "smooth") > 0;
}

} // namespace

std::vector<NodeType> solids() {
    constexpr auto shape = NodeKind::Shape;
    constexpr auto solid = NodeForm::Solid;
    const ArgumentSpec rounding{{"rounding", "Rounding", "The radius of the edges.", smallLength}, 0.F};
    const ArgumentSpec depth = length("depth", "Depth", "From front to back.", 30);
    const ArgumentSpec bevel{{"rounding", "Rounding", "The radius of the front and back edges.", smallLength}, 0.F};
    return {
        {shape,
         "sphere",
         "Sphere",
         "A ball.",
         {length("radius", "Radius", "From the centre to the surface.", 60)},
         solid,
         radiusOf},
        {shape,
         "box",
         "Box",
         "A box with sharp or rounded edges.",
         {{{"size", "Size", "The whole width, height and depth.", positiveLength}, glm::vec3(100)}, rounding},
         solid,
         [](const Node& n) { return glm::length(n.get<glm::vec3>("size")) / 2; }},
        {shape,
         "torus",
         "Torus",
         "A ring around Y.",
         {length("major", "Ring radius", "From the centre to the middle of the tube.", 52),
          length("minor", "Tube radius", "Half the thickness of the tube.", 24)},
         solid,
         [](const Node& n) { return number(n, "major") + number(n, "minor"); }},
        {shape,
         "cylinder",
         "Cylinder",
         "A cylinder along Y.",
         {length("radius", "Radius", "From the axis to the side.", 45),
          length("height", "Height", "From end to end.", 120), rounding},
         solid,
         [](const Node& n) { return std::hypot(radiusOf(n), number(n, "height") / 2); }},
        {shape,
         "cone",
         "Cone",
         "A cone that points up Y, centred halfway up.",
         {length("radius", "Base radius", "The radius at the bottom.", 65),
          length("height", "Height", "From the base to the top.", 130),
          {{"top", "Top radius", "The radius at the top; 0 gives a point.", smallLength}, 0.F}},
         solid,
         [](const Node& n) { return std::hypot(std::max(radiusOf(n), number(n, "top")), number(n, "height") / 2); }},
        {shape,
         "capsule",
         "Capsule",
         "A rod along Y with round ends.",
         {length("radius", "Radius", "From the axis to the side.", 32),
          length("height", "Height", "From tip to tip; never less than twice the radius.", 140)},
         solid,
         [](const Node& n) { return std::max(radiusOf(n), number(n, "height") / 2); }},
        {shape,
         "octahedron",
         "Octahedron",
         "Eight faces, with a corner on each axis.",
         {length("radius", "Radius", "From the centre to a corner.", 76)},
         solid,
         radiusOf},
        {shape, "plane", "Plane", "Everything below y = 0. Move and turn it to cut other shapes.", {}, solid},
        {shape,
         "gyroid",
         "Gyroid",
         "An endless, winding wall. Intersect it with another shape.",
         {length("period", "Period", "The distance after which the pattern repeats.", 80),
          length("thickness", "Thickness", "How thick the wall is, roughly.", 12)},
         NodeForm::Bounds,
         nullptr,
         always},
        {shape,
         "mesh",
         "Mesh",
         "The inside of a model, in its own coordinates. It need not be watertight.",
         {{ParameterInfo{"path", "File", "An OBJ, STL, PLY, glTF or FBX file."}.reading(FileKind::Mesh),
           std::filesystem::path{}},
          {{"centred", "Centred",
            "Puts the middle of the model's bounds at its origin, so that it turns and grows in place."},
           false}}},
        {shape,
         "text",
         "Text",
         "Solid letters, centred and facing +Z.",
         {{{"text", "Text", "One line or several, of up to 2,000 characters."}, std::string("Orb")},
          {ParameterInfo{"font", "Font", "A TrueType or OpenType file. Unset, it is Inter Black, which is built in."}
               .reading(FileKind::Font),
           std::filesystem::path{}},
          length("height", "Height", "Of a capital letter.", 56),
          depth,
          bevel,
          {{"spacing", "Letter spacing", "More room after each letter, as a share of the height.", {-1, 10, -0.2, 0.5}},
           0.F},
          {{"line_spacing", "Line spacing", "From one line to the next, in heights.", {0, 100, 0.8, 3}}, 1.4F},
          {{"align", "Align", "How several lines stand to each other."}, Option{1}, {"left", "centre", "right"}}},
         NodeForm::Extruded},
        {shape,
         "outline",
         "Outline",
         "A logo: the opaque part of a picture, or its bright part if all is opaque. It faces +Z.",
         {{ParameterInfo{"path", "File", "A PNG, JPEG or SVG file."}.reading(FileKind::Outline),
           std::filesystem::path{}},
          length("width", "Width", "Of the whole picture, whose middle is the origin.", 150),
          depth,
          bevel,
          {{"invert", "Invert", "Takes the rest of the picture, as for a dark logo on white."}, false},
          {{"threshold",
            "Threshold",
            "Where the edge lies, from the darkest or clearest pixel to the brightest or most opaque. Raise it to keep "
            "the pale colours of an inverted logo.",
            {0.01, 0.99, 0.01, 0.99}},
           0.5F}},
         NodeForm::Extruded},
    };
}

std::vector<NodeType> shapeOperations() {
    constexpr auto shape = NodeKind::Shape;
    const ArgumentSpec smooth{{"smooth", "Smooth", "How far the blend reaches from a seam; 0 is sharp.", smallLength},
                              0.F};
    const ArgumentSpec subject = children("The shapes to change, taken as one.", shape);
    return {
        {shape,
         "union",
         "Union",
         "All that is in any child.",
         {children("The shapes to join.", shape), smooth},
         NodeForm::Fold,
         [](const Node& n) { return widestChild(n) + number(n, "smooth"); },
         isSmooth,
         isSmooth},
        {shape,
         "subtract",
         "Subtract",
         "The first child, with the others cut out of it.",
         {children("The shape to keep, then the shapes to cut out.", shape), smooth},
         NodeForm::Fold,
         [](const Node& n) {
             const auto kept = presentNodes(n.get<Nodes>("children"));
             return kept.empty() ? 0 : extentOf(*kept.front());
         },
         isSmooth,
         isSmooth,
         true},
        {shape,
         "intersect",
         "Intersect",
         "Only what is in every child.",
         {children("The shapes to intersect.", shape), smooth},
         NodeForm::Fold,
         [](const Node& n) {
             float narrowest = widestChild(n);
             for (const Node* child : presentNodes(n.get<Nodes>("children")))
                 narrowest = std::min(narrowest, extentOf(*child));
             return narrowest;
         },
         isSmooth,
         isSmooth},
        {shape,
         "shell",
         "Shell",
         "Hollows its children out, leaving a wall under their surface.",
         {subject, length("thickness", "Thickness", "How far the wall reaches inwards.", 12)},
         NodeForm::Bounds,
         widestChild,
         nullptr,
         always},
        {shape,
         "repeat",
         "Repeat",
         "Copies its children in a centred grid. A copy is cut off at 3/4 of the spacing from its centre.",
         {subject,
          {{"spacing", "Spacing", "From one copy to the next along X, Y and Z.", positiveLength}, glm::vec3(50)},
          {{"count", "Count", "How many copies along X, Y and Z.", {1, 1e4, 1, 12}}, glm::vec3(3)}},
         NodeForm::Scatter,
         [](const Node& n) {
             return widestChild(n) + glm::length(n.get<glm::vec3>("spacing") * n.get<glm::vec3>("count")) / 2;
         }},
        {shape,
         "twist",
         "Twist",
         "Wrings its children around Y.",
         {subject, {{"rate", "Rate", "Degrees of turn for each unit of height.", {-1e6, 1e6, -4, 4}}, 0.75F}},
         NodeForm::Warp,
         widestChild,
         always},
        {shape,
         "displace",
         "Displace",
         "Pushes its children's surface out by a field.",
         {subject,
          slot("field", "Field", "Where to push: nothing at 0, the whole amount at 1. With none, everywhere.",
               NodeKind::Field),
          {{"amount", "Amount", "How far to push; a negative amount digs in.", {-1e9, 1e9, -0.25, 0.25, false, true}},
           15.F}},
         NodeForm::Bounds,
         [](const Node& n) { return widestChild(n) + std::max(number(n, "amount"), 0.F); },
         always,
         always},
    };
}

} // namespace orbfill::tables
