#include "app/editor/commands/actions.hpp"

#include "packing/base/words.hpp"

#include <algorithm>
#include <sstream>

namespace orbfill::editor {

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
    const std::string sought = lowerCase(query);
    std::vector<const Action*> found;
    for (const Action& action : actions()) {
        const std::string text = lowerCase(fmt::format("{} {}", action.menu, action.label));
        std::istringstream words(sought);
        bool matches = true;
        for (std::string word; words >> word;)
            matches = matches && text.find(word) != std::string::npos;
        if (matches)
            found.push_back(&action);
    }
    std::stable_partition(found.begin(), found.end(),
                          [&](const Action* action) { return lowerCase(action->label).starts_with(sought); });
    return found;
}

} // namespace orbfill::editor
