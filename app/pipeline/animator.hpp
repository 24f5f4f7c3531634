#pragma once

#include "packing/flow/flow.hpp"
#include "packing/pins/pins.hpp"

namespace orbfill {

/// The spheres of an animation's frames, each of which flows from the one before. A frame is the same however it is
/// come by: going back to one that is not kept starts from the first again.
class Animator {
public:
    enum class Keeps { Last, AsManyAsFit };

    explicit Animator(Assets& assets, Keeps keeps = Keeps::Last) : assets_(assets), keeps_(keeps), flow_(assets) {}

    /// `first` holds the spheres of frame 1, and must outlive its use here. What was made is kept if they, and the
    /// keyed rules, are the same as before.
    void follow(const Scene& scene, const SphereSet& first);

    /// Gives back the frames' memory. Call follow() before anything else.
    void clear();

    /// Null unless it is at hand. Valid until the next step.
    const SphereSet* find(std::uint32_t frame) const;

    /// Makes one frame on the way. Throws an Error that names the frame.
    void stepTowards(std::uint32_t frame);

    const SphereSet& at(std::uint32_t frame, const Progress& progress = ignoreProgress);

    /// The last that was made.
    std::uint32_t reached() const { return reached_; }
    /// Those from the first on that are at hand.
    std::uint32_t kept() const;

private:
    FlowFrame rulesOf(std::uint32_t frame, const Rules& rules);
    bool hasRoomToKeep(const SphereSet& spheres) const;

    Assets& assets_;
    Keeps keeps_;
    Flow flow_;
    PinPlacer pins_;
    Scene motion_; ///< the rules, and the tracks that change them
    const SphereSet* first_ = nullptr;
    std::uint64_t firstGeneration_ = 0;

    bool flows_ = false; ///< no longer are the rules those of the first frame
    std::uint32_t reached_ = 1;
    std::shared_ptr<SphereSet> last_;
    std::vector<std::shared_ptr<const SphereSet>> kept_; ///< from frame 2 on; null for the first frame's spheres
};

} // namespace orbfill
