#include "app/editor/panels/panels.hpp"
#include "app/editor/widgets/basics.hpp"

namespace orbfill::editor {
namespace {

std::string packingText(const Workspace& work) {
    const Report& report = *work.report;
    if (!report.problem.empty())
        return "Stopped.";
    if (report.fromCache)
        return "Showing the spheres of a cache. Changing a rule packs anew.";
    if (!report.stopReason.empty())
        return report.stopReason;
    return work.paused ? "Paused." : "Packing…";
}

} // namespace

void statusLine(Ui& ui) {
    const Report& report = *ui.work.report;
    const Rect line = reserve(vec(ImGui::GetContentRegionAvail()));
    std::string device = report.software ? "Software rendering" : report.device;
    if (report.samples < report.sampleGoal)
        device = fmt::format("Refining {} / {}   ·   {}", report.samples, report.sampleGoal, device);
    const std::string state = packingText(ui.work);
    paintText(line, device, colour::faint, 1, Font::Small);
    paintText({line.low, line.high - glm::vec2(textSize(device, Font::Small).x + pt(16), 0)}, state, colour::label, 0,
              Font::Small);
    tooltip(ui, state, report.device);
}

} // namespace orbfill::editor
