#pragma once

#include "packing/fields/distance_field.hpp"
#include "packing/scene/node.hpp"
#include "packing/spheres/grid.hpp"

#include <memory>

namespace orbfill {

class AssetStore;

using SharedWords = std::shared_ptr<const gpu::Buffer>;

/// What the text of a TreeCode reads.
struct TreeBuffers {
    gpu::Buffer numbers;
    SharedWords words;

    void bind(gpu::Program& program) const;
};

/// How a shape's true distance is best found.
Measure measureFor(const Node& shape);

/// Turns trees into GLSL, one function `vec2 (Probe)` for each node. Only their structure goes into the text.
class TreeCode {
public:
    TreeCode(const Grid& grid, AssetStore& store) : grid_(grid), store_(store) {}

    /// Gives the name of the root's function. Throws an Error that names a missing or damaged file.
    std::string addTree(const Node& root);

    /// These store a value, and give the expression that reads it.
    std::string addNumber(float value);
    std::string addField(const std::shared_ptr<const DistanceField>& field);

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
    AssetStore& store_;
    std::string functions_;
    int functionCount_ = 0;
    bool readsWords_ = false;
    std::vector<glm::uvec4> slots_;
    std::vector<std::pair<std::size_t, Curve>> curves_; ///< their points come last, as their number is no structure
    std::vector<SharedWords> words_;
};

} // namespace orbfill
