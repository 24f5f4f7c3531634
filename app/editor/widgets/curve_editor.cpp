#include "app/editor/widgets/curve_editor.hpp"

#include "app/editor/widgets/basics.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace orbfill::editor {
namespace {

/// From the unit square with Y up to the one with Y down, and back.
glm::vec2 flipped(glm::vec2 point) {
    return {point.x, 1 - point.y};
}

void paintCurve(const Curve& curve, const Rect& plot, int lit) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const float at : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F}) {
        list.AddLine(im(plot.at({at, 0})), im(plot.at({at, 1})), colour::line);
        list.AddLine(im(plot.at({0, at})), im(plot.at({1, at})), colour::line);
    }
    list.PathLineTo(im(plot.at(flipped({0, curve.points.front().y}))));
    for (const glm::vec2 point : curve.points)
        list.PathLineTo(im(plot.at(flipped(point))));
    list.PathLineTo(im(plot.at(flipped({1, curve.points.back().y}))));
    list.PathStroke(colour::plot, 0, pt(2));
    for (int index = 0; index < std::ssize(curve.points); ++index)
        list.AddCircleFilled(im(plot.at(flipped(curve.points[index]))), pt(4),
                             index == lit ? colour::accent : colour::text);
}

} // namespace

void curveEditor(Ui& ui, Curve& curve, float width) {
    ImGui::InvisibleButton("curve", {width, pt(116)});
    tooltip(ui, "Drag a point. Click to add one; right-click one to remove it.");
    const Rect plot = lastItem().inset(glm::vec2(pt(8)));
    std::vector<glm::vec2>& points = curve.points;
    const glm::vec2 mouse = vec(ImGui::GetMousePos());
    const glm::vec2 pointed = glm::round(100.0F * glm::clamp(flipped(plot.placeOf(mouse)), 0.0F, 1.0F)) / 100.0F;

    int near = -1;
    for (int index = 0; index < std::ssize(points) && ImGui::IsItemHovered(); ++index)
        near = glm::distance(plot.at(flipped(points[index])), mouse) < pt(9) ? index : near;
    int& held = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("held"));
    if (ImGui::IsItemActivated()) {
        held = near;
        if (near < 0) {
            const auto next = std::ranges::find_if(points, [&](glm::vec2 point) { return point.x > pointed.x; });
            held = static_cast<int>(next - points.begin());
            points.insert(next, pointed);
        }
    } else if (ImGui::IsItemActive() && held < std::ssize(points) && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
        const float least = held > 0 ? points[held - 1].x : 0;
        const float most = held + 1 < std::ssize(points) ? points[held + 1].x : 1;
        points[held] = {std::clamp(pointed.x, least, most), pointed.y};
    } else if (near >= 0 && points.size() > 1 && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
        points.erase(points.begin() + near);
    }
    paintBox(lastItem(), colour::well);
    paintCurve(curve, plot, ImGui::IsItemActive() ? held : near);
}

} // namespace orbfill::editor
