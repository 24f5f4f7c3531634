#pragma once

#include <functional>
#include <mutex>
#include <utility>
#include <vector>

namespace orbfill::editor {

using Task = std::function<void()>;

/// Carries work from any thread to the interface's.
class Mailbox {
public:
    /// `wake` rouses the interface's thread, and may be called from any other.
    explicit Mailbox(Task wake) : wake_(std::move(wake)) {}

    void wake() const { wake_(); }

    void post(Task task) {
        {
            const std::lock_guard lock(mutex_);
            tasks_.push_back(std::move(task));
        }
        wake_();
    }

    /// Runs what has been posted. Returns whether there was anything.
    bool deliver() {
        std::unique_lock lock(mutex_);
        const std::vector<Task> tasks = std::exchange(tasks_, {});
        lock.unlock();
        for (const Task& task : tasks)
            task();
        return !tasks.empty();
    }

private:
    Task wake_;
    std::mutex mutex_;
    std::vector<Task> tasks_;
};

} // namespace orbfill::editor
