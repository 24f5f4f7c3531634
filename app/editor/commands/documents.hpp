#pragma once

#include "app/editor/commands/workspace.hpp"
#include "app/editor/model/presets.hpp"

namespace orbfill::editor {

// Whatever would replace a changed scene asks first, and whatever fails leaves the current scene as it is.

/// Opens `file`, or the first preset if that is empty. If that fails, Workspace::receive throws the Error.
void openAtStart(Workspace& work, const std::filesystem::path& file, const OpenOptions& options);

void newScene(Workspace& work);
void openPreset(Workspace& work, const Preset& preset);
void openFile(Workspace& work, const std::filesystem::path& file);
void chooseAndOpen(Workspace& work);

/// `then` runs once the scene is on the disk. Save asks before it replaces what something else has written.
void save(Workspace& work, const Task& then = {});
void saveAs(Workspace& work, const Task& then = {});
void quit(Workspace& work);

/// A scene or cache opens, a mesh becomes the container, a picture colours the spheres, an HDR lights them, and a
/// sphere list is pinned. A mesh that falls on a layer becomes one of its pieces.
void dropFile(Workspace& work, const std::filesystem::path& file, std::optional<std::size_t> layer = {});

/// Where the dialogs start, and where one-click files go: beside the scene, or else the folder last written to, or else
/// the working folder.
std::filesystem::path homeOfScene(const Workspace& work);

void chooseFile(Workspace& work, FileKind kind, PathTask chosen);

/// Asks for a file to write, and proposes a free name: the scene's, with `suffix`. A name typed without an extension
/// gets the first of `extensions`.
void chooseTarget(Workspace& work, std::string title, std::string_view suffix, std::vector<std::string> extensions,
                  const PathTask& chosen);

/// Runs `write` at once if the file is new, otherwise when the user has agreed.
void confirmReplacing(Workspace& work, const std::filesystem::path& file, const Task& write);

} // namespace orbfill::editor
