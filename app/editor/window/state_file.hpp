#pragma once

#include "app/editor/window/ui.hpp"

namespace orbfill::editor {

/// Keeps the file that ORBFILL_EDITOR_STATE names, if any, up to date with the scene, the packing's figures and where
/// each control stands, as JSON. Scripts read it to drive the window: the tests, the benchmark and the manual's
/// pictures.
class StateFile {
public:
    StateFile();

    bool wanted() const { return !path_.empty(); }
    /// `shown` is whether this frame was put on the screen.
    void write(const Ui& ui, bool shown);

private:
    std::filesystem::path path_;
    std::uint64_t frames_ = 0;
    std::string controls_;
    std::string written_;
};

} // namespace orbfill::editor
