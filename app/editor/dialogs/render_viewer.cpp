#include "app/editor/dialogs/render_viewer.hpp"

#include "app/editor/commands/icons.hpp"
#include "app/editor/dialogs/modal.hpp"
#include "app/editor/widgets/basics.hpp"
#include "app/editor/widgets/numbers.hpp"

#include <glm/common.hpp>

namespace orbfill::editor {

void RenderViewer::picture(Ui& ui, const SharedPicture& shown, glm::vec2 room) {
    ImGui::InvisibleButton("picture", im(room));
    ui.mark("viewer");
    const Rect area = lastItem();
    const glm::vec2 actual = glm::vec2(shown->size) / vec(ImGui::GetIO().DisplayFramebufferScale);
    const float fitting = std::min(room.x / actual.x, room.y / actual.y);
    const glm::vec2 size = actual * (isZoomed_ ? std::max(1.0F, 2 * fitting) : fitting);
    if (ImGui::IsItemActive())
        centre_ -= vec(ImGui::GetIO().MouseDelta) / size;
    const glm::vec2 half = glm::min(0.5F * room / size, 0.5F);
    centre_ = glm::clamp(centre_, half, 1.0F - half);
    const Rect placed{area.at({0.5F, 0.5F}) - half * size, area.at({0.5F, 0.5F}) + half * size};
    paintBox(area, colour::well, 0);
    paintBox(placed, colour::faint, 0); // behind a clear background
    ImGui::GetWindowDrawList()->AddImage(ui.window.texture("render", shown), im(placed.low), im(placed.high),
                                         im(centre_ - half), im(centre_ + half));
    if (ImGui::IsItemDeactivated() && ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] < pt(3) * pt(3)) {
        centre_ = placed.placeOf(vec(ImGui::GetMousePos()));
        isZoomed_ = !isZoomed_;
    }
}

void RenderViewer::transport(Ui& ui, std::uint32_t shown, std::size_t pictures) {
    if (button(heldAt_ ? icon::play : icon::pause, {}))
        heldAt_ = heldAt_ ? std::nullopt : std::optional(shown);
    ImGui::SameLine();
    const auto last = static_cast<double>(pictures);
    numberField(ui, shown, {1, last, 1, last}, 1, ImGui::GetContentRegionAvail().x);
    if (ImGui::IsItemActive() || ImGui::IsItemDeactivated())
        heldAt_ = shown;
}

bool RenderViewer::draw(Ui& ui) {
    const FinishedRender& render = *ui.work.lastRender;
    const glm::vec2 screen = vec(ImGui::GetIO().DisplaySize);
    const glm::vec2 shape = render.size;
    const glm::vec2 most = glm::max(screen - glm::vec2(pt(120), pt(220)), pt(60));
    const glm::vec2 fitted = shape * std::min(most.x / shape.x, most.y / shape.y);
    const auto played = static_cast<std::uint32_t>(ImGui::GetTime() * render.picturesPerSecond);
    const auto frame = static_cast<std::uint32_t>((heldAt_ ? *heldAt_ - 1 : played) % render.pictures.size());
    std::optional<std::size_t> pressed;
    const bool left =
        modal(ui, "viewer", render.file.filename().string(), std::max(fitted.x / pt(1) + 40, 460.0F), [&] {
            picture(ui, render.pictures[frame], {ImGui::GetContentRegionAvail().x, std::max(fitted.y, pt(60))});
            if (render.pictures.size() > 1)
                transport(ui, frame + 1, render.pictures.size());
            paintText(reserve({ImGui::GetContentRegionAvail().x, pt(16)}),
                      fmt::format("{} x {}{}, saved in {}. Click to zoom.", render.size.x, render.size.y,
                                  render.frames > 1 ? fmt::format(", {} frames", render.frames) : "",
                                  absolute(render.file).parent_path().string()),
                      colour::label, 0, Font::Small);
            pressed = answerButtons(ui, std::array<std::string, 1>{"Close"});
        });
    if (left || pressed)
        *this = {};
    return left || pressed;
}

} // namespace orbfill::editor
