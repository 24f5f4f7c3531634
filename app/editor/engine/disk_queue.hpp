#pragma once

#include "app/editor/engine/mailbox.hpp"

#include <future>

namespace orbfill::editor {

/// Works on small files in the background, so that a save waits for neither a slow disk nor a long render. Tasks run in
/// order and must not throw. All of them are finished before it is destroyed.
class DiskQueue {
public:
    /// Only from the interface's thread.
    void post(Task task) {
        last_ = std::async(std::launch::async, [before = std::move(last_), task = std::move(task)]() mutable noexcept {
            if (before.valid())
                before.get();
            std::exchange(task, {})();
        });
    }

private:
    std::future<void> last_;
};

} // namespace orbfill::editor
