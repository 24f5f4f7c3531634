#include "app/cli/commands.hpp"

#include "app/cli/advice.hpp"
#include "app/cli/reports.hpp"
#include "app/jobs/repacking.hpp"
#include "packing/gpu/headless_context.hpp"
#include "packing/io/atomic_file.hpp"
#include "packing/io/file_kinds.hpp"
#include "packing/packer/packer.hpp"
#include "packing/pins/seed_table.hpp"
#include "packing/scene/scene_checks.hpp"
#include "packing/scene/scene_json.hpp"

#include <algorithm>

namespace orbfill::cli {
namespace {

namespace fs = std::filesystem;
using Opener = Document (*)(const fs::path&, const OpenOptions&, const Progress&);

/// Opens the input, once it is sure that each output can be written and is none of the files that the work reads.
Document openFor(std::span<const fs::path> outputs, const Request& request, Console& console,
                 Opener open = openDocument) {
    for (const fs::path& output : outputs)
        checkWritable(output);
    Document document = open(request.input, request.open, console.task("Reading " + request.input.filename().string()));
    for (const std::string& warning : document.warnings)
        console.warn(warning);
    std::vector<fs::path> inputs = filesOf(document.scene);
    inputs.push_back(request.input);
    for (const fs::path& output : outputs)
        for (const fs::path& input : inputs)
            if (std::error_code absent; fs::equivalent(input, output, absent))
                throw Error("{}: this is {}; give the output another name", output.string(),
                            input == request.input ? "the input" : "a file that the scene reads");
    return document;
}

void warnOfFlatColour(const Scene& scene, Console& console) {
    if (const std::string advice = colourAdvice(scene.look.colour); !advice.empty())
        console.warn(advice);
}

Document openForExport(const Request& request, Console& console, Opener open) {
    for (const fs::path& output : request.outputs)
        outputFormatOf(output);
    Document document = openFor(request.outputs, request, console, open);
    warnOfFlatColour(document.scene, console);
    return document;
}

const Packing& cachedPacking(const Document& document, const Request& request) {
    if (!document.packing)
        throw Error("{}: this is a scene, not a cache; `orbfill pack` makes a cache of it", request.input.string());
    return *document.packing;
}

/// The first `--set` that a finished packing cannot follow.
const std::string* firstRuleOverride(const Request& request) {
    const auto& overrides = request.open.overrides;
    const auto found = std::find_if(overrides.begin(), overrides.end(), overridesRule);
    return found == overrides.end() ? nullptr : &*found;
}

bool fellShort(const PackStatus& status, const Rules& rules) {
    const bool reachedGoal = status.stop == Stop::CountReached || status.stop == Stop::FillReached;
    return !reachedGoal && (rules.count || rules.fill || status.spheres == 0 || status.stop == Stop::NothingFits);
}

void pack(Packer& packer, const Rules& rules, Assets& assets, Console& console) {
    const Progress preparing = console.task("Preparing");
    assets.setProgress(preparing);
    packer.start(rules, preparing);
    packer.run(console.task("Packing"));
    const PackStatus status = packer.status();
    const bool nothingFits = fellShort(status, rules) && (status.spheres == 0 || status.stop == Stop::NothingFits);
    if (fellShort(status, rules))
        console.warn(explainStop(status, rules));
    if (const std::string advice = containerAdvice(rules, nothingFits, assets, console.task("Measuring"));
        !advice.empty())
        nothingFits ? console.warn(advice) : console.note(advice);
}

void writeOutputs(const Request& request, const Scene& scene, const SphereSet& spheres, Assets& assets,
                  Console& console) {
    for (const fs::path& path : request.outputs) {
        if (const OutputFormat& format = outputFormatOf(path); format.triangles)
            console.note(
                fmt::format("{} will take about {:.1f} MB at --detail {}.", path.string(),
                            static_cast<double>(estimateMeshBytes(format, spheres.count(), request.output)) / 1e6,
                            request.output.detail));
        writeOutput(path, scene, spheres, assets, request.output, console.task("Writing " + path.filename().string()));
    }
}

/// The files that a render will write.
std::vector<fs::path> picturePaths(const Request& request) {
    const fs::path& pattern = request.outputs.front();
    if (!request.sequence)
        return {pattern};
    const FrameRange range = request.frames.value_or(FrameRange{1, request.sequence->frames});
    std::vector<fs::path> paths;
    for (std::uint32_t frame = range.first; frame <= range.last; ++frame)
        paths.push_back(framePath(pattern, frame));
    return paths;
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
    const Scene scene = openForExport(request, console, openForPacking).scene;
    const gpu::HeadlessContext context;
    Assets assets;
    Packer packer(assets);
    pack(packer, scene.rules, assets, console);
    writeOutputs(request, scene, packer.spheres(), assets, console);
    console.result((request.json ? packJson : packText)(packer.status(), packer.spheres().grid()));
}

void runExport(const Request& request, Console& console) {
    const Document document = openForExport(request, console, openDocument);
    const Packing& packing = cachedPacking(document, request);
    if (const std::string* text = firstRuleOverride(request))
        throw Error("--set {}: export keeps a cache's spheres as they are; `orbfill pack` packs its scene anew", *text);
    const gpu::HeadlessContext context;
    Assets assets;
    writeOutputs(request, document.scene, SphereSet(packing), assets, console);
    if (request.json)
        console.result(exportJson(packing));
}

void runRender(const Request& request, Console& console) {
    const fs::path& output = request.outputs.front();
    if (pictureFormatOf(output) != PictureFormat::Png && request.transparent)
        throw Error("{}: only a PNG can be transparent", output.string());
    const std::vector<fs::path> pictures = picturePaths(request);
    const std::string* ruleOverride = firstRuleOverride(request);
    Document document = openFor(pictures, request, console, ruleOverride != nullptr ? openForPacking : openDocument);
    const Progress checking = console.task("Checking the outputs");
    for (std::size_t index = 0; index < pictures.size(); ++index) {
        checking(static_cast<double>(index) / static_cast<double>(pictures.size()));
        checkIsNoCache(pictures[index]);
    }
    warnOfFlatColour(document.scene, console);
    applyPictureOptions(request, document.scene.look.render);
    if (ruleOverride != nullptr && document.packing) {
        console.note(fmt::format("--set {} changes a rule, so the cache's scene is packed anew.", *ruleOverride));
        document.packing.reset();
    }

    const gpu::HeadlessContext context;
    Assets assets;
    if (!document.packing) {
        // Its memory is given back before the renderer takes its own.
        Packer packer(assets);
        pack(packer, document.scene.rules, assets, console);
        document.packing = packer.spheres().download();
    }
    const Progress progress = console.task("Rendering " + output.filename().string());
    const SphereSet spheres(*document.packing);
    Stage stage(assets);
    stage.update(document.scene, spheres);
    if (request.sequence)
        writeSequence(output, stage, *request.sequence, request.frames, progress);
    else
        writeStill(output, stage, {}, progress);
    if (request.json)
        console.result(renderJson(*document.packing, document.scene.look.render, pictures.size()));
}

void runInfo(const Request& request, Console& console) {
    const Document document = openFor({}, request, console);
    const Packing& packing = cachedPacking(document, request);
    const Audit findings = audit(packing, console.task("Auditing"));
    console.result((request.json ? infoJson : infoText)(packing, findings));
}

void runSeeds(const Request& request, Console& console) {
    const fs::path& output = request.outputs.front();
    if (extensionOf(output) != ".npy")
        throw Error("{}: the seed table is written as .npy", output.string());
    const Document document = openFor(request.outputs, request, console);
    const gpu::HeadlessContext context;
    writeSeedTable(output, document.packing ? document.packing->grid : gridOf(document.scene.rules),
                   console.task("Sweeping the seeds"));
}

} // namespace orbfill::cli
