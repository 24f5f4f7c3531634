#pragma once

#include "app/editor/window/ui.hpp"

namespace orbfill::editor {

/// Shows the last render. A sequence plays, round and round.
class RenderViewer {
public:
    /// Returns whether it is done.
    bool draw(Ui& ui);

private:
    void picture(Ui& ui, const SharedPicture& shown, glm::vec2 room);

    void transport(Ui& ui, std::uint32_t shown, std::size_t pictures);

    std::optional<std::uint32_t> heldAt_; ///< the picture that shows while it does not play, from 1
    bool isZoomed_ = false;
    glm::vec2 centre_{0.5F}; ///< of the part that shows, as a place in the picture
};

} // namespace orbfill::editor
