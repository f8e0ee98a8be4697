#pragma once

#include <functional>
#include <mutex>
#include <utility>
#include <vector>

namespace jfrnative {

// Something that happens once, and the work that waits for it. Thread-safe. The work runs with no lock held.
template <typename... Args>
class Milestone {
 public:
  // False if it has been reached, in which case the work is the caller's to do.
  bool defer(std::function<void(Args...)> work) {
    const std::lock_guard lock(mutex_);
    if (!reached_) waiting_.push_back(std::move(work));
    return !reached_;
  }

  void reach(Args... args) {
    std::unique_lock lock(mutex_);
    reached_ = true;
    const auto waiting = std::exchange(waiting_, {});
    lock.unlock();
    for (const auto& work : waiting) work(args...);
  }

 private:
  std::mutex mutex_;
  bool reached_ = false;
  std::vector<std::function<void(Args...)>> waiting_;
};

}  // namespace jfrnative
