#include "app/editor/commands/outputs.hpp"

#include "app/editor/commands/documents.hpp"
#include "app/editor/engine/gpu_worker.hpp"
#include "app/pipeline/frame_outputs.hpp"

namespace orbfill::editor {
namespace {

namespace fs = std::filesystem;

/// A job's own copy of the scene and its spheres, so that the viewport can go on to others.
class Detached {
public:
    Detached(Snapshot snapshot, const Progress& progress, Evaluator::Watched watched = Evaluator::Watched::No)
        : snapshot_(std::move(snapshot)), evaluator_(assets, watched) {
        assets.setProgress([this, &progress](double) { progress(fraction_); });
        report = [this, &progress](double fraction) { progress(fraction_ = fraction); };
    }

    const Scene& scene() const { return *snapshot_.scene; }
    Grid grid() const { return snapshot_.spheres.gridFor(scene().rules); }

    /// Of the first frame.
    const Evaluator& packed() {
        evaluator_.start(scene().rules, snapshot_.spheres);
        while (evaluator_.step(stepTime()))
            report(evaluator_.status().progress);
        evaluator_.trim();
        return evaluator_;
    }

    /// Between steps, the viewport has its turn.
    static Seconds stepTime() { return Seconds(gpu::device().software ? 0.1 : 0.015); }

    Assets assets;
    Progress report;

private:
    Snapshot snapshot_;
    Evaluator evaluator_;
    double fraction_ = 0;
};

Task announce(Workspace& work, const fs::path& file) {
    return [&work, file] { work.notify(fmt::format("Saved {}", file.string())); };
}

/// Loose groups would fall off the print, so they are not left to a notice that fades.
Task announceFused(Workspace& work, const fs::path& file, const LooseGroups& loose) {
    return [&work, file, loose] {
        if (loose.groups == 0)
            work.notify(fmt::format("Saved {}. {}", file.string(), loose.sentence()));
        else
            work.prompts.push_back({fmt::format("Saved {}", file.filename().string()),
                                    loose.sentence() + " For fewer, raise Fuse, or set Settle to Tight."});
    };
}

Task showRender(Workspace& work, FinishedRender render, std::size_t files) {
    return [&work, finished = std::make_shared<const FinishedRender>(std::move(render)), files] {
        work.notify(files > 1 ? fmt::format("Saved {} frames, from {}", files, finished->file.string())
                              : fmt::format("Saved {}", finished->file.string()));
        work.showWhenIdle(finished);
    };
}

/// Worked out when the job runs, so that two quick clicks get two names.
fs::path numberedName(const fs::path& stem) {
    for (int number = 1;; ++number)
        if (fs::path file = fmt::format("{}-{:03}.png", stem.string(), number); !exists(file))
            return file;
}

/// The chooser has asked only about the name as it was typed.
void confirmReplacingAny(Workspace& work, const fs::path& chosen, std::span<const fs::path> files, const Task& write) {
    const auto taken = std::ranges::find_if(files, [&](const fs::path& file) {
        std::error_code unknown;
        return file != chosen && exists(file, unknown);
    });
    taken == files.end() ? write() : confirmReplacing(work, *taken, write);
}

std::optional<FrameRange> pickedFrames(const Workspace& work, Frames frames) {
    const Scene& scene = work.session.draft;
    if (!scene.isAnimated)
        return std::nullopt;
    return frames == Frames::All ? FrameRange{1, scene.animation.frames}
                                 : FrameRange{work.session.frame(), work.session.frame()};
}

void writeSpheres(Workspace& work, std::string label, const std::function<fs::path()>& target,
                  const MeshOptions& options, std::optional<FrameRange> frames) {
    work.runBeside(std::move(label), "The file was not written",
                   [&work, target, options, frames,
                    sources = work.session.destination({}).sources](GpuWorker& worker, const Progress& progress) {
                       Detached job(worker.snapshot(Snapshot::Of::Finished), progress);
                       const std::array outputs{FrameOutput({target(), sources}, job.scene(), frames)};
                       checkOutputs(outputs, job.scene(), job.grid());
                       const auto loose =
                           writeOutputs(outputs, job.scene(), job.packed().spheres(), job.assets, options, job.report);
                       const fs::path file = outputs[0].fileOf(outputs[0].range().first).path;
                       return loose ? announceFused(work, file, *loose) : announce(work, file);
                   });
}

} // namespace

void exportSpheres(Workspace& work, const fs::path& file, const MeshOptions& options, Frames frames) {
    const std::optional<FrameRange> range = pickedFrames(work, frames);
    std::vector<fs::path> files;
    try {
        const FrameOutput output(file, work.session.draft, range);
        output.range().forEach(ignoreProgress,
                               [&](std::uint32_t frame, auto&) { files.push_back(output.fileOf(frame).path); });
    } catch (const Error&) {
        return work.showFailure("The file was not written", std::current_exception());
    }
    confirmReplacingAny(work, file, files, [&work, file, options, range] {
        writeSpheres(
            work, fmt::format("Exporting {}", file.filename().string()), [file] { return file; }, options, range);
    });
}

void saveCache(Workspace& work) {
    const fs::path stem = homeOfScene(work) / (work.session.name() + "-cache");
    writeSpheres(
        work, "Saving the cache", [stem] { return numberedName(stem); }, {}, pickedFrames(work, Frames::Present));
}

void saveScreenshot(Workspace& work) {
    const fs::path stem = homeOfScene(work) / (work.session.name() + "-screenshot");
    const ContainerDisplay container = work.view.options.containerDisplay; // without the selection's ghost
    work.run("Taking a screenshot", "The screenshot was not saved",
             [&work, stem, container](GpuWorker& worker, const Progress& progress) {
                 const fs::path file = numberedName(stem);
                 worker.sharpViewport(container, progress).saveScreenshot(file);
                 return announce(work, file);
             });
}

void renderPicture(Workspace& work, const fs::path& file) {
    if (const std::optional<FrameRange> frame = pickedFrames(work, Frames::Present); frame && frame->first > 1)
        return renderSequence(work, file, {.frames = work.session.draft.animation.frames, .picked = frame});
    work.runBeside(fmt::format("Rendering {}", file.filename().string()), "The picture was not saved",
                   [&work, target = work.session.destination(file),
                    shown = work.view.options.shown](GpuWorker& worker, const Progress& progress) {
                       Detached job(worker.snapshot(Snapshot::Of::Timeline), progress);
                       checkStill(target, job.scene());
                       Stage stage(job.assets);
                       stage.update(job.scene(), job.packed().spheres());
                       FinishedRender render(target.path, 1, 1);
                       writeStill(target, stage, {.shown = shown, .stepTime = Detached::stepTime()}, job.report,
                                  [&](const Picture& picture) { render.add(picture); });
                       return showRender(work, std::move(render), 1);
                   });
}

void renderSequence(Workspace& work, const fs::path& pattern, const Sequence& sequence) {
    const std::vector<fs::path> files = filesOfSequence(pattern, sequence);
    const auto render = [&work, target = work.session.destination(pattern), sequence, files](GpuWorker& worker,
                                                                                             const Progress& progress) {
        Snapshot snapshot = worker.snapshot(Snapshot::Of::Finished);
        if (sequence.making == Making::Settling) // it is watched from its start
            snapshot.spheres = {};
        Detached job(std::move(snapshot), progress, sequence.watched());
        checkSequence(target, job.scene(), sequence, job.report);
        FinishedRender finished(files.front(), sequence.range().count(), job.scene().animation.fps);
        writeSequence(target, job.scene(), job.packed(), job.assets, sequence, job.report,
                      {.stepTime = Detached::stepTime()}, [&](const Picture& picture) { finished.add(picture); });
        return showRender(work, std::move(finished), files.size());
    };
    const std::string what =
        files.size() > 1 ? fmt::format("{} frames", files.size()) : files.front().filename().string();
    confirmReplacingAny(work, pattern, files, [&work, render, what] {
        work.runBeside("Rendering " + what, "The render was not finished", render);
    });
}

} // namespace orbfill::editor
