#include "app/editor/commands/documents.hpp"

#include "app/editor/commands/edits.hpp"
#include "app/editor/engine/gpu_worker.hpp"
#include "packing/cache/cache.hpp"
#include "packing/files/atomic_file.hpp"
#include "packing/platform/paths.hpp"
#include "packing/scene/file_kinds.hpp"
#include "packing/scene/scene_checks.hpp"
#include "packing/scene/scene_json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace orbfill::editor {
namespace {

namespace fs = std::filesystem;
using Failure = std::function<void(const std::exception_ptr&)>;

bool hasExtension(const fs::path& file, const std::vector<std::string>& extensions) {
    return std::find(extensions.begin(), extensions.end(), extensionOf(file)) != extensions.end();
}

void confirmDiscarding(Workspace& work, const Task& then) {
    if (!work.session.modified())
        return then();
    work.prompts.push_back({fmt::format("Save the changes to {}?", work.session.name()),
                            "If you don't save them, they are lost.",
                            {{"Save", [&work, then] { save(work, then); }}, {"Don't save", then}, {"Cancel"}}});
}

void load(Workspace& work, const fs::path& file, const OpenOptions& options, const Failure& failed);

void askForDepth(Workspace& work, const fs::path& file, OpenOptions options, const std::vector<int>& depths,
                 const Failure& failed) {
    Prompt prompt{"How deep is this cache?",
                  fmt::format("{} does not say how many voxels deep its grid is, and more than one depth fits.",
                              file.filename().string()),
                  {}};
    for (const int depth : depths) {
        options.depth = depth;
        prompt.answers.push_back(
            {std::to_string(depth), [&work, file, options, failed] { load(work, file, options, failed); }});
    }
    prompt.answers.push_back({"Cancel"});
    work.prompts.push_back(prompt);
}

void load(Workspace& work, const fs::path& file, const OpenOptions& options, const Failure& failed) {
    const auto read = [&work, file, options, failed](GpuWorker&, const Progress& progress) -> Task {
        try {
            Document document = openDocument(file, options, progress);
            if (!document.cache.holdsFor(document.scene.rules))
                Packer::checkFits(document.scene.rules, gpu::device());
            const std::vector<std::string> warnings = document.warnings;
            const Session next(std::move(document));
            return [&work, file, next, warnings] {
                confirmDiscarding(work, [&work, file, next, warnings] {
                    work.open(next);
                    work.settings.noteRecent(file);
                    for (const std::string& warning : warnings)
                        work.prompts.push_back({"Not all of it could be opened", warning});
                });
            };
        } catch (const AmbiguousDepth& ambiguous) {
            return [=, &work, depths = ambiguous.candidates()] { askForDepth(work, file, options, depths, failed); };
        }
    };
    work.engine.post({fmt::format("Opening {}", file.filename().string()), read, failed});
}

void announceSave(Workspace& work, const fs::path& file, const fs::path& commentedOriginal) {
    std::string text = fmt::format("Saved {}", file.string());
    if (!commentedOriginal.empty())
        text += fmt::format(". The original, with its comments, is kept as {}", commentedOriginal.filename().string());
    const bool showsCache = work.session.cache().holdsFor(work.session.scene()->rules);
    if (showsCache)
        text +=
            ". A scene holds rules and look, not the cache's spheres, so it packs anew when opened. Save cache keeps "
            "the spheres.";
    work.notify(text, showsCache);
}

void askAboutChangedFile(Workspace& work, const std::string& theirs, const Task& then);

/// Replaces the file only if it is gone or `mayReplace` accepts what it holds.
void writeScene(Workspace& work, const fs::path& file, const Task& then,
                const std::function<bool(const std::string&)>& mayReplace = {}) {
    work.disk.post([=, &work, scene = work.session.scene(), opening = work.openings()] {
        try {
            if (std::error_code gone; mayReplace && is_regular_file(file, gone))
                if (const std::string theirs = readFile(file, maxSceneBytes); !mayReplace(theirs))
                    return work.mailbox.post([=, &work] {
                        if (work.openings() == opening)
                            askAboutChangedFile(work, theirs, then);
                    });
            work.mailbox.post([=, &work, saved = writeSceneFile(file, *scene)] {
                if (work.openings() == opening)
                    work.session.markSaved(*scene, file, saved.text);
                work.settings.noteRecent(file);
                announceSave(work, file, saved.commentedOriginal);
                if (then)
                    then();
            });
        } catch (const std::exception&) {
            work.mailbox.post(
                [&work, failure = std::current_exception()] { work.showFailure("The scene was not saved", failure); });
        }
    });
}

void saveOver(Workspace& work, const std::optional<std::string>& expected, const Task& then) {
    writeScene(work, work.session.file(), then, [expected](const std::string& text) { return text == expected; });
}

void askAboutChangedFile(Workspace& work, const std::string& theirs, const Task& then) {
    const Task replace = [&work, theirs, then] { saveOver(work, theirs, then); };
    if (theirs == work.session.savedText()) // our own save of a moment before
        return replace();
    work.prompts.push_back({fmt::format("{} has changed on disk", work.session.file().filename().string()),
                            "Something else has written to it since it was opened here. Replace loses those changes. "
                            "Reload takes them in place of yours, which Undo brings back.",
                            {{"Save as…", [&work, then] { saveAs(work, then); }},
                             {"Replace", replace},
                             {"Reload", [&work, theirs] { work.reload(theirs, Session::Unsaved::Discard); }},
                             {"Cancel"}}});
}

/// As ".exr" and ".mp4" do, but not the end of "take.v2" or "scale 1.5".
bool namesFormat(const std::string& extension) {
    const auto count = [&](int (*is)(int)) {
        return std::count_if(extension.begin(), extension.end(), [&](unsigned char letter) { return is(letter) != 0; });
    };
    return extension.size() <= 6 && count(std::isalpha) >= 2 && count(std::isalnum) + 1 == std::ssize(extension);
}

/// A PNG may be a cache or a picture, and only reading it tells.
void dropPng(Workspace& work, const fs::path& file) {
    load(work, file, {}, [&work, file](const std::exception_ptr& failure) {
        try {
            std::rethrow_exception(failure);
        } catch (const NotACache&) {
            usePicture(work, file);
        } catch (const std::exception&) {
            work.showFailure("The file was not opened", failure);
        }
    });
}

} // namespace

void openAtStart(Workspace& work, const fs::path& file, const OpenOptions& options) {
    const auto giveUp = [&work](const std::exception_ptr& failure) {
        try {
            std::rethrow_exception(failure);
        } catch (const Cancelled&) {
            work.showFailure({}, failure);
        }
    };
    const auto offerRecovery = [&work](GpuWorker&, const Progress&) -> Task {
        return [&work] { work.offerRecovery(); };
    };
    if (file.empty()) {
        work.open(Session({presets().front().scene(options.overrides)}, std::string(presets().front().title)));
    } else {
        Document nothing;
        nothing.cache = {std::make_shared<const Packing>(),
                         std::make_shared<const Rules>()}; // so that no time goes on packing while the file is read
        work.open(Session(nothing));
        load(work, file, options, giveUp);
    }
    work.engine.post({{}, offerRecovery, giveUp}); // as a job, it also learns whether there is a device to work on
}

void newScene(Workspace& work) {
    confirmDiscarding(work, [&work] { work.open(Session()); });
}

void openPreset(Workspace& work, const Preset& preset) {
    confirmDiscarding(work, [&work, &preset] { work.open(Session({preset.scene()}, std::string(preset.title))); });
}

void openFile(Workspace& work, const fs::path& file) {
    load(work, file, {}, [&work](const auto& failure) { work.showFailure("The file was not opened", failure); });
}

void chooseAndOpen(Workspace& work) {
    platform::FileQuestion question{"Open a scene, a cache or a mesh", false, homeOfScene(work),
                                    infoOf(FileKind::Mesh).extensions};
    question.extensions.insert(question.extensions.begin(), {".json", ".png"});
    work.fileRequest = {question, [&work](const fs::path& file) {
                            hasExtension(file, infoOf(FileKind::Mesh).extensions) ? fillMesh(work, file)
                                                                                  : openFile(work, file);
                        }};
}

void save(Workspace& work, const Task& then) {
    work.session.file().empty() ? saveAs(work, then) : saveOver(work, work.session.savedText(), then);
}

void saveAs(Workspace& work, const Task& then) {
    chooseTarget(work, "Save the scene", "", {".json"},
                 [&work, then](const fs::path& file) { writeScene(work, file, then); });
}

void quit(Workspace& work) {
    if (!work.prompts.empty())
        return;
    const Task leave = [&work] { confirmDiscarding(work, [&work] { work.close(); }); };
    if (!work.engine.hasJobs())
        return leave();
    work.prompts.push_back({"Quit before the work is done?",
                            "A file is still being made. Quitting cancels it.",
                            {{"Quit", leave}, {"Keep working"}}});
}

void dropFile(Workspace& work, const fs::path& dropped, std::optional<std::size_t> layer) {
    const fs::path file = platform::wholePath(dropped);
    const auto is = [&](FileKind kind) { return hasExtension(file, infoOf(kind).extensions); };
    if (extensionOf(file) == ".png")
        dropPng(work, file);
    else if (extensionOf(file) == ".json")
        openFile(work, file);
    else if (is(FileKind::Mesh))
        layer ? usePiece(work, *layer, {.path = file}) : fillMesh(work, file);
    else if (is(FileKind::Picture))
        usePicture(work, file);
    else if (is(FileKind::Outline))
        useOutline(work, file);
    else if (is(FileKind::Font))
        useFont(work, file);
    else if (is(FileKind::Environment))
        useEnvironment(work, file);
    else if (is(FileKind::SphereList))
        usePinList(work, file);
    else
        work.notify(fmt::format("{} is not a scene, cache, mesh, picture, SVG, font, HDR or sphere list.",
                                file.filename().string()),
                    true);
}

fs::path homeOfScene(const Workspace& work) {
    if (!work.session.file().empty())
        return work.session.file().parent_path();
    if (!work.lastFolder.empty())
        return work.lastFolder;
    std::error_code gone;
    const fs::path current = fs::current_path(gone);
    return gone || current == current.root_path() ? platform::homeFolder() : current;
}

void chooseFile(Workspace& work, FileKind kind, PathTask chosen) {
    const auto [noun, extensions] = infoOf(kind);
    work.fileRequest = {{"Choose " + noun, false, homeOfScene(work), extensions}, std::move(chosen)};
}

void chooseTarget(Workspace& work, std::string title, std::string_view suffix, std::vector<std::string> extensions,
                  const PathTask& chosen) {
    const auto complete = [&work, extensions, chosen](const fs::path& file) {
        work.lastFolder = file.parent_path();
        if (hasExtension(file, extensions))
            return chosen(file);
        // The dialog has not asked about replacing a file of the new name.
        const auto use = [&work, chosen](const fs::path& whole) {
            confirmReplacing(work, whole, [chosen, whole] { chosen(whole); });
        };
        if (!namesFormat(extensionOf(file)))
            return use(file.string() + extensions.front());
        const fs::path offer = freeName(fs::path(file).replace_extension(extensions.front()));
        work.prompts.push_back({fmt::format("This cannot be saved as {}", file.extension().string()),
                                fmt::format("The name must end in one of {}.", fmt::join(extensions, ", ")),
                                {{"Save " + offer.filename().string(), [use, offer] { use(offer); }}, {"Cancel"}}});
    };
    const fs::path suggestion =
        freeName(homeOfScene(work) / fmt::format("{}{}{}", work.session.name(), suffix, extensions.front()));
    work.fileRequest = {{std::move(title), true, suggestion, std::move(extensions)}, complete};
}

void confirmReplacing(Workspace& work, const fs::path& file, const Task& write) {
    std::error_code unknown;
    if (!exists(file, unknown))
        return write();
    try {
        Destination(file, filesOf(work.session.draft)).checkIsNoSource(); // or we would ask, and then refuse
    } catch (const Error&) {
        return work.showFailure("That file is in use", std::current_exception());
    }
    work.prompts.push_back({fmt::format("Replace {}?", file.filename().string()),
                            fmt::format("There is already a file of that name in {}.", file.parent_path().string()),
                            {{"Replace", write}, {"Cancel"}}});
}

} // namespace orbfill::editor
