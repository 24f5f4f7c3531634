#include "tests/support/editor_run.hpp"

#include "packing/base/error.hpp"
#include "packing/scene/scene_json.hpp"

#include <glm/common.hpp>

#include <csignal>
#include <fstream>

namespace orbfill::test {
namespace {

namespace fs = std::filesystem;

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
    // Wine leaves room for a frame around the window.
    xdotool({"search", "--sync", "--onlyvisible", "--class", "orbfill", "mousemove", "--window", "%1",
             std::to_string(pixel.x), std::to_string(pixel.y)});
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
