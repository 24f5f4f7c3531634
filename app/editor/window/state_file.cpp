#include "app/editor/window/state_file.hpp"

#include "packing/scene/scene_json.hpp"

#include <nlohmann/json.hpp>

#include <fstream>

namespace orbfill::editor {

StateFile::StateFile() {
    if (const char* path = std::getenv("ORBFILL_EDITOR_STATE"))
        path_ = path;
}

void StateFile::write(const Ui& ui, bool shown) {
    if (!wanted())
        return;
    frames_ += shown ? 1 : 0;
    const Workspace& work = ui.work;
    const Report& report = *work.report;
    const bool current = report.frameScene == work.session.scene() && report.frameNumber == work.session.frame();
    nlohmann::json controls = nlohmann::json::object();
    for (const auto& [name, where] : *ui.landmarks)
        controls[name] = {where.low.x, where.low.y, where.high.x, where.high.y};
    const nlohmann::json state = {
        {"frames", frames_},
        {"scene", formatScene(*work.session.scene())},
        {"name", work.session.name()},
        {"modified", work.session.modified()},
        {"current", current},
        {"packed", current && report.status.stop != Stop::NotYet},
        {"resting", current && !report.busySince && !work.engine.hasJobs()},
        {"frame", report.frameNumber},
        {"packings", report.packings},
        {"spheres", report.frameSpheres},
        {"samples", report.samples},
        {"problem", work.worded(report.problem)},
        {"faulty", work.faultyKey() ? work.faultyKey()->text() : ""},
        {"notice", work.notice ? work.notice->text : ""},
        {"prompt", work.prompts.empty() ? "" : work.prompts.front().title},
        {"tool", static_cast<int>(work.view.tool)},
        {"settled", std::exchange(controls_, controls.dump()) == controls.dump()},
        {"controls", controls},
        {"typing", ImGui::GetIO().WantTextInput},
    };
    const std::string text = state.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    if (std::exchange(written_, text) == text)
        return;
    // Not through writeFile, which waits for the disk.
    const std::filesystem::path staged = path_.string() + ".new";
    std::ofstream(staged) << text;
    rename(staged, path_);
}

} // namespace orbfill::editor
