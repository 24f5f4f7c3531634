#pragma once

#include "packing/shapes/tree_program.hpp"
#include "tests/support/paths.hpp"

#include <functional>
#include <random>

namespace orbfill::test {

using Point = glm::dvec3;

constexpr float blockEdge = 48;

/// A block of `blockEdge` voxels of edge 1, with more keys from `json`, which is the inside of an object.
Rules smallRules(std::string_view json, const std::filesystem::path& folder = {});

/// Where a test's files go, and small rules that find them there.
struct Rig {
    Rules containerRules(std::string_view shape) const {
        return smallRules(fmt::format(R"("container": {})", shape), folder.path());
    }
    Rules fieldRules(std::string_view field) const {
        return smallRules(fmt::format(R"("radius": {{"field": {}}})", field), folder.path());
    }

    ScratchFolder folder;
    Assets assets;
};

/// Centre and radius of each sphere, in world units.
std::vector<glm::vec4> packedBalls(const Rules& rules);

/// Within a centred cube, each with the given reach.
std::vector<glm::vec4> randomBalls(std::size_t count, float edge, std::uint32_t seed = 11, float reach = 0);

/// Asks one tree about balls, on the GPU.
class TreeTester {
public:
    struct Answer {
        float value;
        float least; ///< a field's NAMERange; for a shape, NAMEDepth at the centre and NAMEDepthBound
        float most;
        float unused;
    };

    /// Tests the container, or if there is none the radius field.
    TreeTester(const Rules& rules, Assets& assets);

    std::vector<Answer> ask(const std::vector<glm::vec4>& balls);
    float valueAt(glm::vec3 point) { return ask({{point, 0}}).front().value; }

    /// How many points, among some in each of many balls of many sizes, break the bounds given for their ball.
    int brokenBounds();

private:
    bool isShape_;
    TreeProgram tree_;
    gpu::Program program_;
};

/// Negative inside.
using Solid = std::function<double(glm::dvec3)>;

/// Where the surface crosses the edges of a lattice of about half a voxel, within the block.
std::vector<glm::vec3> surfaceSamples(const Solid& solid);

float distanceToNearest(glm::vec3 point, const std::vector<glm::vec3>& samples);

} // namespace orbfill::test
