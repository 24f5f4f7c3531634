#pragma once

#include "app/editor/engine/mailbox.hpp"

#include <condition_variable>
#include <deque>
#include <thread>

namespace orbfill::editor {

/// A thread for small files, so that a save waits for neither a slow disk nor a long render. Tasks run in order and
/// must not throw. All of them are finished before it is destroyed.
class DiskQueue {
public:
    DiskQueue() : thread_([this] { run(); }) {}
    ~DiskQueue();

    void post(Task task);

private:
    void run();

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Task> tasks_; ///< an empty task ends the thread
    std::thread thread_;
};

} // namespace orbfill::editor
