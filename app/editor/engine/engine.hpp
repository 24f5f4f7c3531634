#pragma once

#include "app/editor/engine/mailbox.hpp"
#include "app/editor/engine/messages.hpp"

#include <condition_variable>
#include <deque>
#include <thread>

namespace orbfill::editor {

class GpuWorker;

/// GPU work that is done once, such as an export.
struct Job {
    std::string label; ///< shown with its progress; empty for what is over at once

    /// Runs on the engine's thread, on the scene as it was when the job was posted. What it returns, if anything, runs
    /// on the interface's thread.
    std::function<Task(GpuWorker&, const Progress&)> work;

    /// Runs on the interface's thread with what the work threw.
    std::function<void(const std::exception_ptr&)> failed{};

    /// Once it first reports progress it uses the worker no more, which then follows the latest request in its pauses.
    bool leavesWorkerFree = false;
};

/// Runs a GpuWorker on a thread and an OpenGL context of its own, so that no compile, load or export holds up the
/// window. Pictures cross over in host memory: a context shared with the window would, on software GL, queue the
/// window's drawing behind ours. A lost context is replaced, and the packing made again in
/// shorter dispatches; but a scene that keeps bringing the device down waits for the user.
class Engine {
public:
    /// `device` is as for gpu::chooseDevice(). If there is none such, it takes the usual one.
    Engine(Mailbox& mailbox, std::string device);

    // After either of these, the engine starts afresh.

    using DeviceTask = std::function<void(const std::vector<gpu::Candidate>&)>;
    /// `take` runs on the interface's thread.
    void listDevices(DeviceTask take);
    void useDevice(std::string device);

    void request(const Request& request);
    void post(Job job);

    /// Cancels the job or the load in hand, and the jobs that wait.
    void cancel();

    /// Whether a job with a label is in hand or waiting.
    bool hasJobs() const;

    std::shared_ptr<const Report> report() const;

private:
    void run(const std::stop_token& stop);
    void runOnDevice(int failures);
    void awaitRetry(int failures);
    void serve(GpuWorker& worker);
    void publishWork(const GpuWorker& worker, bool evenIfUnchanged);
    void serveBesideJob(GpuWorker& worker);
    void runJob(GpuWorker& worker, const Job& job);
    void failJobs(const std::exception_ptr& failure);
    void showProgress(const std::string& label, double fraction);
    void publish(const std::function<void(Report&)>& change);

    Mailbox& mailbox_;
    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    Request request_;
    std::deque<std::pair<Job, Request>> jobs_; ///< the first stays here until it is done
    std::shared_ptr<const Report> report_ = std::make_shared<const Report>();
    std::string device_;
    DeviceTask takeDevices_;
    bool startsAfresh_ = false;
    bool requested_ = false;
    bool cancelled_ = false;
    std::stop_token stop_;
    Clock::time_point nextProgress_;
    Clock::time_point nextTurn_; ///< of the worker, beside a job
    std::string deviceNews_;
    bool isBesideJob_ = false;
    std::jthread thread_;
};

} // namespace orbfill::editor
