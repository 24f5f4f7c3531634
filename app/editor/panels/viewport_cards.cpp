#include "app/editor/commands/edits.hpp"
#include "app/editor/commands/icons.hpp"
#include "app/editor/panels/panels.hpp"
#include "app/editor/widgets/basics.hpp"
#include "app/editor/widgets/numbers.hpp"
#include "packing/base/thousands.hpp"
#include "packing/base/words.hpp"

namespace orbfill::editor {
namespace {

using namespace std::chrono_literals;

/// Opens a small window at a corner or an edge of the picture; `place` is as for Rect::at.
void beginCard(const char* name, const Rect& picture, glm::vec2 place, ImGuiWindowFlags flags = 0) {
    ImGui::SetNextWindowPos(im(picture.inset(glm::vec2(pt(12))).at(place)), ImGuiCond_Always, im(place));
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav);
}

void message(std::string_view words, bool warning, const Rect& picture) {
    text(warning ? icon::warning : icon::check, warning ? colour::warning : colour::plot);
    ImGui::SameLine();
    ImGui::PushTextWrapPos(std::min(picture.size().x - pt(50), pt(560)));
    text(words);
    ImGui::PopTextWrapPos();
}

void sphereCard(Ui& ui, const Pick& sphere, const Rect& picture) {
    beginCard("sphere", picture, {0, 0});
    text(fmt::format("{} {}", excerpt(sphere.piece.value_or("Sphere")), withThousands(std::uint64_t{sphere.index} + 1)),
         colour::text, Font::Strong);
    const std::pair<std::string_view, std::string> rows[] = {
        {"Seed", std::to_string(sphere.sphere.seed)},
        {"Centre", fmt::format("{:.4g},  {:.4g},  {:.4g}", sphere.centre.x, sphere.centre.y, sphere.centre.z)},
        {"Radius", fmt::format("{:.4g}", sphere.radius)}};
    for (const auto& [label, value] : rows) {
        text(label, colour::faint, Font::Small);
        ImGui::SameLine(pt(62));
        text(value, colour::text, Font::Small);
    }
    if (!sphere.piece)
        actionButton(ui, "pin-sphere", "Pin it", ButtonStyle::Plain);
    ImGui::End();
}

void sliceCard(Ui& ui, Slice& slice, const Rect& picture) {
    constexpr std::string_view values[] = {"distance", "radius", "seed"};
    constexpr std::string_view axes[] = {"x", "y", "z"};
    const float width = pt(210);
    beginCard("slice", picture, {1, 0});
    if (const auto value = choose(values, static_cast<std::size_t>(slice.value), width))
        slice.value = static_cast<SliceValue>(*value);
    if (const auto axis = choose(axes, static_cast<std::size_t>(slice.axis), width))
        slice.axis = static_cast<Axis>(*axis);
    numberField(ui, slice.at, {0, 1, 0, 1}, 1, width);
    tooltip(ui, "Where the slice lies across the grid");
    ImGui::End();
}

void jobCard(Ui& ui, const JobStatus& job, const Rect& picture) {
    beginCard("job", picture, {0.5F, 1});
    const Rect row = reserve({pt(260), ImGui::GetFrameHeight()});
    const Rect caption{row.low, row.high - glm::vec2(0, pt(8))};
    const Rect bar{row.at({0, 1}) - glm::vec2(0, pt(4)), row.high};
    paintText({caption.low, caption.at({0.84F, 1})}, job.label, colour::text);
    paintText(caption, fmt::format("{:.0f}%", 100 * job.fraction), colour::label, 1);
    paintBox(bar, colour::well);
    paintBox({bar.low, bar.at({static_cast<float>(job.fraction), 1})}, colour::accent);
    ImGui::SameLine(0, pt(12));
    actionButton(ui, "cancel", "Cancel", ButtonStyle::Plain);
    ImGui::End();
}

void cutOffCard(Ui& ui, const CutOff& cut, const Rect& picture) {
    const auto offer = [&](std::string_view id, std::string_view label, ButtonStyle style) {
        const bool pressed = button({}, label, style);
        ui.mark(fmt::format("cut-off/{}", id));
        ImGui::SameLine();
        return pressed;
    };
    beginCard("cut off", picture, {0.5F, 0});
    message("The container reaches past the block, which cuts it off.", true, picture);
    if (cut.grownBlock && offer("grow", "Grow the block", ButtonStyle::Plain)) {
        ui.scene().rules.size = *cut.grownBlock;
        const glm::vec2 size = ui.work.view.options.size;
        frame(ui.scene().look.camera, Box::centred(*cut.grownBlock), size.x / size.y);
    }
    if (offer("fit", "Fit to the block", ButtonStyle::Plain))
        fitContainer(ui.work);
    if (offer("leave", "Leave it", ButtonStyle::Flat))
        ui.work.view.acceptedCutOff = cut;
    ImGui::End();
}

/// What the picture cannot tell by itself.
std::string hintOf(const Workspace& work) {
    const Report& report = *work.report;
    if (work.view.tool == Tool::Pin)
        return "Click in the block to place a pin.";
    if (work.view.tool == Tool::Focus)
        return "Click the sphere that should be sharp.";
    if (report.flowedTo && !work.playback.isOn() && work.session.frame() > *report.flowedTo + 1)
        return fmt::format("Flowing: frame {} of {}…", *report.flowedTo, work.session.frame());
    if (report.busySince && Clock::now() - *report.busySince > 700ms)
        return "Getting ready…";
    return work.view.panesHidden ? "Tab brings the panes back." : "";
}

} // namespace

void viewportCards(Ui& ui, const Rect& picture) {
    Workspace& work = ui.work;
    const Report& report = *work.report;
    if (work.view.sphere)
        sphereCard(ui, *work.view.sphere, picture);
    if (work.view.options.mode == ViewportMode::Slice)
        sliceCard(ui, work.view.options.slice, picture);

    if (report.problem.empty() && report.cutOff && report.cutOff != work.view.acceptedCutOff) {
        cutOffCard(ui, *report.cutOff, picture);
    } else if (!report.problem.empty() || report.status.stop == Stop::NothingFits) {
        beginCard("problem", picture, {0.5F, 0}, ImGuiWindowFlags_NoInputs);
        message(work.worded(report.problem.empty() ? report.stopReason : report.problem), true, picture);
        ImGui::End();
    }
    if (report.job)
        return jobCard(ui, *report.job, picture);
    const std::string hint = hintOf(work);
    if (!work.notice && hint.empty())
        return;
    beginCard("notice", picture, {0.5F, 1}, ImGuiWindowFlags_NoInputs);
    work.notice ? message(work.notice->text, work.notice->warning, picture) : text(hint, colour::label);
    ImGui::End();
}

} // namespace orbfill::editor
