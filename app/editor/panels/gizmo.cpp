#include "app/editor/panels/gizmo.hpp"

#include <glm/geometric.hpp>

#include <numbers>

namespace orbfill::editor {
namespace {

using Kind = GizmoDrag::Kind;

/// A line on the screen that can be grabbed.
struct Handle {
    std::optional<int> axis;
    std::vector<glm::vec2> line;

    float distanceTo(glm::vec2 point) const {
        float least = FLT_MAX;
        for (std::size_t index = 1; index < line.size(); ++index) {
            const glm::vec2 span = line[index] - line[index - 1];
            const float along = glm::dot(point - line[index - 1], span) / std::max(glm::dot(span, span), 1e-6F);
            least = std::min(least, glm::distance(point, line[index - 1] + std::clamp(along, 0.0F, 1.0F) * span));
        }
        return least;
    }
};

std::vector<Handle> handlesOf(Kind kind, const Placement& placement, const Rect& picture, const View& view) {
    const glm::vec3 origin = placement.origin();
    const float length = view.heightAt(origin) * pt(84) / picture.size().y;
    const auto onScreen = [&](glm::vec3 offset) {
        return picture.at(view.project(origin + length * offset).value_or(glm::vec2(0.5F)));
    };
    const auto ring = [&](glm::vec3 across, glm::vec3 up) {
        constexpr int pieces = 48;
        std::vector<glm::vec2> line(pieces + 1);
        for (int piece = 0; piece <= pieces; ++piece) {
            const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(piece) / pieces;
            line[piece] = onScreen(std::cos(angle) * across + std::sin(angle) * up);
        }
        return line;
    };
    if (kind == Kind::Scale)
        return {{std::nullopt, ring(view.right, view.up)}};
    std::vector<Handle> handles;
    for (int axis = 0; axis < 3; ++axis) {
        if (kind == Kind::Rotate)
            handles.push_back({axis, ring(placement.axis((axis + 1) % 3), placement.axis((axis + 2) % 3))});
        else if (glm::distance(onScreen(placement.axis(axis)), onScreen({})) > pt(16)) // else it points at the eye
            handles.push_back({axis, {onScreen(0.2F * placement.axis(axis)), onScreen(placement.axis(axis))}});
    }
    const float radius = kind == Kind::Rotate ? 1.2F : 0.08F;
    handles.push_back({std::nullopt, ring(radius * view.right, radius * view.up)});
    return handles;
}

void paintHandle(const Handle& handle, Kind kind, bool lit) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 own = handle.axis ? colour::axes[*handle.axis] : colour::text;
    // A dark rim keeps it clear against spheres of any colour.
    for (const auto& [tint, rim] :
         {std::pair{IM_COL32(12, 14, 18, 170), pt(1)}, {lit ? colour::accentHovered : own, 0.0F}}) {
        for (const glm::vec2 point : handle.line)
            list.PathLineTo(im(point));
        list.PathStroke(tint, 0, pt(3) + 2 * rim);
        if (kind != Kind::Move || !handle.axis)
            continue;
        const glm::vec2 tip = handle.line.back();
        const glm::vec2 along = glm::normalize(tip - handle.line.front());
        const glm::vec2 across = glm::vec2(-along.y, along.x) * (pt(6) + 2 * rim);
        list.AddTriangleFilled(im(tip + along * (pt(14) + 3 * rim)), im(tip - along * rim + across),
                               im(tip - along * rim - across), tint);
    }
}

} // namespace

bool Gizmo::draw(Ui& ui, const Rect& picture, const View& view) {
    const Selection& selection = ui.work.session.selection;
    const std::optional<Placement> placement = placementOf(ui.scene(), selection);
    const Tool tool = ui.work.view.tool;
    if (!placement || tool >= Tool::Pin || !view.project(placement->origin())) {
        drag_.reset();
        return false;
    }
    const Kind kind = tool == Tool::Scale                        ? Kind::Scale
                      : tool == Tool::Rotate && placement->turns ? Kind::Rotate
                                                                 : Kind::Move;
    const std::vector<Handle> handles = handlesOf(kind, *placement, picture, view);
    const glm::vec2 mouse = vec(ImGui::GetMousePos());
    const auto nearest = std::ranges::min_element(handles, {}, [&](auto& handle) { return handle.distanceTo(mouse); });
    const bool pointed = ImGui::IsItemHovered() && nearest->distanceTo(mouse) < pt(10);

    const bool held = drag_.has_value();
    if (pointed && ImGui::IsMouseClicked(ImGuiMouseButton_Left))
        drag_ = GizmoDrag{kind, nearest->axis, *placement, picture.placeOf(mouse)};
    else if (!ImGui::IsItemActive())
        drag_.reset();
    else if (drag_ && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2))
        place(
            ui.scene(), selection,
            drag_->to(picture.placeOf(mouse), view, ui.scene().rules, ui.work.settings.snap != ImGui::GetIO().KeyCtrl));

    for (const Handle& handle : handles) {
        paintHandle(handle, kind,
                    drag_ ? drag_->axis == handle.axis : pointed && !ImGui::IsItemActive() && &handle == &*nearest);
        ui.mark(fmt::format("gizmo/{}", "xyzv"[handle.axis.value_or(3)]), {handle.line.back(), handle.line.back()});
    }
    return held || drag_;
}

} // namespace orbfill::editor
