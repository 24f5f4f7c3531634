#include "app/editor/dialogs/output_dialogs.hpp"

#include "app/editor/commands/documents.hpp"
#include "app/editor/dialogs/modal.hpp"
#include "app/editor/panels/panels.hpp"
#include "app/editor/panels/parameter_rows.hpp"
#include "app/editor/widgets/basics.hpp"
#include "app/editor/widgets/numbers.hpp"

namespace orbfill::editor {
namespace {

template <class Enum>
void chooseEnum(std::span<const std::string_view> names, Enum& value, float width) {
    value = static_cast<Enum>(
        choose(names, static_cast<std::size_t>(value), width).value_or(static_cast<std::size_t>(value)));
}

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
        if (constexpr std::string_view choices[] = {"this one", "all"}; ui.scene().isAnimated)
            chooseEnum(
                choices, frames_,
                beginRow(ui, "Frames", "USD holds all in one file. Other formats get a numbered file for each."));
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
                     [&work = ui.work, options = options_, frames = frames_](const auto& file) {
                         exportSpheres(work, file, options, frames);
                     });
    }
    return left || pressed;
}

void RenderDialog::sequenceRows(Ui& ui) {
    constexpr std::string_view makings[] = {"packed", "growing", "settling"};
    const Scene& scene = ui.scene();
    chooseEnum(makings, making_, beginRow(ui, "Spheres", "They can grow into place, or jam or fall as they did."));
    bool isOn = turns(scene);
    beginRow(ui, "Turntable", "The camera circles the packing once.");
    if (ImGui::Checkbox("##turntable", &isOn))
        turntable_ = isOn;
    if (scene.isAnimated)
        parameterRow(ui, nearestParameter(ui.scene(), KeyPath("animation.frames")).value(), {KeyPath("animation")});
    else
        numberField(ui, frames_, {1, maxFrames, 2, 600}, 1, beginRow(ui, "Frames"));
}

bool RenderDialog::draw(Ui& ui) {
    constexpr std::string_view makes[] = {"picture", "video", "frames"};
    std::optional<std::size_t> pressed;
    const bool left = modal(ui, "render", "Render", 480, [&] {
        chooseEnum(makes, make_, beginRow(ui, "Make", "One picture, an MP4, or a numbered picture for each frame."));
        if (make_ != Make::Picture)
            sequenceRows(ui);
        sizeShortcuts(ui);
        for (const LookPage& page : lookPages(ui.scene().look))
            if (page.key == "render")
                parameterRows(ui, std::get<Group>(page.rows.front().slot).members, {KeyPath("render")});
        pressed = answerButtons(ui, std::array<std::string, 2>{"Render…", "Close"});
    });
    if (pressed == 0U) {
        const Scene& scene = ui.scene();
        const Sequence sequence{turns(scene), making_, scene.isAnimated ? scene.animation.frames : frames_};
        const auto render = [&work = ui.work, sequence, make = make_](const auto& file) {
            make == Make::Picture ? renderPicture(work, file) : renderSequence(work, file, sequence);
        };
        if (make_ == Make::Video)
            chooseTarget(ui.work, "Save as MP4", "-render", {".mp4"}, render);
        else
            chooseTarget(ui.work, "Save as PNG, JPEG, EXR or HDR", "-render", {".png", ".jpg", ".jpeg", ".exr", ".hdr"},
                         render);
    }
    return left || pressed;
}

} // namespace orbfill::editor
