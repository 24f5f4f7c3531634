#include "tests/support/editor_run.hpp"

#include "packing/base/clock.hpp"
#include "packing/base/error.hpp"
#include "packing/scene/scene_json.hpp"

#include <glm/common.hpp>

#include <csignal>
#include <fstream>
#include <thread>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace orbfill::test {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// The limit is only there so that a failure ends; a busy machine may take long.
bool pollUntil(const std::function<bool()>& done) {
    const auto limit = Clock::now() + 180s;
    for (; Clock::now() < limit; std::this_thread::sleep_for(5ms))
        if (done())
            return true;
    return false;
}

fs::path freshStateFile(const fs::path& folder) {
    remove(folder / "state");
    return folder / "state";
}

std::vector<std::string> editorCommand(const std::string& display, const fs::path& folder,
                                       const std::vector<std::string>& arguments,
                                       const std::vector<std::string>& environment) {
    std::vector<std::string> command{"--chdir=" + folder.string(), "--unset=WAYLAND_DISPLAY", "DISPLAY=" + display,
                                     "XDG_CONFIG_HOME=" + folder.string(),
                                     "ORBFILL_EDITOR_STATE=" + (folder / "state").string()};
    command.insert(command.end(), environment.begin(), environment.end());
    command.push_back(absolute(programPath()).string());
    command.insert(command.end(), arguments.begin(), arguments.end());
    return command;
}

} // namespace

Child::Child(std::vector<std::string> command, const fs::path& output) {
    command.insert(command.begin(), "env");
    std::vector<char*> words;
    words.reserve(command.size() + 1);
    for (std::string& word : command)
        words.push_back(word.data());
    words.push_back(nullptr);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    if (!output.empty()) {
        posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT, 0600);
        posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    }
    const int failure = posix_spawnp(&process_, "env", &files, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    if (failure != 0)
        throw std::system_error(failure, std::generic_category());
}

Child::~Child() {
    end(SIGKILL);
}

std::optional<int> Child::reap(int options) {
    int how = 0;
    if (!status_ && waitpid(process_, &how, options) == process_)
        status_ = WIFEXITED(how) ? WEXITSTATUS(how) : -1;
    return status_;
}

std::optional<int> Child::status() {
    return reap(WNOHANG);
}

int Child::wait() {
    if (!pollUntil([this] { return status().has_value(); }))
        throw Error("a program did not end");
    return *status_;
}

void Child::end(int signal) {
    if (!status())
        kill(process_, signal);
    reap(0);
}

double Child::cpuSeconds() const {
    clockid_t clock{};
    timespec time{};
    clock_getcpuclockid(process_, &clock);
    clock_gettime(clock, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

VirtualDisplay::VirtualDisplay()
    : server_({"Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"},
              folder_ / "number") {
    std::string number;
    pollUntil([&] {
        std::ifstream file(folder_ / "number");
        return std::getline(file, number).good() || server_.status();
    });
    if (number.empty())
        throw Error("Xvfb could not be started");
    name_ = ":" + number;
}

VirtualDisplay::~VirtualDisplay() {
    server_.end(SIGTERM); // so that it removes its lock file
}

EditorRun::EditorRun(const VirtualDisplay& display, const fs::path& folder, const std::vector<std::string>& arguments,
                     const std::vector<std::string>& environment)
    : display_(display.name()), stateFile_(freshStateFile(folder)),
      editor_(editorCommand(display_, folder, arguments, environment)) {}

EditorRun::State EditorRun::state() const {
    std::ifstream file(stateFile_);
    return file ? State::parse(file) : State();
}

EditorRun::State EditorRun::await(std::string_view what, const std::function<bool(const State&)>& condition) {
    State seen;
    bool met = false;
    pollUntil([&] {
        seen = state();
        met = !seen.is_null() && condition(seen);
        return met || editor_.status();
    });
    if (met)
        return seen;
    seen["controls"] = seen["scene"] = nullptr;
    throw Error("the editor {} before {}; it showed {}", editor_.status() ? "ended" : "ran out of time", what,
                seen.dump());
}

EditorRun::State EditorRun::await(const std::string& key, const State& value) {
    return await(fmt::format("{} was {}", key, value.dump()), [&](const State& seen) { return seen.at(key) == value; });
}

Scene EditorRun::awaitScene(std::string_view what, const std::function<bool(const Scene&)>& condition) {
    Scene scene;
    await(what, [&](const State& seen) { return condition(scene = parseScene(seen.at("scene").get<std::string>())); });
    return scene;
}

Scene EditorRun::scene() const {
    return parseScene(state().at("scene").get<std::string>());
}

glm::ivec2 EditorRun::placeOf(const std::string& control, glm::vec2 place) {
    const State shown = await(control + " showed", [&](const State& seen) {
        return seen.at("settled") == true && seen.at("controls").contains(control);
    });
    const auto box = shown.at("controls").at(control).get<std::array<float, 4>>();
    return glm::mix(glm::vec2(box[0], box[1]), glm::vec2(box[2], box[3]), place);
}

void EditorRun::moveTo(glm::ivec2 pixel) const {
    xdotool({"mousemove", std::to_string(pixel.x), std::to_string(pixel.y)});
}

void EditorRun::click(const std::string& control, glm::vec2 place) {
    moveTo(placeOf(control, place));
    xdotool({"click", "1"});
}

void EditorRun::dragFrom(glm::ivec2 pixel, glm::ivec2 by) const {
    moveTo(pixel);
    xdotool({"mousedown", "1"});
    moveTo(pixel + by / 2);
    moveTo(pixel + by);
}

void EditorRun::enter(const std::string& text) {
    await("typing", true);
    key("ctrl+a");
    xdotool({"type", "--", text});
    key("Return");
    await("typing", false);
}

void EditorRun::xdotool(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"DISPLAY=" + display_, "xdotool"});
    if (Child(arguments).wait() != 0)
        throw Error("xdotool {} failed", arguments[2]);
}

} // namespace orbfill::test
