#pragma once

#include "packing/platform/handle.hpp"

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <thread>
#include <vector>

namespace orbfill::platform {

/// Where this user's programs keep their settings.
std::filesystem::path configurationFolder();

/// Where this user's Orbfill settings belong. It need not exist yet. ORBFILL_SETTINGS overrides it.
std::filesystem::path settingsFolder();

std::filesystem::path homeFolder();

/// A claim on a folder that ends with its owner or with the process, however that dies.
using FolderLock = std::shared_ptr<void>;

/// Null if another holds it, or it cannot be opened.
FolderLock lockFolder(const std::filesystem::path& folder);

struct FileQuestion {
    std::string title;
    bool saving = false;
    std::filesystem::path suggestion;    ///< a file to save as, or the folder to open from
    std::vector<std::string> extensions; ///< with their dots, in lower case; none: any file
};

/// The desktop's own file dialog, run beside the program. It asks before replacing a file. Destroying it closes it.
class FileDialog {
public:
    enum class Outcome { Chosen, Cancelled, Unavailable };

    /// Called once, on any thread.
    using Reply = std::function<void(Outcome, const std::filesystem::path&)>;

    FileDialog(const FileQuestion& question, const Reply& reply);
    ~FileDialog();

private:
    Handle dialog_{}; ///< the process or thread that shows it
    std::thread reader_;
};

} // namespace orbfill::platform
