#include "app/editor/dialogs/output_dialogs.hpp"

#include "app/editor/commands/documents.hpp"
#include "app/editor/dialogs/modal.hpp"
#include "app/editor/panels/panels.hpp"
#include "app/editor/panels/parameter_rows.hpp"
#include "app/editor/widgets/basics.hpp"
#include "app/editor/widgets/numbers.hpp"

namespace orbfill::editor {
namespace {

void sizeShortcuts(Ui& ui) {
    std::vector<std::pair<std::string_view, glm::uvec2>> sizes{{"As viewport", ui.work.view.options.size},
                                                               {"Square", {1440, 1440}},
                                                               {"HD", {1920, 1080}},
                                                               {"4K", {3840, 2160}}};
    if (const glm::vec2 tile = tileInView(ui.work.currentView(), ui.scene().rules.size); tile.x > 0 && tile.y > 0)
        sizes[1] = {"One tile", tilePictureSize(tile)};
    RenderSettings& render = ui.scene().look.render;
    const float width = beginRow(ui, "Size");
    float spare = width;
    for (const auto& size : sizes)
        spare -= textSize(size.first).x + pt(3);
    for (const auto& [label, size] : sizes) {
        const bool current = size == glm::uvec2(render.width, render.height);
        if (button({}, label, current ? ButtonStyle::Selected : ButtonStyle::Plain,
                   textSize(label).x + (spare + pt(3)) / static_cast<float>(sizes.size()))) {
            render.width = size.x;
            render.height = size.y;
        }
        ImGui::SameLine(0, pt(3));
    }
    ImGui::NewLine();
}

} // namespace

void ExportDialog::meshRows(Ui& ui, const OutputFormat& format) {
    numberField(
        ui, options_.fuse, {0, maxFuse, 0, 0.1}, 1,
        beginRow(ui, "Fuse",
                 "Grows the radii by this share, such as 0.03, so that spheres that touch print as one piece."));
    ui.mark("export/fuse");
    auto detail = static_cast<std::uint32_t>(options_.detailUsed());
    numberField(ui, detail, {0, maxMeshDetail, 0, maxMeshDetail}, 1,
                beginRow(ui, "Detail", "Each step gives a sphere four times the triangles."));
    if (static_cast<int>(detail) != options_.detailUsed())
        options_.detail = static_cast<int>(detail);
    const PackStatus& status = ui.work.report->status;
    const auto bytes = static_cast<double>(estimateMeshBytes(format, ui.work.report->meshLoad, options_));
    const bool growing = status.stop == Stop::NotYet && !ui.work.paused;
    const Rect figure = reserve({beginRow(ui, "File size"), ImGui::GetFrameHeight()});
    paintText(figure, fmt::format("About {}B{}", formatLarge(bytes), growing ? " so far" : ""),
              bytes > 1e9 ? colour::warning : colour::text, 0, Font::Strong);
    ui.mark("export/size");
}

bool ExportDialog::draw(Ui& ui) {
    std::optional<std::size_t> pressed;
    const bool left = modal(ui, "export", "Export the spheres", 460, [&] {
        for (std::size_t index = 0; index < outputFormats().size(); ++index) {
            const OutputFormat& format = outputFormats()[index];
            const std::string key = fmt::format("export/{}", format.extension);
            if (ImGui::InvisibleButton(key.c_str(), {ImGui::GetContentRegionAvail().x, pt(22)}))
                format_ = index;
            ui.mark(key);
            if (index == format_ || ImGui::IsItemHovered())
                paintBox(lastItem(), index == format_ ? colour::selected : colour::control);
            paintText(lastItem().inset({pt(8), 0}), format.label, colour::text);
            paintText(lastItem().inset({pt(8), 0}), format.extension, colour::label, 1);
        }
        reserve({1, pt(4)});
        const float top = ImGui::GetCursorPosY();
        if (outputFormats()[format_].triangles)
            meshRows(ui, outputFormats()[format_]);
        else if (outputFormats()[format_].extension == ".svg")
            parameterRow(ui, nearestParameter(ui.scene(), KeyPath("unit")).value());
        ImGui::SetCursorPosY(top + 3 * ImGui::GetFrameHeightWithSpacing()); // so that the list holds still
        pressed = answerButtons(ui, std::array<std::string, 2>{"Export…", "Cancel"});
    });
    if (pressed == 0U) {
        // The chosen format's extension is proposed; another that is typed picks its own.
        std::vector<std::string> extensions = outputExtensions();
        std::iter_swap(extensions.begin(),
                       std::find(extensions.begin(), extensions.end(), outputFormats()[format_].extension));
        chooseTarget(ui.work, "Export the spheres", "-spheres", extensions,
                     [&work = ui.work, options = options_](const auto& file) { exportSpheres(work, file, options); });
    }
    return left || pressed;
}

bool RenderDialog::draw(Ui& ui) {
    constexpr std::string_view kinds[] = {"one picture", "turntable", "growth", "turntable and growth"};
    std::optional<std::size_t> pressed;
    const bool left = modal(ui, "render", "Render", 480, [&] {
        kind_ = choose(kinds, kind_, beginRow(ui, "Make", "A sequence is saved as numbered pictures.")).value_or(kind_);
        if (kind_ > 0)
            numberField(ui, frames_, {1, 100000, 2, 600}, 1, beginRow(ui, "Frames"));
        sizeShortcuts(ui);
        for (const LookPage& page : lookPages(ui.scene().look))
            if (page.key == "render")
                parameterRows(ui, std::get<Group>(page.rows.front().slot).members, {KeyPath("render")});
        pressed = answerButtons(ui, std::array<std::string, 2>{"Render…", "Close"});
    });
    if (pressed == 0U) {
        const Sequence sequence{(kind_ & 1U) != 0, (kind_ & 2U) != 0, frames_};
        chooseTarget(ui.work, "Save as PNG, JPEG or HDR", "-render", {".png", ".jpg", ".jpeg", ".hdr"},
                     [&work = ui.work, sequence](const auto& file) {
                         sequence.turntable || sequence.growth ? renderSequence(work, file, sequence)
                                                               : renderPicture(work, file);
                     });
    }
    return left || pressed;
}

} // namespace orbfill::editor
