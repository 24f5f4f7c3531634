#pragma once

#include "app/pipeline/cached_packing.hpp"
#include "app/pipeline/layer_packer.hpp"
#include "packing/pins/pins.hpp"

namespace orbfill {

/// Takes rules to spheres, for the command line and the editor alike: the pins, then each layer around those before it;
/// or a cache's spheres in place of all that. Each step keeps its result until its inputs change.
class Evaluator {
public:
    /// One that is watched shows each round of settling in its spheres, and keeps a replay. The result is the same.
    enum class Watched { No, Yes };

    explicit Evaluator(Assets& assets, Watched watched = Watched::No) : assets_(assets), watched_(watched) {}

    /// Starts over, from the cache if it holds for these rules. Throws an Error that names the key, file or limit. It
    /// then has no work, and keeps the spheres that it had.
    void start(const Rules& rules, const CachedPacking& cache = {});

    /// Works for about `budget`, and always gets somewhere. Returns whether work is left.
    bool step(Seconds budget);

    /// Works to the end.
    void run(const Progress& progress = ignoreProgress);

    /// Works out the fill of a cache. Throws an Error if, say, its mesh has gone.
    void measure();

    /// Builds container() if packing has not. Throws an Error if it has no inside.
    void mapContainer();

    /// Gives back the memory that only packing needs.
    void trim();
    void clear();

    /// Caps the darts judged together. It changes the speed, never the result.
    void limitBatch(std::uint32_t darts) { batchLimit_ = darts; }

    /// Its fill is that of the layers that share the place and the container of the first in a volume, or else of the
    /// first.
    const PackStatus& status() const { return status_; }
    const SphereSet& spheres() const { return spheres_; }
    const Replay& replay() const { return replay_; }

    /// The inside of the scene's own container. Null until it has been built for these rules.
    const ContainerMap* container() const { return shownContainer_; }

private:
    struct Finished {
        LayerRules rules;
        std::vector<FileVersion> files;
        SharedPacking spheres; ///< with all before it
        PackStatus status;
    };

    LayerPacker& packerOf(std::size_t layer);
    void beginLayer();
    void sumUp();
    const LayerRules& measuredLayer() const;
    bool countsInFill(const LayerRules& layer) const;

    Assets& assets_;
    Watched watched_;
    std::vector<LayerRules> layers_;
    PinPlacer pins_;
    SphereSet spheres_;
    Replay replay_;
    std::map<std::size_t, LayerPacker> packers_; ///< one for each layer, so that each keeps its shaders
    std::vector<Finished> finished_;             ///< the layers before the one in hand
    std::vector<FileVersion> inHandFiles_;       ///< as they were when it began
    bool hasWork_ = false;
    bool isMeasured_ = false;
    ContainerMap mapped_;
    const ContainerMap* shownContainer_ = nullptr;
    std::uint32_t batchLimit_ = DartBudget::all;
    PackStatus status_;
};

} // namespace orbfill
