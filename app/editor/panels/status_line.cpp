#include "app/editor/panels/panels.hpp"
#include "app/editor/widgets/basics.hpp"

namespace orbfill::editor {
namespace {

std::string packingText(const Workspace& work) {
    const Report& report = *work.report;
    if (!report.problem.empty())
        return "Stopped.";
    if (report.status.stop == Stop::FromCache)
        return "Showing the spheres of a cache. Changing a rule packs anew.";
    if (!report.stopReason.empty())
        return work.worded(report.stopReason);
    return work.paused ? "Paused." : "Packing…";
}

} // namespace

void statusLine(Ui& ui) {
    const Report& report = *ui.work.report;
    const Rect line = reserve(vec(ImGui::GetContentRegionAvail()));
    const gpu::Device used = report.device.value_or(gpu::Device{});
    std::string device = used.software ? "Software rendering" : used.name;
    if (report.samples < report.sampleGoal)
        device = fmt::format("Refining {} / {}   ·   {}", report.samples, report.sampleGoal, device);
    const std::string state = packingText(ui.work);
    paintText(line, device, colour::faint, 1, Font::Small);
    paintText({line.low, line.high - glm::vec2(textSize(device, Font::Small).x + pt(16), 0)}, state, colour::label, 0,
              Font::Small);
    tooltip(ui, state, used.name);
}

} // namespace orbfill::editor
