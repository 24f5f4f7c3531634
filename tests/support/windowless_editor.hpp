#pragma once

#include "app/editor/commands/workspace.hpp"
#include "tests/support/paths.hpp"

#include <semaphore>

namespace orbfill::test {

/// The editor with its engine but no window, in a scratch folder.
class WindowlessEditor {
    std::counting_semaphore<> woken_{0};

public:
    WindowlessEditor(const Scene& scene, glm::ivec2 viewportSize) {
        work.open(editor::Session({.scene = scene, .file = folder / "scene.json"}));
        work.view.visible = true;
        work.view.options.size = viewportSize;
    }

    /// Runs as the window's loop would, until the condition holds.
    void await(const std::function<bool()>& condition) {
        for (work.update(); !condition(); work.update()) {
            const std::optional<Clock::time_point> deadline = work.playback.isOn() ? work.nextDeadline() : std::nullopt;
            if (!woken_.try_acquire_until(deadline.value_or(Clock::now() + std::chrono::minutes(3))) && !deadline)
                throw Error("the engine fell silent; its problem was \"{}\"", work.report->problem);
            work.receive();
        }
    }

    bool showsScene() const { return work.report->frameScene == work.session.scene(); }

    void awaitPacking() {
        await([this] { return showsScene() && work.report->status.stop != Stop::NotYet; });
    }

    /// Until all jobs posted so far, and what follows from them on this thread, are done.
    void awaitJobs() {
        bool done = false;
        work.run({}, {}, [&](editor::GpuWorker&, const Progress&) -> editor::Task { return [&] { done = true; }; });
        await([&] { return done; });
    }

    /// Gives the first prompt the answer with this label.
    void answer(std::string_view label) {
        const editor::Prompt prompt = work.prompts.at(0);
        work.prompts.pop_front();
        for (const auto& each : prompt.answers)
            if (each.label == label)
                return each.run ? each.run() : void();
        throw Error("\"{}\" has no answer {}", prompt.title, label);
    }

    void chooseFile(const std::filesystem::path& file) { std::exchange(work.fileRequest, {}).value().chosen(file); }

    ScratchFolder folder;
    editor::Workspace work{folder.path(), [this] { woken_.release(); }};
};

} // namespace orbfill::test
