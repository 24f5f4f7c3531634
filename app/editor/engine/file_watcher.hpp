#pragma once

#include "packing/files/file_version.hpp"

#include <condition_variable>
#include <functional>
#include <map>
#include <thread>

namespace orbfill::editor {

/// Looks at some files a few times a second, which also works on network drives and for files that are replaced.
class FileWatcher {
public:
    using Changed = std::function<void(const std::filesystem::path&)>;

    /// `changed` is called on the watcher's thread, once a file has changed and then held still.
    explicit FileWatcher(Changed changed);

    /// Files that are new to it count as they are now.
    void watch(const std::vector<std::filesystem::path>& files);

private:
    struct Watched {
        FileVersion reported;
        FileVersion lastSeen;
    };

    void run(const std::stop_token& stop);
    bool hasSettledOnChange(const FileVersion& now);

    Changed changed_;
    std::mutex mutex_;
    std::map<std::filesystem::path, Watched> files_;
    std::jthread thread_;
};

} // namespace orbfill::editor
