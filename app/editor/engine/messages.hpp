#pragma once

#include "packing/base/clock.hpp"
#include "packing/fields/container_fit.hpp"
#include "packing/packer/packer.hpp"
#include "renderer/viewport.hpp"

#include <array>
#include <map>

namespace orbfill::editor {

using SharedPicture = std::shared_ptr<const Picture>; ///< RGBA bytes

/// What the interface wants to see. The engine only ever works towards the latest.
struct Request {
    std::shared_ptr<const Scene> scene;
    std::shared_ptr<const Packing> cache; ///< shown in place of packing the scene
    std::optional<ViewportOptions> view;  ///< none while nobody can see it
    std::map<std::string, Node> thumbnails;
    bool paused = false;
    std::uint64_t restarts = 0; ///< counts up, to start over
    std::uint64_t steps = 0;    ///< counts up, to take a step while paused
    bool operator==(const Request&) const = default;
};

struct GrowthSample {
    float seconds = 0;
    float spheres = 0;
};

/// Spheres by radius, in bins of equal ratio from `least` to `most` world units.
struct Histogram {
    std::array<std::uint32_t, 32> counts{};
    float least = 0;
    float most = 0;
};

struct JobStatus {
    std::string label;
    double fraction = 0;
};

/// Where the engine stands.
struct Report {
    std::string device;
    bool software = false;

    SharedPicture frame;
    std::shared_ptr<const Scene> frameScene; ///< what the frame shows
    std::uint32_t frameSpheres = 0;
    std::uint32_t samples = 0;
    std::uint32_t sampleGoal = 0;
    Box bounds;
    std::map<std::string, SharedPicture> thumbnails;

    std::uint64_t packings = 0; ///< how many have been started
    bool fromCache = false;
    PackStatus status;
    std::string stopReason;
    std::optional<CutOff> cutOff;
    std::vector<GrowthSample> growth;
    Histogram histogram;
    std::uint64_t memoryBytes = 0;

    std::string problem; ///< why the scene cannot be packed or shown
    std::optional<JobStatus> job;
    std::optional<Clock::time_point> busySince; ///< the start of the piece of work in hand; none at rest
};

} // namespace orbfill::editor
