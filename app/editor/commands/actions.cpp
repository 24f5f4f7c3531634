#include "app/editor/commands/actions.hpp"

#include "app/editor/commands/action_table.hpp"

#include <algorithm>
#include <sstream>

namespace orbfill::editor {
namespace {

std::string lowered(std::string text) {
    std::transform(text.begin(), text.end(), text.begin(), [](unsigned char letter) { return std::tolower(letter); });
    return text;
}

} // namespace

std::span<const Action> actions() {
    static const std::vector<Action> table = makeActionTable();
    return table;
}

const Action& actionNamed(std::string_view id) {
    for (const Action& action : actions())
        if (action.id == id)
            return action;
    throw std::logic_error(fmt::format("no action is named {}", id));
}

const Action* actionOfChord(std::string_view chord) {
    for (const Action& action : actions())
        if (std::find(action.chords.begin(), action.chords.end(), chord) != action.chords.end())
            return &action;
    return nullptr;
}

void perform(Workspace& work, const Action& action) {
    if (action.isEnabled(work))
        action.run(work);
}

std::vector<const Action*> searchActions(std::string_view query) {
    const std::string sought = lowered(std::string(query));
    std::vector<const Action*> found;
    for (const Action& action : actions()) {
        const std::string text = lowered(fmt::format("{} {}", action.menu, action.label));
        std::istringstream words(sought);
        bool matches = true;
        for (std::string word; words >> word;)
            matches = matches && text.find(word) != std::string::npos;
        if (matches)
            found.push_back(&action);
    }
    std::stable_partition(found.begin(), found.end(),
                          [&](const Action* action) { return lowered(action->label).starts_with(sought); });
    return found;
}

} // namespace orbfill::editor
