#pragma once

#include "packing/darts/dart_rules.hpp"
#include "packing/pieces/piece_tables.hpp"
#include "packing/settle/levels.hpp"
#include "shaders/rigid/records.hpp"

namespace orbfill {

using glsl::RigidBody;
using glsl::RigidStrain;

/// How closely a survey looks. Lengths are in voxels.
struct ContactSearch {
    float swell = 1; ///< bodies push each other while they are nearer than this
    float reach = 0; ///< the widest gap that may close before the next survey
    float slope = 1; ///< see shaders/rigid/patches.comp.glsl
    float tolerance = 0;
    float grown = 1;      ///< the gap grows with them
    bool isExact = false; ///< it also tests the triangles
};

/// How the bodies are driven from one survey to the next. Lengths are in voxels, and times are steps.
struct RigidDrive {
    int steps = 0;
    float swell = 0;
    float stride = 0; ///< how far any point may move in all
    float inertia = 0;
    float jostle = 0;
    float gravity = 0;
    float mostBorne = 1;
    float grown = 1; ///< from the thrown size at 0 to the full at 1
};

/// Pieces on the GPU, after those bodies that do not move. Those that do are in the order of their darts.
class RigidBodies {
public:
    /// Starts over with no bodies. `radii` bounds those that will move.
    void prepare(const DartPlan& plan, const Packing& given, glm::vec2 radii, Assets& assets);

    std::uint32_t count() const { return count_; }
    /// Keeps the first bodies, which then do not move, and puts these after them.
    void replaceAfter(std::uint32_t kept, std::span<const RigidBody> moving);
    void fixAll() { fixed_ = count_; }
    std::vector<RigidBody> moving() const { return bodies_.read<RigidBody>(count_ - fixed_, fixed_); }

    /// Those of a run of darts that seem to fit among all the bodies, in order. `aim` sets the rest of the uniforms.
    std::vector<RigidBody> throwDarts(std::uint32_t first, std::uint32_t count,
                                      const std::function<void(gpu::Program&)>& aim);

    /// Finds the contacts afresh, and gives the strain of each body that moves. Waits for the GPU.
    std::vector<RigidStrain> survey(const ContactSearch& search);

    /// Moves them under the contacts of the last survey.
    void drive(const RigidDrive& drive);

private:
    struct Search {
        gpu::Program patches, contacts;
    };

    /// A shader that asks nothing of the scene's trees need not be compiled again when they change.
    enum class Trees { Unused, Used };

    gpu::Program& bound(gpu::Program& program, std::string file, Trees trees = Trees::Unused) const;
    void file();
    void verify(std::uint32_t pairs);
    template <class Item>
    std::uint32_t list(gpu::Program& program, std::string_view block, gpu::Buffer& items, std::uint32_t taken);
    void findContacts(Search& programs, Trees trees, std::uint32_t pairs, const ContactSearch& search);

    DartRules full_;
    OrientationRule orientation_;
    std::optional<RuleTrees> trees_;
    bool hasContainer_ = false;
    PieceTables tables_;
    Levels levels_;
    float thrownGap_ = 0;
    float gap_ = 0;
    float mostClearance_ = 0;
    std::uint32_t count_ = 0;
    std::uint32_t fixed_ = 0;
    std::uint32_t contactCount_ = 0;
    std::uint32_t stepsTaken_ = 0;

    gpu::Buffer bodies_, heads_, links_, counter_, thrown_, pairs_, nearPatches_, contacts_, strains_, shifts_;
    gpu::Program throw_, file_, pair_, verify_, step_, move_;
    Search amongBodies_, atContainer_;
};

} // namespace orbfill
