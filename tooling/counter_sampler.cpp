#include "tooling/counter_sampler.h"

#include <atomic>

#include "support/native_thread.h"

namespace jfrnative::tooling {

void CounterSampler::add(int64_t* counter, std::function<int64_t()> read) {
  const std::lock_guard lock(mutex_);
  if (stopped_) return;
  counters_.emplace_back(counter, std::move(read));
  if (!thread_.joinable()) thread_ = start_native_thread("jfrnative stat", [this] { run(); });
}

void CounterSampler::stop() {
  std::unique_lock lock(mutex_);
  stopped_ = true;
  std::thread thread = std::move(thread_);
  lock.unlock();
  stopping_.notify_one();
  if (thread.joinable()) thread.join();
}

void CounterSampler::run() {
  constexpr std::chrono::milliseconds kInterval(200);
  std::unique_lock lock(mutex_);
  while (!stopped_) {
    for (const auto& [counter, read] : counters_) std::atomic_ref(*counter).store(read(), std::memory_order_relaxed);
    stopping_.wait_for(lock, kInterval);
  }
}

}  // namespace jfrnative::tooling
