#include "app/editor/commands/outputs.hpp"

#include "app/editor/commands/documents.hpp"
#include "app/editor/engine/gpu_worker.hpp"

namespace orbfill::editor {
namespace {

namespace fs = std::filesystem;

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

/// Worked out when the job runs, so that two quick clicks get two names.
fs::path numberedName(const fs::path& stem) {
    for (int number = 1;; ++number)
        if (fs::path file = fmt::format("{}-{:03}.png", stem.string(), number); !exists(file))
            return file;
}

void writeSpheres(Workspace& work, std::string label, const std::function<fs::path()>& target,
                  const MeshOptions& options) {
    work.run(std::move(label), "The file was not written",
             [&work, target, options, sources = work.session.destination({}).sources](GpuWorker& worker,
                                                                                      const Progress& progress) {
                 const Destination file(target(), sources);
                 checkOutput(file, worker.scene(), worker.grid());
                 const auto loose = writeOutput(file, worker.scene(), worker.finishedSpheres(progress), worker.assets(),
                                                options, progress);
                 return loose ? announceFused(work, file.path, *loose) : announce(work, file.path);
             });
}

} // namespace

void exportSpheres(Workspace& work, const fs::path& file, const MeshOptions& options) {
    writeSpheres(
        work, fmt::format("Exporting {}", file.filename().string()), [file] { return file; }, options);
}

void saveCache(Workspace& work) {
    const fs::path stem = homeOfScene(work) / (work.session.name() + "-cache");
    writeSpheres(work, "Saving the cache", [stem] { return numberedName(stem); }, {});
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
    work.run(fmt::format("Rendering {}", file.filename().string()), "The picture was not saved",
             [&work, target = work.session.destination(file),
              shown = work.view.options.shown](GpuWorker& worker, const Progress& progress) {
                 checkStill(target, worker.scene());
                 worker.finishedSpheres(progress);
                 writeStill(target, worker.stage(), {.shown = shown}, progress);
                 return announce(work, target.path);
             });
}

void renderSequence(Workspace& work, const fs::path& pattern, const Sequence& sequence) {
    const fs::path first = framePath(pattern, 1);
    const auto render = [&work, target = work.session.destination(pattern), sequence,
                         first](GpuWorker& worker, const Progress& progress) -> Task {
        checkSequence(target, worker.scene(), sequence, {}, progress);
        writeSequence(target, worker.finishedStage(progress), sequence, {}, progress);
        return [&work, first, sequence] {
            work.notify(fmt::format("Saved {} frames, from {}", sequence.frames, first.string()));
        };
    };
    fs::path taken = first;
    std::error_code unknown;
    for (std::uint32_t frame = 2; frame <= sequence.frames && !exists(taken, unknown); ++frame)
        taken = framePath(pattern, frame);
    confirmReplacing(work, taken, [&work, render, sequence] {
        work.run(fmt::format("Rendering {} frames", sequence.frames), "The sequence was not finished", render);
    });
}

} // namespace orbfill::editor
