#include "app/editor/dialogs/dialogs.hpp"

#include "app/editor/dialogs/modal.hpp"
#include "app/editor/widgets/basics.hpp"

#include <imgui_internal.h>

namespace orbfill::editor {
namespace {

void drawPrompt(Ui& ui) {
    const Prompt prompt = ui.work.prompts.front();
    std::vector<std::string> labels(prompt.answers.size());
    std::transform(prompt.answers.begin(), prompt.answers.end(), labels.begin(),
                   [](const auto& answer) { return answer.label; });
    std::optional<std::size_t> pressed;
    const bool left = modal(ui, "prompt", prompt.title, 460, [&] {
        paragraph(prompt.text);
        pressed = answerButtons(ui, labels);
    });
    if (!left && !pressed)
        return;
    ui.work.prompts.pop_front();
    if (const Task& run = prompt.answers[pressed.value_or(labels.size() - 1)].run)
        ui.later.push_back(run);
}

} // namespace

bool Dialogs::draw(Ui& ui) {
    Workspace& work = ui.work;
    if (!work.prompts.empty()) {
        drawPrompt(ui);
    } else if (work.fileRequest) {
        fileChooser_.draw(ui);
    } else if (work.dialog != Dialog::None) {
        work.dialog = drawChosen(ui) ? Dialog::None : work.dialog;
    } else {
        if (ImGui::GetTopMostPopupModal() != nullptr)
            ImGui::ClosePopupToLevel(0, true);
        return false;
    }
    return true;
}

bool Dialogs::drawChosen(Ui& ui) {
    switch (ui.work.dialog) {
    case Dialog::Gallery:
        return gallery(ui);
    case Dialog::Commands:
        return commands_.draw(ui);
    case Dialog::Export:
        return export_.draw(ui);
    case Dialog::Render:
        return render_.draw(ui);
    case Dialog::Viewer:
        return viewer_.draw(ui);
    default:
        return shortcutHelp(ui);
    }
}

} // namespace orbfill::editor
