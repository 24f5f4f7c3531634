#pragma once

#include "packing/flow/flow_bodies.hpp"

#include <unordered_map>

namespace orbfill {

/// Who is in which slot of a flow, and what each is coloured by. A seed that comes again has the colour that it had.
class Roster {
public:
    struct Member {
        glsl::SphereTag tag{};
        std::uint32_t dart = 0;
        float draw = 0;
        glsl::Birthplace birthplace{};
        bool isVacant = false;
        bool keepsSlot = false; ///< even while it is gone
    };

    /// Starts over. The slots of `heralds` follow those of the first `pins` spheres. Gives the bodies to insert.
    std::vector<FlowBody> found(const Packing& first, std::span<const FlowingLayer> layers, std::size_t pins,
                                std::size_t heralds, bool loops);

    /// Frees the slots of those that have gone.
    void update(std::span<const FlowOutcome> outcomes);

    /// Gives it a slot, unless its seed has one.
    bool admit(FlowBody& embryo, const Carry& fromFirst);

    std::span<const Member> members() const { return members_; }
    std::size_t foundersIn(std::uint32_t layer) const { return founders_[layer].darts.size(); }

    /// Puts those that show into a set, layer by layer. With `recolour`, they are coloured as they now are.
    void publish(std::span<const FlowOutcome> outcomes, const Grid& grid, bool recolour, SphereSet& spheres);

private:
    struct Known {
        glsl::Birthplace birthplace;
        bool hasSlot;
    };
    struct Founders {
        std::size_t first = 0;            ///< in the first frame
        std::vector<std::uint32_t> darts; ///< in rising order
    };

    std::shared_ptr<const SphereSet> paintModel_;
    std::array<Founders, glsl::maxLayers> founders_;
    std::vector<Member> members_;
    std::vector<std::uint32_t> vacant_;
    std::unordered_map<std::uint32_t, Known> known_; ///< by seed

    // Kept from frame to frame, as fresh memory is slow.
    std::vector<glm::vec4> balls_;
    std::vector<glsl::SphereTag> tags_;
    std::vector<glsl::Birthplace> birthplaces_;
};

} // namespace orbfill
