#pragma once

#include "app/editor/window/ui.hpp"

namespace orbfill::editor {

/// The presets, to be picked by their thumbnails.
class Gallery {
public:
    /// Returns whether it is done.
    bool draw(Ui& ui);

private:
    std::vector<SharedPicture> thumbnails_;
};

} // namespace orbfill::editor
