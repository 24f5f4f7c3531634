#pragma once

#include "packing/scene/scene.hpp"
#include "tests/support/program_run.hpp"

#include <nlohmann/json.hpp>

namespace orbfill::test {

/// An X server of our own, 1280 x 720. Throws if Xvfb cannot be started.
class VirtualDisplay {
public:
    VirtualDisplay();
    ~VirtualDisplay();

    const std::string& name() const { return name_; }

private:
    ScratchFolder folder_;
    Child server_;
    std::string name_;
};

/// The real editor on a virtual display, worked through xdotool and watched through ORBFILL_EDITOR_STATE. It runs in
/// `folder`, and keeps its settings there. Every wait is for a condition, and throws if that never comes.
class EditorRun {
public:
    using State = nlohmann::json;

    EditorRun(const VirtualDisplay& display, const std::filesystem::path& folder,
              const std::vector<std::string>& arguments, const std::vector<std::string>& environment = {});

    /// Null until the first frame.
    State state() const;
    State await(std::string_view what, const std::function<bool(const State&)>& condition);
    /// Until a field of the state has this value.
    State await(const std::string& key, const State& value);
    Scene awaitScene(std::string_view what, const std::function<bool(const Scene&)>& condition);
    Scene scene() const;

    /// Waits for a control to show. (0, 0) is its top left corner and (1, 1) its bottom right.
    glm::ivec2 placeOf(const std::string& control, glm::vec2 place = glm::vec2(0.5F));

    void moveTo(glm::ivec2 pixel) const;
    void click(const std::string& control, glm::vec2 place = glm::vec2(0.5F));
    /// Leaves the button down.
    void dragFrom(glm::ivec2 pixel, glm::ivec2 by) const;
    void release() const { xdotool({"mouseup", "1"}); }
    void key(const std::string& keys) const { xdotool({"key", keys}); }
    /// Into the field that has or is about to get the keyboard, and then Enter.
    void enter(const std::string& text);

    Child& process() { return editor_; }

private:
    void xdotool(std::vector<std::string> arguments) const;

    std::string display_;
    std::filesystem::path stateFile_;
    Child editor_;
};

} // namespace orbfill::test
