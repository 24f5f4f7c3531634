#include "app/editor/editor.hpp"

#include "app/editor/commands/actions.hpp"
#include "app/editor/commands/documents.hpp"
#include "app/editor/dialogs/dialogs.hpp"
#include "app/editor/panels/layout.hpp"
#include "app/editor/window/state_file.hpp"

#include <imgui_internal.h>

namespace orbfill {
namespace editor {
namespace {

using namespace std::chrono_literals;

/// One window's life: it sleeps until something happens, and draws until that has settled.
class WindowLoop {
public:
    explicit WindowLoop(Workspace& work)
        : work_(work), window_({work.settings.windowWidth, work.settings.windowHeight}, work.settings.interfaceScale) {
        if (stateFile_.wanted())
            ui_.landmarks.emplace();
    }

    /// Until the editor is closed or the window's context is lost.
    void run() {
        // ImGui needs a few frames to size a popup.
        constexpr int settlingFrames = 3;
        int framesDue = settlingFrames;
        while (!work_.closed() && !window_.contextLost()) {
            WindowSystem::waitUntil(framesDue > 0 || window_.hasEvents() ? Clock::now() : nextWaking());
            if (window_.hasEvents())
                lastInput_ = Clock::now();
            const bool news = work_.receive() || window_.hasEvents();
            framesDue = frame() || news ? settlingFrames : std::max(framesDue - 1, 0);
        }
        const glm::vec2 size = window_.sizeInPoints();
        work_.settings.windowWidth = size.x;
        work_.settings.windowHeight = size.y;
    }

private:
    static constexpr Clock::duration tooltipDelay = 500ms;

    std::optional<Clock::time_point> nextWaking() const {
        std::optional<Clock::time_point> time = work_.nextDeadline();
        const auto noLaterThan = [&](Clock::time_point other) { time = std::min(time.value_or(other), other); };
        if (!ui_.resting)
            noLaterThan(lastInput_ + tooltipDelay);
        if (work_.report->busySince)
            noLaterThan(Clock::now() + 400ms);
        return time;
    }

    void runShortcuts(bool dialogShown) {
        if (const Action* action = std::exchange(afterTyping_, nullptr)) {
            work_.update();
            perform(work_, *action);
        }
        if (ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup)) {
            if (!dialogShown && ui_.takeChord("Escape"))
                ImGui::ClosePopupToLevel(0, true);
        } else if (!dialogShown && !ImGui::GetIO().WantTextInput && !ImGui::IsAnyItemActive()) {
            for (const std::string& chord : ui_.input.chords)
                if (const Action* action = actionOfChord(chord))
                    perform(work_, *action);
        } else if (!dialogShown && ImGui::GetIO().WantTextInput && ui_.takeChord("Ctrl+S")) {
            ImGui::ClearActiveID(); // the field hands over its text in the next frame
            afterTyping_ = actionOfChord("Ctrl+S");
        }
    }

    /// Returns whether it differed from the last.
    bool frame() {
        ui_.input = window_.beginFrame(work_.settings.interfaceScale);
        ui_.resting = Clock::now() >= lastInput_ + tooltipDelay;
        if (ui_.landmarks)
            ui_.landmarks->clear();
        if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && ImGui::IsAnyItemActive())
            work_.update(); // typing is a step of its own, though another control takes over at once
        ui_.layerUnderPointer.reset();
        layout_.draw(ui_);
        runShortcuts(dialogs_.draw(ui_));
        for (const Task& task : std::exchange(ui_.later, {}))
            task();
        for (const std::filesystem::path& file : ui_.input.dropped)
            dropFile(work_, file, ui_.layerUnderPointer);
        if (ui_.input.closeAsked)
            quit(work_);

        work_.view.visible = !window_.minimised();
        work_.update(ImGui::IsAnyItemActive());
        window_.setTitle(fmt::format("{}{} - Orbfill", work_.session.name(), work_.session.modified() ? "*" : ""));
        const bool shown = window_.endFrame();
        stateFile_.write(ui_, shown);
        return shown;
    }

    Workspace& work_;
    Window window_;
    Ui ui_{work_, window_};
    Layout layout_;
    Dialogs dialogs_;
    StateFile stateFile_;
    Clock::time_point lastInput_;
    const Action* afterTyping_ = nullptr;
};

} // namespace
} // namespace editor

void runEditor(const std::filesystem::path& file, const OpenOptions& options, const std::string& device) {
    if (!device.empty())
        gpu::chooseDevice(gpu::listDevices(), device); // a wrong name is told at once
    const editor::WindowSystem system;
    editor::Workspace work(platform::settingsFolder(), editor::WindowSystem::wake, device);
    editor::openAtStart(work, file, options);
    work.update(); // the engine packs while the window is being made
    while (!work.closed())
        editor::WindowLoop(work).run();
}

} // namespace orbfill
