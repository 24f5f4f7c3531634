#include "app/editor/commands/documents.hpp"

#include "app/editor/commands/edits.hpp"
#include "app/editor/engine/workshop.hpp"
#include "packing/io/atomic_file.hpp"
#include "packing/io/cache.hpp"
#include "packing/io/file_kinds.hpp"
#include "packing/scene/scene_json.hpp"

#include <algorithm>

namespace orbfill::editor {
namespace {

namespace fs = std::filesystem;
using Failure = std::function<void(const std::exception_ptr&)>;

platform::FileQuestion questionFor(FileKind kind) {
    switch (kind) {
    case FileKind::Mesh:
        return {"Choose a mesh", false, {}, {meshExtensions.begin(), meshExtensions.end()}};
    case FileKind::Picture:
        return {"Choose a picture", false, {}, {".png", ".jpg", ".jpeg"}};
    case FileKind::Environment:
        return {"Choose an environment", false, {}, {".hdr"}};
    default:
        std::vector<std::string> extensions(pinListExtensions.begin(), pinListExtensions.end());
        extensions.emplace_back(".png");
        return {"Choose a sphere list or a cache", false, {}, extensions};
    }
}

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
    const auto read = [&work, file, options, failed](Workshop&, const Progress& progress) -> Task {
        try {
            Document document = openDocument(file, options, progress);
            const bool isCache = document.packing.has_value();
            if (!isCache)
                Packer::checkFits(document.scene.rules);
            const std::vector<std::string> warnings = document.warnings;
            const Session next(std::move(document), file.stem().string(), isCache ? fs::path() : absolute(file));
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

void writeScene(Workspace& work, const fs::path& file, const Task& then) {
    work.disk.post([&work, file, then, scene = work.session.scene(), opening = work.openings()] {
        try {
            writeSceneFile(file, *scene);
        } catch (const std::exception&) {
            return work.mailbox.post(
                [&work, failure = std::current_exception()] { work.showFailure("The scene was not saved", failure); });
        }
        work.mailbox.post([=, &work] {
            if (work.openings() == opening)
                work.session.markSaved(*scene, file);
            work.settings.noteRecent(file);
            work.notify(fmt::format("Saved {}", file.string()));
            if (work.session.cache())
                work.notify(fmt::format("Saved {}. A scene holds rules and look, not the cache's spheres, so it packs "
                                        "anew when opened. Save cache keeps the spheres.",
                                        file.string()),
                            true);
            if (then)
                then();
        });
    });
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
    const auto offerRecovery = [&work](Workshop&, const Progress&) -> Task {
        return [&work] { work.offerRecovery(); };
    };
    if (file.empty()) {
        work.open(Session({presets().front().scene(options.overrides)}, std::string(presets().front().title)));
    } else {
        Document nothing;
        nothing.packing.emplace(); // so that no time goes on packing while the file is read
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
    platform::FileQuestion question = questionFor(FileKind::Mesh);
    question.title = "Open a scene, a cache or a mesh";
    question.suggestion = homeOfScene(work);
    question.extensions.insert(question.extensions.begin(), {".json", ".png"});
    work.fileRequest = {question, [&work](const fs::path& file) {
                            hasExtension(file, questionFor(FileKind::Mesh).extensions) ? fillMesh(work, file)
                                                                                       : openFile(work, file);
                        }};
}

void save(Workspace& work, const Task& then) {
    work.session.file().empty() ? saveAs(work, then) : writeScene(work, work.session.file(), then);
}

void saveAs(Workspace& work, const Task& then) {
    chooseTarget(work, "Save the scene", {".json"},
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

void dropFile(Workspace& work, const fs::path& dropped) {
    const fs::path file = absolute(dropped);
    const auto is = [&](FileKind kind) { return hasExtension(file, questionFor(kind).extensions); };
    if (extensionOf(file) == ".png")
        dropPng(work, file);
    else if (extensionOf(file) == ".json")
        openFile(work, file);
    else if (is(FileKind::Mesh))
        fillMesh(work, file);
    else if (is(FileKind::Picture))
        usePicture(work, file);
    else if (is(FileKind::Environment))
        useEnvironment(work, file);
    else if (is(FileKind::SphereList))
        usePinList(work, file);
    else
        work.notify(
            fmt::format("{} is not a scene, cache, mesh, picture, HDR or sphere list.", file.filename().string()),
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
    work.fileRequest = {questionFor(kind), std::move(chosen)};
    work.fileRequest->question.suggestion = homeOfScene(work);
}

void chooseTarget(Workspace& work, std::string title, std::vector<std::string> extensions, const PathTask& chosen) {
    const auto complete = [&work, extensions, chosen](const fs::path& file) {
        work.lastFolder = file.parent_path();
        if (hasExtension(file, extensions))
            return chosen(file);
        const fs::path whole = file.string() + extensions.front(); // a name that the dialog has not asked about
        confirmReplacing(work, whole, [chosen, whole] { chosen(whole); });
    };
    const fs::path suggestion = homeOfScene(work) / (work.session.name() + extensions.front());
    work.fileRequest = {{std::move(title), true, suggestion, std::move(extensions)}, complete};
}

void confirmReplacing(Workspace& work, const fs::path& file, const Task& write) {
    std::error_code unknown;
    if (!exists(file, unknown))
        return write();
    work.prompts.push_back({fmt::format("Replace {}?", file.filename().string()),
                            fmt::format("There is already a file of that name in {}.", file.parent_path().string()),
                            {{"Replace", write}, {"Cancel"}}});
}

} // namespace orbfill::editor
