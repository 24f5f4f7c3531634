#pragma once

#include "app/pipeline/cached_packing.hpp"
#include "packing/base/clock.hpp"
#include "packing/darts/pack_status.hpp"
#include "packing/exports/mesh_exports.hpp"
#include "packing/shapes/container_fit.hpp"
#include "renderer/viewport.hpp"

#include <array>
#include <map>

namespace orbfill::editor {

using SharedPicture = std::shared_ptr<const Picture>; ///< RGBA bytes

/// Each counts up when a mesh, picture or list that the scene reads has changed on disk.
struct FileChanges {
    std::uint64_t ofRules = 0;
    std::uint64_t ofLook = 0;
    bool operator==(const FileChanges&) const = default;
};

/// What the interface wants to see. The engine only ever works towards the latest.
struct Request {
    std::shared_ptr<const Scene> scene;
    CachedPacking cache;
    std::optional<ViewportOptions> view; ///< none while nobody can see it
    std::optional<std::size_t> moment;   ///< of the settling, to show in place of the spheres as they are
    std::map<std::string, Node> thumbnails;
    bool paused = false;
    std::uint64_t restarts = 0; ///< counts up, to start over
    std::uint64_t steps = 0;    ///< counts up, to take a step while paused
    FileChanges fileChanges;
    std::uint32_t frame = 1;
    bool playing = false; ///< the next frame will be wanted soon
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
    std::map<std::size_t, std::vector<glm::dvec2>> mixes; ///< by layer: each size's share, wanted and got
};

struct JobStatus {
    std::string label;
    double fraction = 0;
};

/// Where the engine stands.
struct Report {
    std::optional<gpu::Device> device; ///< none until the engine has one
    std::string deviceNews;            ///< why it is not the one that was wanted

    SharedPicture frame;
    std::shared_ptr<const Scene> frameScene; ///< what the frame shows
    std::uint32_t frameNumber = 1;           ///< likewise
    std::optional<std::uint32_t> flowedTo;   ///< on the way to the frame that was asked for
    std::uint32_t framesAtHand = 1;
    std::uint32_t frameSpheres = 0;
    std::uint32_t samples = 0;
    std::uint32_t sampleGoal = 0;
    Box bounds;
    std::map<std::string, SharedPicture> thumbnails;

    std::uint64_t packings = 0; ///< how many have been started
    PackStatus status;
    Message stopReason;
    std::optional<double> contacts; ///< a sphere, counted some time after the packing has ended
    std::size_t moments = 0;        ///< how many of the settling can be looked back at
    std::uint32_t settled = 0;      ///< how many spheres the last of those has
    std::optional<CutOff> cutOff;
    std::vector<GrowthSample> growth;
    Histogram histogram;
    MeshLoad meshLoad;
    std::uint64_t memoryBytes = 0;

    Message problem; ///< why the scene cannot be packed or shown
    std::optional<JobStatus> job;
    std::optional<Clock::time_point> busySince; ///< the start of the piece of work in hand; none at rest
};

} // namespace orbfill::editor
