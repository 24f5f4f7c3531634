#include "app/editor/panels/key_timeline.hpp"

#include "app/editor/commands/icons.hpp"
#include "app/editor/model/track_edits.hpp"
#include "app/editor/widgets/basics.hpp"
#include "app/editor/widgets/key_button.hpp"
#include "app/editor/widgets/numbers.hpp"

namespace orbfill::editor {
namespace {

/// Where the frames lie across the pane.
struct FrameScale {
    float left = 0;
    float right = 0;
    std::uint32_t frames = 1;

    float xOf(std::uint32_t frame) const {
        return std::lerp(left, right, static_cast<float>(frame - 1) / static_cast<float>(std::max(frames, 2U) - 1));
    }
    std::uint32_t pointedAt() const {
        const float share = std::clamp((ImGui::GetMousePos().x - left) / (right - left), 0.0F, 1.0F);
        return 1 + static_cast<std::uint32_t>(std::round(share * static_cast<float>(frames - 1)));
    }
};

/// 1, 2 or 5 times a power of ten, and no nearer together than their labels are wide.
std::uint32_t tickSpacing(const FrameScale& scale) {
    for (std::uint32_t power = 1;; power *= 10)
        for (const std::uint32_t spacing : {power, 2 * power, 5 * power})
            if (spacing >= scale.frames || scale.xOf(1 + spacing) - scale.left >= pt(40))
                return spacing;
}

void frameRuler(Ui& ui, const Rect& area, const FrameScale& scale) {
    ImGui::SetCursorScreenPos(im(area.low));
    ImGui::InvisibleButton("frames", im(glm::max(area.size(), 1.0F)));
    ui.mark("frames");
    tooltip(ui, "Drag to scrub. The line below marks the frames that are ready to play.");
    if (ImGui::IsItemActive())
        ui.work.goToFrame(scale.pointedAt());
    paintBox(area, colour::well);
    for (std::uint32_t spacing = tickSpacing(scale), frame = spacing; frame <= scale.frames; frame += spacing) {
        const float x = scale.xOf(frame);
        if (x + pt(10) < area.high.x)
            paintText({{x - pt(22), area.low.y}, {x + pt(22), area.high.y - pt(3)}}, std::to_string(frame),
                      colour::faint, 0.5F, Font::Small);
    }
    const std::uint32_t ready = std::clamp(ui.work.report->framesAtHand, 1U, scale.frames);
    paintBox({{scale.left, area.high.y - pt(3)}, {scale.xOf(ready), area.high.y - pt(1)}}, colour::plot, 0);
}

void keyframeMenu(Ui& ui, const KeyPath& key, Keyframe& keyframe) {
    constexpr std::array<std::string_view, easingNames.size()> labels{"Linear", "Smooth", "Ease in", "Ease out",
                                                                      "Hold"};
    for (std::size_t index = 0; index < labels.size(); ++index) {
        if (menuItem({}, labels[index], {}, keyframe.easing == static_cast<Easing>(index)))
            keyframe.easing = static_cast<Easing>(index);
        ui.mark(fmt::format("easing/{}", easingNames[index]));
    }
    ImGui::Separator();
    Scene& scene = ui.scene();
    if (menuItem(icon::remove, "Delete the keyframe"))
        ui.later.emplace_back([&scene, key, frame = keyframe.frame] { removeKeyframe(scene, key, frame); });
    if (menuItem({}, "Delete all keyframes of this value"))
        ui.later.emplace_back([&scene, key] { scene.animation.keys.erase(key); });
}

/// The keyframe in hand is remembered by its frame.
void trackRow(Ui& ui, const KeyPath& key, Track& track, const FrameScale& scale) {
    ImGui::InvisibleButton("row", {std::max(ImGui::GetContentRegionAvail().x, 1.0F), pt(18)},
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
    const Rect row = lastItem();
    if (!ImGui::IsItemVisible())
        return;
    tooltip(
        ui,
        "Click a keyframe to go there, drag to move it, or right-click for its easing. A hollow one lies past the end.",
        key.text());
    const ImGuiID memory = ImGui::GetID("held");
    auto held = static_cast<std::uint32_t>(ImGui::GetStateStorage()->GetInt(memory));
    const auto xOf = [&](const Keyframe& keyframe) { return scale.xOf(std::min(keyframe.frame, scale.frames)); };
    const auto away = [&](const Keyframe& keyframe) { return std::abs(xOf(keyframe) - ImGui::GetMousePos().x); };
    if (ImGui::IsItemActivated()) {
        const Keyframe& nearest = *std::ranges::min_element(track.keyframes, {}, away);
        held = away(nearest) < pt(7) ? nearest.frame : 0;
        if (held > 0 && ImGui::IsMouseDown(ImGuiMouseButton_Right))
            ImGui::OpenPopup("keyframe");
        else if (held > 0)
            ui.work.goToFrame(held);
    } else if (ImGui::IsItemActive() && held > 0 && ImGui::IsMouseDragging(ImGuiMouseButton_Left, pt(3))) {
        held = moveKeyframe(track, held, scale.pointedAt()) ? scale.pointedAt() : held;
    }
    if (ImGui::IsItemActive() && held == 0 && ImGui::GetMousePos().x > scale.left - pt(8))
        ui.work.goToFrame(scale.pointedAt());
    ImGui::GetStateStorage()->SetInt(memory, static_cast<int>(held));

    const float y = row.at({0, 0.5F}).y;
    paintText({row.low, {scale.left - pt(12), row.high.y}}, labelOfTrack(ui.scene(), key), colour::label, 0,
              Font::Small);
    ImGui::GetWindowDrawList()->AddLine({scale.left, y}, {scale.right, y}, colour::line, pt(1));
    ImGui::GetWindowDrawList()->AddLine({xOf(track.keyframes.front()), y}, {xOf(track.keyframes.back()), y},
                                        colour::withAlpha(colour::accent, 110), pt(2));
    for (const Keyframe& keyframe : track.keyframes) {
        const glm::vec2 centre(xOf(keyframe), y);
        paintDiamond(centre, keyframe.frame == ui.work.session.frame() ? colour::accent : colour::label,
                     keyframe.frame <= scale.frames);
        ui.mark(fmt::format("keyframe/{}/{}", key.text(), keyframe.frame), {centre - pt(4), centre + pt(4)});
    }
    if (ImGui::BeginPopup("keyframe")) {
        if (const auto chosen = std::ranges::find(track.keyframes, held, &Keyframe::frame);
            chosen != track.keyframes.end())
            keyframeMenu(ui, key, *chosen);
        ImGui::EndPopup();
    }
}

} // namespace

void keyTimeline(Ui& ui, const Rect& area) {
    Workspace& work = ui.work;
    Animation& animation = ui.scene().animation;
    const FrameScale scale{area.low.x + pt(176), std::max(area.high.x - pt(22), area.low.x + pt(200)),
                           animation.frames};
    ImGui::SetCursorScreenPos(im(area.low));
    for (const std::string_view id : {"previous-key", "play", "next-key"}) {
        actionButton(ui, id, {}, id == "play" ? ButtonStyle::Primary : ButtonStyle::Plain,
                     id == "play" && work.playback.isOn() ? icon::pause : "");
        ImGui::SameLine(0, pt(4));
    }
    std::uint32_t frame = work.session.frame();
    const auto frames = static_cast<double>(animation.frames);
    numberField(ui, frame, {1, frames, 1, frames}, 1, scale.left - pt(14) - ImGui::GetCursorScreenPos().x);
    ui.mark("frame-number");
    tooltip(ui, "The frame");
    if (frame != work.session.frame())
        work.goToFrame(frame);
    const Rect ruler{{scale.left - pt(8), area.low.y}, {scale.right + pt(8), lastItem().high.y}};
    frameRuler(ui, ruler, scale);
    const float x = scale.xOf(work.session.frame());
    paintBox({{x - pt(1), area.low.y}, {x + pt(1), area.high.y}}, colour::accent, 0);

    ImGui::SetCursorScreenPos({area.low.x, ruler.high.y + pt(3)});
    ImGui::BeginChild("tracks", {area.size().x, std::max(area.high.y - ruler.high.y - pt(3), 1.0F)}, false,
                      ImGuiWindowFlags_NoBackground);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, 0});
    if (animation.keys.empty())
        paragraph("Press the diamond beside a value to key it. Then go to another frame, and change it.", colour::faint,
                  Font::Small);
    for (auto& [key, track] : animation.keys) {
        ImGui::PushID(key.text().c_str());
        trackRow(ui, key, track, scale);
        ImGui::PopID();
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
}

} // namespace orbfill::editor
