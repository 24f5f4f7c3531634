#include "app/editor/widgets/key_button.hpp"

#include "app/editor/model/track_edits.hpp"
#include "app/editor/widgets/basics.hpp"

namespace orbfill::editor {

void paintDiamond(glm::vec2 centre, ImU32 tint, bool filled) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    filled ? list.AddNgonFilled(im(centre), pt(5.5F), tint, 4) : list.AddNgon(im(centre), pt(5), tint, 4, pt(1.2F));
}

float keyButtonWidth() {
    return pt(16);
}

void keyButton(Ui& ui, const KeyPath& row) {
    Session& session = ui.work.session;
    const KeyState state = keyStateOf(session.draft, row, session.frame());
    if (ImGui::InvisibleButton("key", {keyButtonWidth(), ImGui::GetFrameHeight()}))
        ui.later.emplace_back([&session, row] { toggleKey(session.draft, row, session.frame()); });
    ui.mark("key/" + row.text());
    const ImU32 idle = ImGui::IsItemHovered() ? colour::text : IM_COL32(84, 90, 100, 255);
    paintDiamond(lastItem().at({0.5F, 0.5F}), state == KeyState::None ? idle : colour::accent, state == KeyState::Here);
    tooltip(ui, state == KeyState::Here        ? "Remove this frame's keyframe"
                : state == KeyState::Elsewhere ? "Key this frame. Changing the value does that too."
                                               : "Animate: key this value at the present frame");
}

} // namespace orbfill::editor
