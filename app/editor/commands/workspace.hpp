#pragma once

#include "app/editor/engine/disk_queue.hpp"
#include "app/editor/engine/engine.hpp"
#include "app/editor/engine/file_watcher.hpp"
#include "app/editor/engine/finished_render.hpp"
#include "app/editor/model/playback.hpp"
#include "app/editor/model/recovery.hpp"
#include "app/editor/model/session.hpp"
#include "app/editor/model/settings.hpp"
#include "renderer/picking.hpp"

namespace orbfill::editor {

enum class Tool { Move, Rotate, Scale, Pin, Focus };
enum class Dialog { None, Gallery, Commands, Shortcuts, Export, Render, Viewer };

/// A question that holds up the rest of the interface. Enter gives the first answer and Escape the last.
struct Prompt {
    struct Answer {
        std::string label;
        Task run{};
    };

    std::string title;
    std::string text;
    std::vector<Answer> answers{{"OK"}};
};

using PathTask = std::function<void(const std::filesystem::path&)>;

struct FileRequest {
    platform::FileQuestion question;
    PathTask chosen;
};

/// A message that shows for a few seconds.
struct Notice {
    std::string text;
    bool warning = false;
    Clock::time_point until;
    std::optional<KeyPath> key{}; ///< of the value that it is about
};

/// How the scene is being looked at. None of it is saved with the scene.
struct ViewState {
    Tool tool = Tool::Move;
    ViewportOptions options;
    std::optional<std::size_t> moment; ///< of the settling, if the timeline has gone back to one
    bool visible = false;
    bool panesHidden = false;
    bool renaming = false; ///< the selection's name is being typed in the outliner
    std::optional<Pick> sphere;
    std::optional<CutOff> acceptedCutOff;   ///< the user has closed its card
    std::map<std::string, Node> thumbnails; ///< the fields that the inspector shows
};

/// The whole editor but its window: panels show it, and actions change it.
class Workspace {
public:
    /// `wake` may be called from any thread, to ask for receive() and update().
    Workspace(std::filesystem::path settingsFolder, Task wake, const std::string& device = {});
    ~Workspace();

    /// Takes in what the other threads have sent. Returns whether there was anything.
    bool receive();

    /// Accepts the draft, tells the engine, and autosaves. Call it after every batch of edits.
    void update(bool gestureLasts = false);

    /// When update() next has something to do of its own accord, or something shown runs out.
    std::optional<Clock::time_point> nextDeadline() const;

    void open(Session next);
    std::uint64_t openings() const { return openings_; }
    /// Takes on what the scene's file now holds, or says why not.
    void reload(const std::string& text, Session::Unsaved unsaved);
    void offerRecovery();
    /// Ends the editor in good order: unsaved changes are given up.
    void close();
    bool closed() const { return closed_; }

    /// Asks which to use, and keeps the answer in the settings.
    void chooseDevice();

    void restart();
    void step();
    /// Stops the playback.
    void goToFrame(std::uint32_t frame);
    void togglePlayback();
    View currentView() const;

    /// With the inspector's labels in place of scene keys.
    std::string worded(const Message& message) const;
    /// The value that was just refused, or that keeps the scene from being packed.
    std::optional<KeyPath> faultyKey() const;

    void notify(std::string text, bool warning = false);
    /// Says why a value was not taken, and marks its row.
    void refuse(const Message& why);
    /// Posts a job whose failure is shown under `failureTitle`.
    void run(std::string label, std::string failureTitle, decltype(Job::work) work);
    /// The same for one that works on a snapshot, so that the viewport can go on beside it.
    void runBeside(std::string label, std::string failureTitle, decltype(Job::work) work);
    /// Opens the viewer once the user is in no gesture and no other dialog.
    void showWhenIdle(std::shared_ptr<const FinishedRender> render);
    void showFailure(const std::string& title, const std::exception_ptr& failure);

    Settings settings;
    Session session;
    ViewState view;
    bool paused = false;
    Playback playback;
    std::shared_ptr<const FinishedRender> lastRender;
    std::filesystem::path lastFolder; ///< where the user last chose to write
    std::shared_ptr<const Report> report;

    Dialog dialog = Dialog::None;
    std::deque<Prompt> prompts;
    std::optional<FileRequest> fileRequest;
    std::optional<Notice> notice;

    Mailbox mailbox;
    DiskQueue disk;
    Engine engine;

private:
    void check(const Scene& before, const Scene& after) const;
    void followPlace(bool wasFlat);
    bool showsFrame() const;
    void followAnimation(bool gestureLasts);
    void post(Job job, std::string failureTitle);
    Request currentRequest() const;
    void watchFiles();
    void fileChanged(const std::filesystem::path& file);
    void autosave();
    void saveSettings();

    std::filesystem::path folder_;
    Settings savedSettings_;
    std::shared_ptr<Autosave> autosave_;
    std::shared_ptr<const Scene> autosaved_;
    std::optional<Clock::time_point> autosaveDue_;
    std::uint64_t openings_ = 0;
    std::uint64_t restarts_ = 0;
    std::uint64_t steps_ = 0;
    FileChanges fileChanges_;
    /// While a rule is dragged at a late frame, that frame is packed afresh: to flow there would lag behind the hand.
    std::shared_ptr<const Scene> preview_;
    bool viewerIsDue_ = false;
    bool showsCircles_ = false;
    bool closed_ = false;
    std::pair<std::shared_ptr<const Scene>, std::filesystem::path> watched_; ///< a scene and its own file
    FileWatcher watcher_{[this](const auto& file) { mailbox.post([this, file] { fileChanged(file); }); }};
};

} // namespace orbfill::editor
