#include "app/editor/commands/workspace.hpp"

#include "packing/darts/packer.hpp"
#include "packing/scene/keyframes.hpp"
#include "packing/scene/scene_checks.hpp"
#include "packing/scene/scene_json.hpp"

namespace orbfill::editor {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view settingsName = "settings.json";
constexpr std::string_view recoveryName = "recovery";

} // namespace

Workspace::Workspace(std::filesystem::path settingsFolder, Task wake, const std::string& device)
    : settings(readSettings(settingsFolder / settingsName)), mailbox(std::move(wake)),
      engine(mailbox, device.empty() ? settings.device : device), folder_(std::move(settingsFolder)),
      savedSettings_(settings), autosave_(std::make_shared<Autosave>(folder_ / recoveryName)) {
    report = engine.report();
}

Workspace::~Workspace() {
    // If an error has brought us here, the next start offers this.
    autosaveDue_ = Clock::time_point();
    autosave();
    saveSettings();
}

bool Workspace::receive() {
    const std::shared_ptr<const Report> before = std::exchange(report, engine.report());
    if (report->packings != before->packings) {
        view.sphere.reset();
        view.options.shown = allSpheres;
        view.moment.reset();
    }
    if (report->deviceNews != before->deviceNews && !report->deviceNews.empty())
        notify(report->deviceNews, true);
    return mailbox.deliver() || report != before;
}

void Workspace::update(bool gestureLasts) {
    if (notice && notice->key && session.draft != session.posed())
        notice.reset(); // the refused value is being put right
    if (session.draft.rules.place != session.scene()->rules.place)
        followPlace(session.scene()->rules.place == Place::Flat);
    const bool dragsRule = gestureLasts && session.frame() > 1 && session.draft.rules != session.posed().rules;
    const std::shared_ptr<const Scene> before = session.scene();
    if (const auto refusal = session.settle(gestureLasts, [this](auto& from, auto& to) { check(from, to); }))
        refuse(*refusal);
    if (session.scene() != before && session.scene()->animation.keys != before->animation.keys)
        playback.stop(); // or one drag would key every frame
    if (!gestureLasts || playback.isOn())
        preview_.reset();
    else if (dragsRule && !motionOf(*session.scene()).keys.empty())
        preview_ = std::make_shared<const Scene>(Scene{session.draft.rules, session.draft.look});
    followAnimation(gestureLasts);
    if (viewerIsDue_ && !gestureLasts && dialog == Dialog::None) {
        viewerIsDue_ = false;
        dialog = Dialog::Viewer;
    }
    // Circles have a view of their own.
    if (const bool isFlat = session.scene()->rules.place == Place::Flat; isFlat != std::exchange(showsCircles_, isFlat))
        view.options.mode = isFlat                                    ? ViewportMode::Flat
                            : view.options.mode == ViewportMode::Flat ? ViewportMode::Shaded
                                                                      : view.options.mode;
    watchFiles();
    engine.request(currentRequest());
    if (notice && Clock::now() >= notice->until)
        notice.reset();
    autosave();
    if (!gestureLasts && settings.recentFiles != savedSettings_.recentFiles)
        saveSettings();
}

bool Workspace::showsFrame() const {
    return report->frameScene && report->frameNumber == session.frame();
}

void Workspace::followAnimation(bool gestureLasts) {
    if (!session.scene()->isAnimated || !report->problem.empty() || dialog != Dialog::None || !view.visible)
        playback.stop();
    if (playback.isOn() && showsFrame()) {
        session.goToFrame(playback.frameAfter(session.frame(), session.scene()->animation, Clock::now()));
        session.settle(gestureLasts, {});
    }
    if (session.frame() > 1) { // only the first was packed
        view.moment.reset();
        view.options.shown = allSpheres;
    }
    if (report->frameNumber != session.frame())
        view.sphere.reset();
}

void Workspace::goToFrame(std::uint32_t frame) {
    playback.stop();
    session.goToFrame(frame);
}

void Workspace::togglePlayback() {
    paused = false;
    playback.toggle();
}

void Workspace::showWhenIdle(std::shared_ptr<const FinishedRender> render) {
    lastRender = std::move(render);
    viewerIsDue_ = true;
}

/// Turns the camera to face circles, and away again from what is solid.
void Workspace::followPlace(bool wasFlat) {
    Camera& camera = session.draft.look.camera;
    if (session.draft.rules.place == Place::Flat)
        camera = {.yaw = 0, .pitch = 0, .projection = Projection::Orthographic};
    else if (wasFlat)
        camera = {};
}

void Workspace::check(const Scene& before, const Scene& after) const {
    validate(after);
    if (report->device && effectOfChange(before, after) == Effect::Reallocate)
        Packer::checkFits(after.rules, *report->device);
}

Request Workspace::currentRequest() const {
    Request request{session.scene(), session.cache(), std::nullopt, view.moment, view.thumbnails,
                    paused,          restarts_,       steps_,       fileChanges_};
    request.scene = preview_ ? preview_ : request.scene;
    request.frame = preview_ ? 1 : session.frame();
    request.playing = playback.isOn();
    if (!view.visible)
        return request;
    ViewportOptions& options = request.view.emplace(view.options);
    options.renderScale = settings.renderScale;
    if (view.sphere)
        options.highlighted = view.sphere->index;
    const auto* selected = std::get_if<NodePath>(&session.selection);
    if (options.containerDisplay == ContainerDisplay::Hidden && selected && containerSlot().holds(selected->slot))
        options.containerDisplay = ContainerDisplay::Ghost;
    return request;
}

std::optional<Clock::time_point> Workspace::nextDeadline() const {
    std::optional<Clock::time_point> time = autosaveDue_;
    const auto noLaterThan = [&](Clock::time_point other) { time = std::min(time.value_or(other), other); };
    if (notice)
        noLaterThan(notice->until);
    if (const auto due = playback.due(); due && showsFrame())
        noLaterThan(*due);
    if (dialog == Dialog::Viewer && lastRender->pictures.size() > 1)
        noLaterThan(Clock::now() +
                    std::chrono::duration_cast<Clock::duration>(Seconds(0.5 / lastRender->picturesPerSecond)));
    return time;
}

void Workspace::watchFiles() {
    if (const std::pair now(session.scene(), session.file()); std::exchange(watched_, now) == now)
        return;
    std::vector<std::filesystem::path> files = filesOf(*session.scene());
    if (!session.file().empty())
        files.push_back(session.file());
    watcher_.watch(files);
}

void Workspace::fileChanged(const std::filesystem::path& file) {
    if (file != session.file()) {
        const auto ofRules = filesOf({.rules = session.scene()->rules});
        ++(std::count(ofRules.begin(), ofRules.end(), file) > 0 ? fileChanges_.ofRules : fileChanges_.ofLook);
        return;
    }
    // In turn with our own saves, which so are known by the time that their text comes back.
    disk.post([this, file] {
        try {
            mailbox.post([this, file, text = readFile(file, maxSceneBytes)] {
                if (file != session.file())
                    return;
                session.fileIsGone = false;
                if (text != session.savedText())
                    reload(text, Session::Unsaved::Keep);
            });
        } catch (const Error& error) {
            mailbox.post([this, file, text = std::string(error.what())] {
                session.fileIsGone |= file == session.file();
                notify(text, true);
            });
        }
    });
}

void Workspace::reload(const std::string& text, Session::Unsaved unsaved) {
    const std::string name = session.file().filename().string();
    try {
        if (session.reload(text, unsaved, [this](auto& before, auto& after) { check(before, after); }))
            notify(fmt::format("Reloaded {}, which has changed on disk.", name));
        else
            notify(fmt::format("{} has changed on disk. Your changes are kept, and Save will ask.", name), true);
    } catch (const Error& error) {
        notify(fmt::format("Not reloaded: {}", error.what()), true);
    }
}

void Workspace::autosave() {
    if (closed_ || !session.modified()) {
        autosaveDue_.reset();
        if (std::exchange(autosaved_, nullptr))
            disk.post([autosave = autosave_] { autosave->discard(); });
        return;
    }
    if (autosaved_ == session.scene())
        return;
    autosaveDue_ = autosaveDue_.value_or(Clock::now() + 2s);
    if (Clock::now() < *autosaveDue_)
        return;
    autosaveDue_.reset();
    autosaved_ = session.scene();
    disk.post([this, autosave = autosave_,
               document = Document{.scene = *autosaved_, .file = session.file(), .text = session.savedText()}] {
        try {
            autosave->write(document);
        } catch (const std::exception& error) {
            mailbox.post([this, text = fmt::format("Autosave failed: {}", error.what())] { notify(text, true); });
        }
    });
}

void Workspace::saveSettings() {
    if (std::exchange(savedSettings_, settings) == settings)
        return;
    disk.post([file = folder_ / settingsName, saved = settings] {
        try {
            writeSettings(file, saved);
        } catch (const std::exception& error) {
            fmt::print(stderr, "orbfill: the settings were not saved: {}\n", error.what());
        }
    });
}

void Workspace::open(Session next) {
    session = std::move(next);
    view.sphere.reset();
    view.thumbnails.clear();
    paused = false;
    playback.stop();
    ++openings_;
    ++restarts_;
}

void Workspace::offerRecovery() {
    const std::shared_ptr<Autosave> found = Autosave::findAbandoned(folder_ / recoveryName);
    if (!found)
        return;
    const std::filesystem::path origin = found->origin();
    const auto recover = [this, found] {
        try {
            open(Session(found->document(), "Recovered"));
            session.markUnsaved();
            autosave_ = found;
            autosaved_ = session.scene();
        } catch (const Error&) {
            showFailure("The scene could not be recovered", std::current_exception());
        }
    };
    prompts.push_back(
        {"Recover unsaved work?",
         fmt::format("Orbfill stopped before {} was saved.", origin.empty() ? "your scene" : origin.string()),
         {{"Recover", recover}, {"Discard", [found] { found->discard(); }}, {"Later"}}});
}

void Workspace::close() {
    closed_ = true;
}

void Workspace::chooseDevice() {
    engine.listDevices([this](const std::vector<gpu::Candidate>& candidates) {
        Prompt prompt{"Which device should Orbfill use?", gpu::describeDevices(candidates), {}};
        const auto offer = [&](std::string label, std::string name) {
            prompt.answers.push_back({std::move(label), [this, name = std::move(name)] {
                                          engine.useDevice(settings.device = name);
                                          saveSettings();
                                      }});
        };
        offer("The strongest", {});
        for (std::size_t number = 0; const auto& [device, refusal] : candidates)
            if (++number; refusal.empty())
                offer(device.software ? "Software" : fmt::format("GPU {}", number),
                      device.software ? "software" : device.name);
        prompt.answers.push_back({"Cancel"});
        prompts.push_back(std::move(prompt));
    });
}

void Workspace::restart() {
    session.dropCache();
    ++restarts_;
}

void Workspace::step() {
    paused = true;
    ++steps_;
}

View Workspace::currentView() const {
    const glm::vec2 size = view.options.size;
    return {session.draft.look.camera, session.draft.rules.size, size.x / size.y, session.draft.rules.wrap};
}

std::string Workspace::worded(const Message& message) const {
    std::optional<Scene> bound;
    return message.text([&](const KeyPath& key) {
        const std::optional<FoundParameter> row = nearestParameter(bound ? *bound : bound.emplace(session.draft), key);
        const std::string label = row ? std::string(row->info.label) : key.text();
        const std::size_t layer = layerOf(key);
        return layer > 0 && layer < bound->rules.layerCount()
                   ? fmt::format("{} in {}", label, labelOfLayer(bound->rules, layer))
                   : label;
    });
}

std::optional<KeyPath> Workspace::faultyKey() const {
    return notice && notice->key ? notice->key : report->problem.subject();
}

void Workspace::notify(std::string text, bool warning) {
    notice = {std::move(text), warning, Clock::now() + (warning ? 8s : 6s)};
}

void Workspace::refuse(const Message& why) {
    notice = {worded(why), true, Clock::now() + 8s, why.subject()};
}

void Workspace::post(Job job, std::string failureTitle) {
    update(true); // the job must see the edits made so far, and no preview
    preview_.reset();
    engine.request(currentRequest());
    job.failed = [this, title = std::move(failureTitle)](const auto& failure) { showFailure(title, failure); };
    engine.post(std::move(job));
}

void Workspace::run(std::string label, std::string failureTitle, decltype(Job::work) work) {
    post({std::move(label), std::move(work)}, std::move(failureTitle));
}

void Workspace::runBeside(std::string label, std::string failureTitle, decltype(Job::work) work) {
    post({.label = std::move(label), .work = std::move(work), .leavesWorkerFree = true}, std::move(failureTitle));
}

void Workspace::showFailure(const std::string& title, const std::exception_ptr& failure) {
    try {
        std::rethrow_exception(failure);
    } catch (const Cancelled&) {
        notify("Cancelled.");
    } catch (const Error& error) {
        prompts.push_back({title, worded(error.message())});
    } catch (const std::exception& error) {
        prompts.push_back({title, error.what()});
    }
}

} // namespace orbfill::editor
