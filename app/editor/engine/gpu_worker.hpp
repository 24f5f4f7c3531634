#pragma once

#include "app/editor/engine/messages.hpp"
#include "app/pipeline/evaluator.hpp"
#include "packing/base/background.hpp"
#include "renderer/field_thumbnail.hpp"
#include "renderer/shape_picker.hpp"

namespace orbfill::editor {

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

    /// Packs to the end, unless paused.
    const SphereSet& finishedSpheres(const Progress& progress);
    /// Of the moment that the timeline is at.
    const Stage& stage();
    /// Of the finished spheres.
    const Stage& finishedStage(const Progress& progress);
    /// The viewport's picture, refined until it is sharp.
    const Viewport& sharpViewport(ContainerDisplay container, const Progress& progress);
    const Scene& scene() const { return *request_.scene; }
    Grid grid() const { return request_.cache.gridFor(scene().rules); }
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
    bool drawIsDue() const;
    std::optional<std::string> staleThumbnail() const;

    void start();
    void pack(Seconds budget);
    void draw();
    void measure();
    void countContacts();
    void drawThumbnail(const std::string& key);

    Assets assets_;
    Evaluator evaluator_{assets_, Evaluator::Watched::Yes};
    Stage stage_{assets_};
    Viewport viewport_;
    ShapePicker shapePicker_;
    ContainerFitter fitter_{assets_};
    std::map<std::string, Thumbnail> thumbnails_;

    std::optional<BackgroundWork<double>> contacts_;

    Request request_;
    Report report_;
    Message packProblem_;
    Message viewProblem_;
    std::uint64_t stepsTaken_ = 0;
    bool outdated_ = false; ///< the spheres are from before a reset, or of another document
    bool needsStart_ = false;
    bool dartsLeft_ = false;
    bool needsDraw_ = false;
    bool needsMeasure_ = false;
    bool needsCutOff_ = false;
    bool mayMapContainer_ = false;
    int drawsSinceChange_ = 0;
    Clock::time_point nextDraw_;
    Clock::time_point nextMeasure_;
};

} // namespace orbfill::editor
