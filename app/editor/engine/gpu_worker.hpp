#pragma once

#include "app/editor/engine/messages.hpp"
#include "app/pipeline/animator.hpp"
#include "app/pipeline/evaluator.hpp"
#include "app/pipeline/steadiness.hpp"
#include "packing/base/background.hpp"
#include "renderer/field_thumbnail.hpp"
#include "renderer/shape_picker.hpp"

namespace orbfill::editor {

/// What a job needs to go on by itself.
struct Snapshot {
    enum class Of { Finished, Timeline };

    std::shared_ptr<const Scene> scene;
    CachedPacking spheres; ///< of the first frame; none if they are yet to be packed
};

/// All that the editor keeps on the GPU, and the order in which it works on it. Needs a current context.
class GpuWorker {
public:
    /// `loading` hears of meshes and pins being loaded, and may cancel that.
    explicit GpuWorker(const Progress& loading = ignoreProgress);

    /// Repacks if the rules have changed.
    void follow(const Request& request);

    /// Does about a frame's worth of packing and drawing. An Error other than a lost context ends up in the report.
    void advance();
    bool hasWork() const;
    const Report& report() const { return report_; }

    // For jobs. These throw the Error that keeps the scene from being packed or shown.

    /// A paused packing counts as finished.
    Snapshot snapshot(Snapshot::Of what);
    /// Of the frame or the moment that the timeline is at, as far as that has been reached.
    const Stage& stage();
    /// The viewport's picture, refined until it is sharp.
    const Viewport& sharpViewport(ContainerDisplay container, const Progress& progress);
    /// Posed at the frame.
    const Scene& scene() const { return posed_; }
    Assets& assets() { return assets_; }
    ShapePicker& shapePicker() { return shapePicker_; }
    ContainerFitter& fitter() { return fitter_; }

private:
    struct Thumbnail {
        FieldThumbnail drawing;
        Nodes field;
        glm::vec3 blockSize{0};
    };

    const SphereSet& spheres() const { return evaluator_.spheres(); }
    const SphereSet& shownSpheres() const;
    bool packsOn() const;
    bool isPacked() const;
    /// The frame that the spheres must flow on to, if any.
    std::optional<std::uint32_t> frameToMake() const;
    /// The one asked for, or else the last on the way to it.
    std::uint32_t shownFrame() const;
    bool drawIsDue() const;
    std::optional<std::string> staleThumbnail() const;

    void start();
    void pack(Seconds budget);
    void followMotion();
    void flow(std::uint32_t frame);
    void updateStage();
    const ContainerMap* shownContainer();
    void draw();
    void measure();
    void countContacts();
    void drawThumbnail(const std::string& key);

    Assets assets_;
    Evaluator evaluator_{assets_, Evaluator::Watched::Yes};
    Animator animator_{assets_, Animator::Keeps::AsManyAsFit};
    Stage stage_{assets_};
    std::optional<Steadiness> steadiness_;
    ContainerMap movedContainer_; ///< where it is in a later frame
    Viewport viewport_;
    ShapePicker shapePicker_;
    ContainerFitter fitter_{assets_};
    std::map<std::string, Thumbnail> thumbnails_;

    std::optional<BackgroundWork<double>> contacts_;

    Request request_;
    Scene posed_;
    Report report_;
    Message packProblem_;
    Message flowProblem_;
    Message viewProblem_;
    std::uint64_t stepsTaken_ = 0;
    bool outdated_ = false; ///< the spheres are from before a reset, or of another document
    bool needsStart_ = false;
    bool followsMotion_ = false; ///< the animator knows the finished spheres and the scene
    bool dartsLeft_ = false;
    bool needsDraw_ = false;
    bool needsMeasure_ = false;
    bool needsCutOff_ = false;
    bool mayMapContainer_ = false;
    int drawsSinceChange_ = 0;
    Clock::time_point nextDraw_;
    Clock::time_point patientUntil_; ///< with a picture that is not yet of the frame asked for
    Clock::time_point nextMeasure_;
};

} // namespace orbfill::editor
