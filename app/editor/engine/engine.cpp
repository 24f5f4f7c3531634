#include "app/editor/engine/engine.hpp"

#include "app/editor/engine/gpu_worker.hpp"
#include "packing/gpu/context.hpp"

#include <algorithm>

namespace orbfill::editor {

using namespace std::chrono_literals;

namespace {

constexpr int mostRetries = 2;

} // namespace

Engine::Engine(Mailbox& mailbox, std::string device)
    : mailbox_(mailbox), device_(std::move(device)), thread_([this](const std::stop_token& stop) { run(stop); }) {}

void Engine::listDevices(DeviceTask take) {
    const std::lock_guard lock(mutex_);
    takeDevices_ = std::move(take);
    startsAfresh_ = true;
    changed_.notify_one();
}

void Engine::useDevice(std::string device) {
    const std::lock_guard lock(mutex_);
    device_ = std::move(device);
    startsAfresh_ = true;
    changed_.notify_one();
}

void Engine::request(const Request& request) {
    const std::lock_guard lock(mutex_);
    if (request == request_)
        return;
    request_ = request;
    requested_ = true;
    changed_.notify_one();
}

void Engine::post(Job job) {
    const std::lock_guard lock(mutex_);
    jobs_.emplace_back(std::move(job), request_);
    changed_.notify_one();
}

void Engine::cancel() {
    const std::lock_guard lock(mutex_);
    cancelled_ = true;
    jobs_.resize(std::min<std::size_t>(jobs_.size(), 1));
}

bool Engine::hasJobs() const {
    const std::lock_guard lock(mutex_);
    return std::any_of(jobs_.begin(), jobs_.end(), [](const auto& job) { return !job.first.label.empty(); });
}

std::shared_ptr<const Report> Engine::report() const {
    const std::lock_guard lock(mutex_);
    return report_;
}

void Engine::run(const std::stop_token& stop) {
    stop_ = stop;
    for (int failures = 0; !stop_.stop_requested();) {
        try {
            runOnDevice(failures);
            failures = 0;
        } catch (const std::exception& error) {
            isBesideJob_ = false;
            failJobs(std::current_exception());
            const bool retries = ++failures <= mostRetries;
            publish([&](Report& report) {
                report.problem =
                    Message("{}. The scene is kept; {}", error.what(),
                            retries ? "trying again, more gently." : "change it, or press Reset, to go on.");
                report.job.reset();
                report.busySince.reset();
            });
            awaitRetry(failures);
        }
    }
}

void Engine::runOnDevice(int failures) {
    std::unique_lock lock(mutex_);
    const std::string wanted = device_;
    const DeviceTask take = std::exchange(takeDevices_, {});
    startsAfresh_ = false;
    lock.unlock();
    if (take)
        mailbox_.post([take, candidates = gpu::listDevices()] { take(candidates); });

    std::optional<gpu::Context> context;
    std::string news;
    try {
        context.emplace(wanted);
    } catch (const Error&) {
        context.emplace();
        news = fmt::format("{} cannot be used, so {} is. ", wanted, context->device().name);
    }
    context->dispatchBudget /= 1 << 2 * std::min(failures, mostRetries);
    GpuWorker worker([this](double fraction) { showProgress("Loading", fraction); });
    deviceNews_ = news + context->device().whyNoGpu;
    serve(worker);
}

/// A driver needs a moment to come back.
void Engine::awaitRetry(int failures) {
    std::unique_lock lock(mutex_);
    const Request failed = request_;
    const auto isAsked = [&] {
        return request_.scene != failed.scene || request_.restarts != failed.restarts || !jobs_.empty() ||
               startsAfresh_;
    };
    if (failures <= mostRetries)
        changed_.wait_for(lock, stop_, failures * 1s, [] { return false; });
    else
        changed_.wait(lock, stop_, isAsked);
}

void Engine::serve(GpuWorker& worker) {
    for (bool first = true;; first = false) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, stop_,
                      [&] { return first || requested_ || startsAfresh_ || !jobs_.empty() || worker.hasWork(); });
        if (stop_.stop_requested() || (startsAfresh_ && jobs_.empty()))
            return;
        const std::optional<Job> job = jobs_.empty() ? std::nullopt : std::optional(jobs_.front().first);
        const Request request = job ? jobs_.front().second : request_;
        requested_ = job.has_value(); // after a job, return to the latest request
        cancelled_ = false;
        lock.unlock();

        nextProgress_ = Clock::now() + 200ms;
        worker.follow(request);
        if (!job && !first && !worker.hasWork() && !report()->busySince)
            continue;
        if (!report()->busySince)
            publish([](Report& report) { report.busySince = Clock::now(); });
        if (job)
            runJob(worker, *job);
        else if (worker.hasWork())
            worker.advance();
        publishWork(worker, job.has_value());
    }
}

void Engine::publishWork(const GpuWorker& worker, bool evenIfUnchanged) {
    // Figures alone are not worth a frame of the window for every slice of work.
    const std::shared_ptr<const Report> last = report();
    const Report& now = worker.report();
    if (!evenIfUnchanged && worker.hasWork() && now.frame == last->frame && now.frameScene == last->frameScene &&
        now.frameNumber == last->frameNumber && last->busySince && Clock::now() < *last->busySince + 200ms)
        return;
    publish([&](Report& report) {
        report = now;
        report.deviceNews = deviceNews_;
        report.job = isBesideJob_ ? last->job : std::nullopt;
        report.busySince = worker.hasWork() ? std::optional(Clock::now()) : std::nullopt;
    });
}

/// The two share the time evenly while both have work.
void Engine::serveBesideJob(GpuWorker& worker) {
    const Clock::time_point start = Clock::now();
    if (start < nextTurn_)
        return;
    std::unique_lock lock(mutex_);
    const Request request = request_;
    lock.unlock();
    worker.follow(request);
    if (!worker.hasWork() && !report()->busySince)
        return;
    if (worker.hasWork())
        worker.advance();
    publishWork(worker, false);
    nextTurn_ = Clock::now() + std::min<Clock::duration>(Clock::now() - start, 200ms);
}

void Engine::runJob(GpuWorker& worker, const Job& job) {
    if (!job.label.empty())
        publish([&](Report& report) { report.job = JobStatus{job.label}; });
    Task sequel;
    try {
        isBesideJob_ = job.leavesWorkerFree;
        sequel = job.work(worker, [&](double fraction) {
            showProgress(job.label, fraction);
            if (job.leavesWorkerFree)
                serveBesideJob(worker);
        });
    } catch (const gpu::ContextLost&) {
        throw;
    } catch (const std::exception&) {
        sequel = [failed = job.failed, failure = std::current_exception()] { failed(failure); };
    }
    isBesideJob_ = false;
    {
        const std::lock_guard lock(mutex_);
        jobs_.pop_front();
    }
    if (sequel)
        mailbox_.post(sequel);
}

void Engine::failJobs(const std::exception_ptr& failure) {
    const std::lock_guard lock(mutex_);
    for (const auto& job : std::exchange(jobs_, {}))
        mailbox_.post([failed = job.first.failed, failure] { failed(failure); });
}

void Engine::showProgress(const std::string& label, double fraction) {
    {
        const std::lock_guard lock(mutex_);
        if (cancelled_ || stop_.stop_requested())
            throw Cancelled();
    }
    if (Clock::now() < nextProgress_ || label.empty())
        return;
    nextProgress_ = Clock::now() + 100ms;
    publish([&](Report& report) { report.job = JobStatus{label, fraction}; });
}

void Engine::publish(const std::function<void(Report&)>& change) {
    auto next = std::make_shared<Report>(*report());
    change(*next);
    {
        const std::lock_guard lock(mutex_);
        report_ = std::move(next);
    }
    mailbox_.wake();
}

} // namespace orbfill::editor
