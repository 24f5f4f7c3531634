#include "app/cli/commands.hpp"

#include "app/cli/advice.hpp"
#include "app/cli/reports.hpp"
#include "app/pipeline/evaluator.hpp"
#include "packing/cache/seed_table.hpp"
#include "packing/files/atomic_file.hpp"
#include "packing/scene/keyframes.hpp"
#include "packing/scene/scene_checks.hpp"
#include "renderer/video.hpp"

#include <future>

namespace orbfill::cli {
namespace {

namespace fs = std::filesystem;

Document openInput(const Request& request, Console& console) {
    Document document =
        openDocument(request.input, request.open, console.task("Reading " + request.input.filename().string()));
    for (const std::string& warning : document.warnings)
        console.warn(warning);
    return document;
}

void warnOfFlatColour(const Scene& scene, Console& console) {
    for (const std::string& advice : paintAdvice(scene))
        console.warn(advice);
}

const Packing& cachedPacking(const Document& document) {
    if (!document.cache.packing)
        throw Error("{}: this is a scene, not a cache; `orbfill pack` makes a cache of it",
                    document.file.filename().string());
    return *document.cache.packing;
}

/// The scene that is made up for a foreign cache is no answer to anything, unless it tops up some spheres.
void checkCanPack(const Document& document) {
    if (document.sceneIsMadeUp && document.scene.rules.pinnedFrom.empty())
        throw Error("{} is a cache with no scene, so there is nothing to pack; `orbfill export` writes its spheres in "
                    "other formats",
                    document.file.filename().string());
}

void warnOfSoftware(Console& console) {
    if (!gpu::device().whyNoGpu.empty())
        console.warn(gpu::device().whyNoGpu);
}

/// A document's spheres, in the current context.
struct Evaluated {
    Evaluated(const Document& document, Console& console, Evaluator::Watched watched = Evaluator::Watched::No)
        : evaluator(assets, watched) {
        const Rules& rules = document.scene.rules;
        assets.setProgress(console.task("Preparing"));
        evaluator.start(rules, document.cache);
        if (evaluator.status().stop == Stop::FromCache)
            return;
        evaluator.run(console.task("Packing"));
        evaluator.trim();
        const PackStatus& status = evaluator.status();
        const bool nothingFits = fellShort(status, rules) && (status.spheres == 0 || status.stop == Stop::NothingFits);
        const std::string when = motionOf(document.scene).keys.empty() ? "" : "In the first frame: ";
        if (fellShort(status, rules))
            console.warn(when + explainStop(status, rules).text());
        if (const std::string advice = containerAdvice(rules, nothingFits, assets, console.task("Measuring"));
            !advice.empty())
            console.warn(when + advice);
    }

    Assets assets;
    Evaluator evaluator;
};

std::vector<FrameOutput> checkedOutputs(const Request& request, const Document& document, Console& console) {
    if (request.frames && !document.scene.isAnimated)
        throw UsageError("--frames needs a scene with an animation");
    std::vector<FrameOutput> outputs;
    for (const fs::path& path : request.outputs)
        outputs.emplace_back(Destination(path, document.sources), document.scene, request.frames);
    checkOutputs(outputs, document.scene, document.cache.gridFor(document.scene.rules),
                 console.task("Checking the outputs"));
    return outputs;
}

void noteFirstFrameOnly(const fs::path& path, Console& console) {
    console.note(fmt::format("{} gets the first frame; put ### in its name for a file of each.", path.string()));
}

void writeAndReport(const Request& request, const Document& document, std::span<const FrameOutput> outputs,
                    Console& console, std::string (*report)(const Written&, const Progress&)) {
    const Scene& scene = document.scene;
    warnOfFlatColour(scene, console);
    Evaluated work(document, console);
    const SphereSet& spheres = work.evaluator.spheres();
    Written written{work.evaluator.status(), spheres};
    for (std::size_t index = 0; const fs::path& path : request.outputs) {
        if (outputs[index++].range().last < scene.animation.frames && scene.isAnimated && !request.frames)
            noteFirstFrameOnly(path, console);
        if (const OutputFormat& format = outputFormatOf(path); format.triangles)
            console.note(fmt::format(
                "{} will take about {:.1f} MB at --detail {}.", path.string(),
                static_cast<double>(estimateMeshBytes(format, MeshLoad::of(spheres.download()), request.output)) / 1e6,
                request.output.detailUsed()));
    }
    const Progress progress = console.task(
        "Writing " + (outputs.size() == 1 ? request.outputs.front().filename().string() : std::string("the files")));
    work.assets.setProgress(Console::cancelIfInterrupted);
    written.loose = writeOutputs(outputs, scene, spheres, work.assets, request.output, progress);
    for (const FrameOutput& output : outputs)
        if (const FrameRange range = output.range(); range.last > 1)
            console.note(fmt::format("Wrote frames {} to {} ({}).", range.first, range.last,
                                     output.fileOf(range.first).path.string()));
    if (written.loose)
        console.note(written.loose->sentence());
    else if (request.output.fuse > 0)
        console.warn("--fuse changes only OBJ and STL, and no output is one of those.");
    if (report != nullptr)
        console.result(report(written, console.task("Counting contacts")));
}

/// None for a still.
std::optional<Sequence> sequenceOf(const Request& request, const Scene& scene, Console& console) {
    const fs::path& path = request.outputs.front();
    std::optional<Sequence> sequence = request.sequence;
    if (!sequence && scene.isAnimated && (request.frames || isVideo(path) || isNumbered(path)))
        sequence = {.frames = scene.animation.frames};
    if (sequence)
        sequence->picked = request.frames;
    else if (request.frames || isVideo(path))
        throw UsageError("{} needs --turntable, --growth, --settling or a scene with an animation",
                         request.frames ? "--frames" : "a video");
    else if (scene.isAnimated)
        noteFirstFrameOnly(path, console);
    return sequence;
}

void applyPictureOptions(const Request& request, RenderSettings& settings) {
    if (request.pictureSize) {
        settings.width = request.pictureSize->x;
        settings.height = request.pictureSize->y;
    }
    if (request.samples)
        settings.samples = request.samples;
    settings.transparent |= request.transparent;
}

} // namespace

void runPack(const Request& request, Console& console) {
    for (const fs::path& output : request.outputs)
        outputFormatOf(output);
    Document document = openInput(request, console);
    checkCanPack(document);
    document.cache = {};
    const std::vector<FrameOutput> outputs = checkedOutputs(request, document, console);
    const gpu::Context context(request.device);
    warnOfSoftware(console);
    writeAndReport(request, document, outputs, console, request.json ? packJson : packText);
}

void runExport(const Request& request, Console& console) {
    for (const fs::path& output : request.outputs) // as far as that needs no cache
        checkOutput({output, {request.input}}, {}, {});
    auto opening = std::async(std::launch::async, [&] { return openInput(request, console); });
    const gpu::Context context(request.device); // takes as long as reading a large list
    const Document document = opening.get();
    warnOfSoftware(console);
    cachedPacking(document);
    if (!document.cache.holdsFor(document.scene.rules))
        throw Error("--set changes a rule, but export keeps a cache's spheres as they are; `orbfill pack` packs its "
                    "scene anew");
    writeAndReport(request, document, checkedOutputs(request, document, console), console,
                   request.json ? exportJson : nullptr);
}

void runRender(const Request& request, Console& console) {
    const fs::path& path = request.outputs.front();
    if ((isVideo(path) || !holdsAlpha(pictureFormatOf(path))) && request.transparent)
        throw Error("{}: only a PNG or an EXR can be transparent", path.string());
    Document document = openInput(request, console);
    const Destination output(path, document.sources);
    const std::optional<Sequence> sequence = sequenceOf(request, document.scene, console);
    if (sequence)
        checkSequence(output, document.scene, *sequence, console.task("Checking the outputs"));
    else
        checkStill(output, document.scene);
    warnOfFlatColour(document.scene, console);
    applyPictureOptions(request, document.scene.look.render);
    if (const std::string advice = tileAdvice(document.scene); !advice.empty())
        console.note(advice);
    if (document.cache.packing && !document.cache.holdsFor(document.scene.rules)) {
        checkCanPack(document);
        console.note("--set changes a rule, so the cache's scene is packed anew.");
    }
    if (sequence && sequence->making == Making::Settling) // a cache holds only where it ended
        document.cache = {};

    const gpu::Context context(request.device);
    warnOfSoftware(console);
    Evaluated work(document, console, sequence.value_or(Sequence()).watched());
    const std::string rendering = "Rendering " + output.path.filename().string();
    if (sequence) {
        const Progress progress = console.task(rendering);
        work.assets.setProgress(Console::cancelIfInterrupted);
        writeSequence(output, document.scene, work.evaluator, work.assets, *sequence, progress);
    } else {
        work.assets.setProgress(console.task("Loading the look"));
        Stage stage(work.assets);
        stage.update(document.scene, work.evaluator.spheres());
        writeStill(output, stage, {}, console.task(rendering));
    }
    if (request.json)
        console.result(
            renderJson(work.evaluator.spheres(), document.scene.look.render, sequence ? sequence->range().count() : 1));
}

void runInfo(const Request& request, Console& console) {
    const Document document = openInput(request, console);
    const Packing& packing = cachedPacking(document);
    const Audit findings = audit(packing, console.task("Auditing"));
    console.result((request.json ? infoJson : infoText)(packing, findings));
}

void runSeeds(const Request& request, Console& console) {
    const fs::path& output = request.outputs.front();
    if (extensionOf(output) != ".npy")
        throw Error("{}: the seed table is written as .npy", output.string());
    const Document document = openInput(request, console);
    const gpu::Context context(request.device);
    warnOfSoftware(console);
    writeSeedTable(Destination(output, document.sources).sparing(filesOf(document.scene)),
                   document.cache.packing ? document.cache.packing->grid : gridOf(document.scene.rules),
                   console.task("Sweeping the seeds"));
}

void runDevices(const Request& /*request*/, Console& console) {
    const std::vector<gpu::Candidate> candidates = gpu::listDevices();
    const std::size_t usual = gpu::chooseDevice(candidates, {});
    console.result(
        fmt::format("{}\nWith no --device, Orbfill takes {}.\n", gpu::describeDevices(candidates), usual + 1));
}

} // namespace orbfill::cli
