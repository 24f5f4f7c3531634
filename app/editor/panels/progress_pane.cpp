#include "app/editor/commands/icons.hpp"
#include "app/editor/model/timeline.hpp"
#include "app/editor/panels/key_timeline.hpp"
#include "app/editor/panels/panels.hpp"
#include "app/editor/widgets/basics.hpp"
#include "packing/base/thousands.hpp"

namespace orbfill::editor {
namespace {

/// A progress bar while packing; always a slider through how the packing came about.
void timeline(Ui& ui) {
    const Report& report = *ui.work.report;
    const PackStatus& status = report.status;
    ViewState& view = ui.work.view;
    const float captionWidth = pt(104);
    ImGui::InvisibleButton(
        "timeline", {std::max(ImGui::GetContentRegionAvail().x - captionWidth, pt(40)), ImGui::GetFrameHeight()});
    ui.mark("timeline");
    tooltip(ui, report.moments > 0 ? "Drag to go back through the settling."
                                   : "Drag to go back through the order in which the spheres landed.");
    const Rect track = lastItem().inset({pt(8), lastItem().size().y / 2 - pt(3)});
    const auto progress = static_cast<float>(std::max(status.progress, 1e-3));
    const Timeline line{report.moments, report.moments > 0 ? report.settled : 0, status.spheres};
    if (ImGui::IsItemActive()) {
        ui.work.session.goToFrame(1); // which is the one that was packed
        const Timeline::Place place =
            line.placeAt(std::max(track.placeOf(vec(ImGui::GetMousePos())).x / progress, 0.0F));
        if (std::exchange(view.moment, place.moment) != place.moment)
            view.sphere.reset();
        view.options.shown = place.shown;
    }
    const float at = progress * line.shareOf({view.moment, view.options.shown});
    paintBox(track, colour::well);
    paintBox({track.low, track.at({progress, 1})}, colour::control);
    paintBox({track.low, track.at({at, 1})}, colour::plot);
    ImGui::GetWindowDrawList()->AddCircleFilled(im(track.at({at, 0.5F})), pt(6),
                                                ImGui::IsItemHovered() ? colour::accent : colour::text);

    const bool wentBack = view.moment || view.options.shown != allSpheres;
    const std::string caption = view.moment ? fmt::format("Settling {} / {}", *view.moment + 1, report.moments)
                                : wentBack  ? fmt::format("First {}", withThousands(view.options.shown))
                                : status.stop == Stop::FromCache
                                    ? "From a cache"
                                    : fmt::format("{:.0f}%  ·  {:.2f} s", 100 * status.progress, status.seconds);
    ImGui::SameLine(0, 0);
    paintText(reserve({captionWidth, ImGui::GetFrameHeight()}), caption, wentBack ? colour::accent : colour::label, 1,
              Font::Small);
}

void figures(const Report& report, const Rect& area) {
    const PackStatus& status = report.status;
    const std::pair<std::string_view, std::string> rows[] = {
        {report.meshLoad.pieceTriangles > 0 ? "Pieces" : "Spheres", withThousands(status.spheres)},
        {"Fill", fmt::format("{:.1f}%", 100 * status.fill)},
        {"Contacts a sphere", report.contacts ? fmt::format("{:.1f}", *report.contacts) : "–"},
        {"Darts a second", status.seconds > 0 ? formatLarge(status.darts / status.seconds) : "–"},
        {"Memory", formatLarge(static_cast<double>(report.memoryBytes)) + "B"}};
    const float height = std::min(area.size().y / std::size(rows), pt(24));
    Rect row{area.low, {area.high.x, area.low.y + height}};
    for (const auto& [label, value] : rows) {
        paintText(row, label, colour::label, 0, Font::Small);
        paintText(row, value, colour::text, 1, Font::Strong);
        row = {row.low + glm::vec2(0, height), row.high + glm::vec2(0, height)};
    }
}

/// Paints a chart's frame and captions, and returns the room inside.
Rect chart(const Rect& area, std::string_view title, std::string_view range) {
    paintBox(area, colour::well);
    const Rect inside = area.inset({pt(8), pt(5)});
    const Rect captions{inside.low, {inside.high.x, inside.low.y + pt(16)}};
    paintText(captions, title, colour::label, 0, Font::Small);
    paintText({captions.low + glm::vec2(textSize(title, Font::Small).x + pt(6), 0), captions.high}, range,
              colour::faint, 1, Font::Small);
    return {inside.low + glm::vec2(0, pt(20)), inside.high - glm::vec2(0, pt(2))};
}

void growthPlot(const std::vector<GrowthSample>& growth, const Rect& area) {
    const Rect plot = chart(area, "Growth", "spheres over time");
    if (growth.size() < 2 || growth.back().spheres == 0)
        return;
    const float most = std::ranges::max(growth, {}, &GrowthSample::spheres).spheres;
    const auto pointOf = [&](const GrowthSample& sample) {
        return plot.at({sample.seconds / std::max(growth.back().seconds, 1e-9F), 1 - sample.spheres / most});
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImDrawListFlags flags = std::exchange(list.Flags, list.Flags & ~ImDrawListFlags_AntiAliasedFill); // no seams
    for (std::size_t index = 1; index < growth.size(); ++index) {
        const glm::vec2 from = pointOf(growth[index - 1]);
        const glm::vec2 to = pointOf(growth[index]);
        list.AddQuadFilled(im(from), im(to), {to.x, plot.high.y}, {from.x, plot.high.y},
                           colour::withAlpha(colour::plot, 40));
    }
    list.Flags = flags;
    for (const GrowthSample& sample : growth)
        list.PathLineTo(im(pointOf(sample)));
    list.PathStroke(colour::plot, 0, pt(2));
}

/// Heights are logarithmic, or the few large spheres would not show beside the many small ones.
void radiusHistogram(const Histogram& histogram, const Rect& area) {
    const std::uint32_t tallest = *std::max_element(histogram.counts.begin(), histogram.counts.end());
    const Rect plot =
        chart(area, "Radii", tallest > 0 ? fmt::format("{:.3g} to {:.3g}", histogram.least, histogram.most) : "");
    const auto bins = static_cast<float>(histogram.counts.size());
    for (std::size_t bin = 0; bin < histogram.counts.size() && tallest > 0; ++bin) {
        const auto height = static_cast<float>(std::log1p(histogram.counts[bin]) / std::log1p(tallest));
        const glm::vec2 low = plot.at({static_cast<float>(bin) / bins, 1 - height});
        const glm::vec2 high = plot.at({static_cast<float>(bin + 1) / bins, 1});
        paintBox({{std::round(low.x), low.y}, {std::round(high.x) - 1, high.y}}, colour::withAlpha(colour::accent, 210),
                 0);
    }
}

/// For each size, a grey bar for the share that is wanted, and a bright one for what it got.
void mixPlot(Ui& ui, const std::vector<glm::dvec2>& shares, const Rect& area) {
    double tallest = 1e-9;
    double worst = 0;
    for (const glm::dvec2 share : shares) {
        tallest = std::max({tallest, share.x, share.y});
        worst = std::max(worst, std::abs(share.x - share.y));
    }
    const Rect plot = chart(area, "Radii", fmt::format("wanted beside got, within {:.3f}", worst));
    ui.mark("mix-plot", area);
    const auto slots = static_cast<float>(5 * shares.size() - 1);
    for (std::size_t size = 0; size < shares.size(); ++size)
        for (int bar = 0; bar < 2; ++bar) {
            const auto left = static_cast<float>(5 * size + 2UL * bar);
            paintBox({plot.at({left / slots, 1 - shares[size][bar] / tallest}), plot.at({(left + 2) / slots, 1})},
                     bar == 0 ? colour::faint : colour::withAlpha(colour::accent, 210), 0);
        }
}

} // namespace

void progressPane(Ui& ui) {
    for (const std::string_view id : {"reset", "run", "step", "new-seed"}) {
        actionButton(ui, id, {}, ButtonStyle::Plain, id == "run" && !ui.work.paused ? icon::pause : "");
        ImGui::SameLine(0, pt(4));
    }
    timeline(ui);

    const Rect rest = reserve(vec(ImGui::GetContentRegionAvail()));
    if (rest.size().y < (ui.scene().isAnimated ? pt(20) : pt(56)))
        return;
    const float split = rest.low.x + pt(160);
    const Rect charts{{split + pt(14), rest.low.y}, rest.high};
    if (ui.scene().isAnimated)
        return keyTimeline(ui, rest);
    figures(*ui.work.report, {rest.low, {split, rest.high.y}});
    growthPlot(ui.work.report->growth, {charts.low, charts.at({0.5F, 1}) - glm::vec2(pt(4), 0)});
    const Histogram& histogram = ui.work.report->histogram;
    const Rect radii{charts.at({0.5F, 0}) + glm::vec2(pt(4), 0), charts.high};
    const auto mix = histogram.mixes.find(layerOf(ui.work.session.selection));
    mix != histogram.mixes.end() ? mixPlot(ui, mix->second, radii) : radiusHistogram(histogram, radii);
}

} // namespace orbfill::editor
