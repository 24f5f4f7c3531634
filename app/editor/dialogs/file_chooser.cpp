#include "app/editor/dialogs/file_chooser.hpp"

#include "app/editor/commands/documents.hpp"
#include "app/editor/commands/icons.hpp"
#include "app/editor/dialogs/modal.hpp"
#include "app/editor/widgets/basics.hpp"
#include "packing/files/atomic_file.hpp"

namespace orbfill::editor {

namespace fs = std::filesystem;
using Outcome = platform::FileDialog::Outcome;

void FileChooser::draw(Ui& ui) {
    if (!started_)
        start(ui.work);
    native_ ? drawNative(ui) : drawTyped(ui);
}

void FileChooser::start(Workspace& work) {
    const platform::FileQuestion& question = work.fileRequest->question;
    started_ = needsFocus_ = true;
    typed_ = (question.saving ? question.suggestion : question.suggestion / "").string();
    listed_.clear();
    if (!work.settings.nativeDialogs)
        return;
    answer_ = std::make_shared<std::optional<NativeAnswer>>();
    native_ = std::make_unique<platform::FileDialog>(question,
                                                     [&work, answer = answer_](Outcome outcome, const fs::path& file) {
                                                         work.mailbox.post([=] { *answer = {outcome, file}; });
                                                     });
}

void FileChooser::finish(Workspace& work, const std::optional<fs::path>& file, bool confirmed) {
    const FileRequest request = *std::exchange(work.fileRequest, std::nullopt);
    started_ = false;
    native_.reset();
    if (!file)
        return;
    const Task use = [chosen = request.chosen, path = *file] { chosen(path); };
    request.question.saving && !confirmed ? confirmReplacing(work, *file, use) : use();
}

void FileChooser::drawNative(Ui& ui) {
    if (const std::optional<NativeAnswer> answer = *answer_) {
        if (answer->outcome == Outcome::Unavailable)
            return native_.reset();
        return finish(ui.work, answer->outcome == Outcome::Chosen ? std::optional(answer->file) : std::nullopt, true);
    }
    std::optional<std::size_t> pressed;
    const bool left = modal(ui, "native", ui.work.fileRequest->question.title, 400, [&] {
        paragraph("Choose in the window that has opened.");
        pressed = answerButtons(ui, std::array<std::string, 2>{"Type a path instead", "Cancel"});
    });
    if (pressed == 0U)
        native_.reset();
    else if (pressed || left)
        finish(ui.work, std::nullopt, false);
}

fs::path FileChooser::typedPath(const platform::FileQuestion& question) const {
    if (typed_.starts_with("~/"))
        return platform::homeFolder() / typed_.substr(2);
    return ((question.saving ? question.suggestion.parent_path() : question.suggestion) / typed_).lexically_normal();
}

bool FileChooser::drawFolder(const platform::FileQuestion& question) {
    constexpr std::size_t mostEntries = 5000;
    const fs::path folder = typedPath(question).parent_path();
    if (std::exchange(listed_, folder) != folder) {
        entries_.assign(1, {false, ".."});
        std::error_code unreadable;
        for (fs::directory_iterator entry(folder, unreadable), end; entry != end && entries_.size() < mostEntries;
             entry.increment(unreadable)) {
            const bool isFile = !entry->is_directory(unreadable);
            const std::string name = entry->path().filename().string();
            if (!name.starts_with('.') &&
                (!isFile || std::count(question.extensions.begin(), question.extensions.end(), extensionOf(name)) > 0))
                entries_.push_back({isFile, name});
        }
        std::sort(entries_.begin() + 1, entries_.end());
    }
    bool opened = false;
    ImGui::PushStyleColor(ImGuiCol_ChildBg, colour::well);
    ImGui::BeginChild("folder", {0, pt(240)});
    for (const Entry& entry : entries_) {
        const bool clicked = ImGui::InvisibleButton(fmt::format("{}", &entry - entries_.data()).c_str(),
                                                    {ImGui::GetContentRegionAvail().x, pt(20)});
        if (!ImGui::IsItemVisible())
            continue;
        if (ImGui::IsItemHovered())
            paintBox(lastItem(), colour::control);
        paintText(lastItem().inset({pt(8), 0}), entry.isFile ? icon::file : icon::folder, colour::faint);
        paintText(lastItem().inset({pt(30), 0}), entry.name, colour::text);
        if (clicked)
            typed_ = (entry.isFile ? folder / entry.name
                                   : folder / entry.name / (question.saving ? typedPath(question).filename() : ""))
                         .lexically_normal()
                         .string();
        opened =
            opened || (entry.isFile && ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) &&
                       typedPath(question).filename() == entry.name);
    }
    ImGui::EndChild();
    ImGui::PopStyleColor();
    return opened;
}

void FileChooser::drawTyped(Ui& ui) {
    const platform::FileQuestion question = ui.work.fileRequest->question;
    bool accepted = false;
    std::optional<std::size_t> pressed;
    const bool left = modal(ui, "path", question.title, 560, [&] {
        if (std::exchange(needsFocus_, false))
            ImGui::SetKeyboardFocusHere();
        accepted = textField("##path", typed_, ImGui::GetContentRegionAvail().x, "A file's path", true);
        ui.mark("path");
        accepted = drawFolder(question) || accepted;
        pressed = answerButtons(ui, std::array<std::string, 2>{question.saving ? "Save" : "Open", "Cancel"});
    });
    std::error_code unknown;
    if (left || pressed == 1U) {
        finish(ui.work, std::nullopt, false);
    } else if ((accepted || pressed) && is_directory(typedPath(question), unknown)) {
        typed_ = (typedPath(question) / "").string();
    } else if (accepted || pressed) {
        finish(ui.work, typedPath(question), false);
    }
}

} // namespace orbfill::editor
