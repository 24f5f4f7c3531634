#include "app/editor/engine/disk_queue.hpp"

namespace orbfill::editor {

DiskQueue::~DiskQueue() {
    post({});
    thread_.join();
}

void DiskQueue::post(Task task) {
    const std::lock_guard lock(mutex_);
    tasks_.push_back(std::move(task));
    changed_.notify_one();
}

void DiskQueue::run() {
    while (true) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this] { return !tasks_.empty(); });
        const Task task = std::move(tasks_.front());
        tasks_.pop_front();
        lock.unlock();
        if (!task)
            return;
        task();
    }
}

} // namespace orbfill::editor
