#pragma once

#include "packing/scene/node.hpp"
#include "packing/shapes/distance_field.hpp"
#include "packing/spheres/grid.hpp"

#include <memory>

namespace orbfill {

class Assets;

using SharedWords = std::shared_ptr<const gpu::Buffer>;

/// What the text of a TreeCode reads.
struct TreeBuffers {
    gpu::Buffer numbers;
    SharedWords words;

    void bind(gpu::Program& program) const;
};

/// Of a shape. Its section at z = 0 stands for the endless prism along z that it would make.
enum class Part { Whole, Section };

/// How a shape's true distance is best found.
Measure measureFor(const Node& shape, Part part = Part::Whole);

/// Turns trees into GLSL, one function for each distinct subtree. Only their structure goes into the text.
class TreeCode {
public:
    /// Each level multiplies the work for a point.
    static constexpr int maxScatterDepth = 4;

    TreeCode(const Grid& grid, Assets& assets) : grid_(grid), assets_(assets) {}

    /// Adds `vec2 NAMETree(Probe)`, and gives that name. Throws an Error that names a missing or damaged file.
    std::string addTree(const Node& root, std::string_view name, Part part = Part::Whole);

    /// These store a value, and give its slot for treeVec4() or treeLayout().
    std::size_t addFloats(glm::vec4 value);
    std::size_t addField(const std::shared_ptr<const DistanceField>& field, glm::vec3 shift = glm::vec3(0));

    void append(std::string_view text) { functions_ += text; }

    std::string glsl() const;
    std::vector<glm::uvec4> numbers() const;
    const std::vector<SharedWords>& words() const { return words_; }
    TreeBuffers upload() const;

private:
    class NodeWriter;

    std::size_t addSlot(glm::uvec4 value);
    std::uint32_t addWords(const SharedWords& words);

    Grid grid_;
    Assets& assets_;
    std::string functions_;
    std::map<std::string, std::string> functionNames_; ///< by their bodies
    bool readsWords_ = false;
    std::vector<glm::uvec4> slots_;
    std::vector<std::pair<std::size_t, Curve>> curves_; ///< their points come last, as their number is no structure
    std::vector<SharedWords> words_;
};

} // namespace orbfill
