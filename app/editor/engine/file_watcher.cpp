#include "app/editor/engine/file_watcher.hpp"

#include <utility>

namespace orbfill::editor {

FileWatcher::FileWatcher(Changed changed)
    : changed_(std::move(changed)), thread_([this](const std::stop_token& stop) { run(stop); }) {}

void FileWatcher::watch(const std::vector<std::filesystem::path>& files) {
    const std::lock_guard lock(mutex_);
    const auto before = std::exchange(files_, {});
    for (const std::filesystem::path& file : files)
        files_[file] = before.contains(file) ? before.at(file) : Watched{FileVersion(file), {}};
}

bool FileWatcher::hasSettledOnChange(const FileVersion& now) {
    const std::lock_guard lock(mutex_);
    const auto found = files_.find(now.path);
    return found != files_.end() && std::exchange(found->second.lastSeen, now) == now &&
           std::exchange(found->second.reported, now) != now;
}

void FileWatcher::run(const std::stop_token& stop) {
    constexpr std::chrono::milliseconds interval(300);
    std::condition_variable_any sleep;
    while (!stop.stop_requested()) {
        std::unique_lock lock(mutex_);
        sleep.wait_for(lock, stop, interval, [] { return false; });
        const auto files = files_;
        lock.unlock(); // a slow disk must not hold up watch()
        for (const auto& file : files)
            if (hasSettledOnChange(FileVersion(file.first)))
                changed_(file.first);
    }
}

} // namespace orbfill::editor
