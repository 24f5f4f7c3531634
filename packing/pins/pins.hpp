#pragma once

#include "packing/files/file_version.hpp"
#include "packing/pins/pin_checks.hpp"
#include "packing/pins/pin_rooms.hpp"
#include "packing/scene/layers.hpp"

namespace orbfill {

/// Turns a scene's pins into spheres, exactly where and as large as they are put. It remembers their file and their
/// checks, so that a repack costs little.
class PinPlacer {
public:
    /// The spheres of `pinned`, then those of `pinnedFrom`. Throws an Error that names pins that overlap, are too small
    /// for the grid, or leave the block or the container.
    SharedPacking place(const LayerRules& rules, Assets& assets, const Progress& progress = ignoreProgress);

private:
    /// All that decides the spheres.
    struct Inputs {
        Grid grid;
        glm::vec3 size{0};
        std::vector<Pin> pinned;
        FileVersion file;
        bool operator==(const Inputs&) const = default;
    };

    void checkInside(const Node& container, Part part, Assets& assets, const Progress& progress);

    Inputs inputs_;
    PinFile file_;
    std::shared_ptr<const CheckedPins> pins_;
    PinRooms rooms_;
};

} // namespace orbfill
