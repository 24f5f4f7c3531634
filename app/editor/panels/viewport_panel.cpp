#include "app/editor/panels/viewport_panel.hpp"

#include "app/editor/commands/edits.hpp"
#include "app/editor/panels/panels.hpp"
#include "app/editor/widgets/basics.hpp"

#include <glm/common.hpp>

namespace orbfill::editor {
namespace {

/// Every move can be made with the left button alone, for trackpads and pens.
void navigate(Workspace& work, const Rect& picture, bool dragging) {
    const ImGuiIO& io = ImGui::GetIO();
    const View view = work.currentView();
    const glm::vec2 drag = vec(io.MouseDelta) / picture.size();
    const glm::vec2 wheel = ImGui::IsItemHovered() ? glm::vec2(io.MouseWheelH, io.MouseWheel) : glm::vec2(0);
    Camera camera = work.session.draft.look.camera;
    if (dragging && drag != glm::vec2(0)) {
        if (io.KeyShift || io.MouseDown[ImGuiMouseButton_Right])
            pan(camera, view, drag);
        else if (io.KeyCtrl)
            zoom(camera, view, glm::vec2(0.5F), std::exp(3 * drag.y));
        else
            orbit(camera, view, drag);
    } else if (wheel != glm::vec2(0) && io.KeyShift) {
        pan(camera, view, 0.04F * wheel);
    } else if (wheel.y != 0) {
        zoom(camera, view, picture.placeOf(vec(io.MousePos)), std::pow(0.88F, wheel.y));
    } else {
        return;
    }
    work.session.moveView(camera);
}

void paintBlock(const Rect& picture, const View& view, glm::vec3 size) {
    for (int corner = 0; corner < 8; ++corner) {
        const glm::vec3 from = size * (glm::vec3(corner & 1, corner >> 1 & 1, corner >> 2) - 0.5F);
        for (int axis = 0; axis < 3; ++axis) {
            glm::vec3 to = from;
            to[axis] = -to[axis];
            const std::optional<glm::vec2> start = view.project(from), end = view.project(to);
            if (from[axis] < 0 && start && end) // both are in front of the camera
                ImGui::GetWindowDrawList()->AddLine(im(picture.at(*start)), im(picture.at(*end)),
                                                    IM_COL32(128, 132, 140, 130), pt(1));
        }
    }
}

/// A still shows the viewport's full height, so a narrower one loses the sides.
void paintStillFrame(const Rect& picture, const RenderSettings& render) {
    const float width = picture.size().y * static_cast<float>(render.width) / static_cast<float>(render.height);
    const glm::vec2 side(std::max(0.0F, picture.size().x - width) / 2, picture.size().y);
    paintBox({picture.low, picture.low + side}, IM_COL32(0, 0, 0, 120), 0);
    paintBox({picture.high - side, picture.high}, IM_COL32(0, 0, 0, 120), 0);
}

} // namespace

void ViewportPanel::draw(Ui& ui) {
    Workspace& work = ui.work;
    const glm::vec2 size = glm::max(vec(ImGui::GetContentRegionAvail()), 16.0F);
    ImGui::InvisibleButton("picture", im(size),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    ui.mark("viewport");
    const Rect picture = lastItem();
    if (!ui.window.minimised())
        work.view.options.size = size * vec(ImGui::GetIO().DisplayFramebufferScale);

    if (work.report->frame)
        ImGui::GetWindowDrawList()->AddImage(ui.window.texture("viewport", work.report->frame), im(picture.low),
                                             im(picture.high));
    else
        paintBox(picture, colour::well, 0);
    if (!work.report->problem.empty()) // the picture is of an earlier scene
        paintBox(picture, colour::withAlpha(colour::well, 170), 0);
    const View view = work.currentView();
    if (work.view.tool == Tool::Pin || placementOf(ui.scene(), work.session.selection))
        paintBlock(picture, view, ui.scene().rules.size);
    if (work.session.selection == Selection(Section{"render"}) ||
        work.session.selection == Selection(Section{"camera"}))
        paintStillFrame(picture, ui.scene().look.render);

    const bool onGizmo = gizmo_.draw(ui, picture, view);
    if (ImGui::IsItemActivated())
        dragged_ = false;
    for (const ImGuiMouseButton pressed : {ImGuiMouseButton_Left, ImGuiMouseButton_Right, ImGuiMouseButton_Middle})
        dragged_ = dragged_ || (ImGui::IsItemActive() && ImGui::IsMouseDragging(pressed, pt(3)));
    if (!onGizmo)
        navigate(work, picture, ImGui::IsItemActive() && dragged_);
    if (!onGizmo && !dragged_ && ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left))
        ui.later.emplace_back(
            [&work, place = picture.placeOf(vec(ImGui::GetMousePos()))] { clickViewport(work, place); });
}

} // namespace orbfill::editor
