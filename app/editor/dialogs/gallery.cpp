#include "app/editor/dialogs/dialogs.hpp"

#include "app/editor/commands/documents.hpp"
#include "app/editor/dialogs/modal.hpp"
#include "app/editor/widgets/basics.hpp"

#include <stb_image.h>

namespace orbfill::editor {
namespace {

SharedPicture decode(std::string_view jpeg) {
    Picture picture{.channels = 4};
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(jpeg.data()), static_cast<int>(jpeg.size()),
                              &picture.size.x, &picture.size.y, nullptr, 4),
        stbi_image_free);
    picture.bytes.assign(pixels.get(), pixels.get() + std::ptrdiff_t{4} * picture.size.x * picture.size.y);
    return std::make_shared<const Picture>(std::move(picture));
}

bool card(Ui& ui, const Preset& preset, const SharedPicture& thumbnail, float width) {
    const float height = std::floor(width * 0.66F);
    const std::string key = fmt::format("preset/{}", preset.key);
    const bool clicked = ImGui::InvisibleButton(key.c_str(), {width, height + pt(44)});
    ui.mark(key);
    const Rect image{lastItem().low, lastItem().low + glm::vec2(width, height)};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddImageRounded(ui.window.texture(key, thumbnail), im(image.low), im(image.high), {0, 0}, {1, 1},
                         IM_COL32_WHITE, pt(6));
    if (ImGui::IsItemHovered())
        list.AddRect(im(image.low), im(image.high), colour::accent, pt(6), 0, pt(2));
    paintText({image.at({0, 1}), image.high + glm::vec2(0, pt(24))}, preset.title, colour::text, 0, Font::Strong);
    paintText({image.at({0, 1}) + glm::vec2(0, pt(20)), image.high + glm::vec2(0, pt(38))}, preset.teaches,
              colour::label, 0, Font::Small);
    tooltip(ui, preset.teaches);
    return clicked;
}

} // namespace

bool gallery(Ui& ui) {
    constexpr std::size_t columns = 8;
    static std::vector<SharedPicture> thumbnails; // of built-in files, so they never change
    while (thumbnails.size() < presets().size())
        thumbnails.push_back(decode(presets()[thumbnails.size()].thumbnailJpeg()));

    bool chosen = false;
    const bool left = modal(ui, "gallery", "Presets", 1256, [&] {
        const float space = pt(10);
        const float width = std::floor((ImGui::GetContentRegionAvail().x + space) / columns - space);
        for (std::size_t index = 0; index < presets().size(); ++index) {
            if (index % columns != 0)
                ImGui::SameLine(0, space);
            if (card(ui, presets()[index], thumbnails[index], width)) {
                chosen = true;
                ui.later.emplace_back([&work = ui.work, index] { openPreset(work, presets()[index]); });
            }
        }
    });
    return left || chosen;
}

} // namespace orbfill::editor
