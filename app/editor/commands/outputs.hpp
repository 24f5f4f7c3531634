#pragma once

#include "app/editor/commands/workspace.hpp"
#include "app/pipeline/outputs.hpp"
#include "app/pipeline/sequence.hpp"

namespace orbfill::editor {

// Each of these is a job: it shows progress, can be cancelled, and first finishes the packing unless that is paused.
// The viewport stays live meanwhile.

/// Of an animation.
enum class Frames { Present, All };

void exportSpheres(Workspace& work, const std::filesystem::path& file, const MeshOptions& options = {},
                   Frames frames = Frames::Present);
void renderPicture(Workspace& work, const std::filesystem::path& file);
void renderSequence(Workspace& work, const std::filesystem::path& pattern, const Sequence& sequence);

// These ask nothing: they write beside the scene, under a numbered name that is still free.

void saveCache(Workspace& work);
/// Of the viewport as it is, finished or not.
void saveScreenshot(Workspace& work);

} // namespace orbfill::editor
