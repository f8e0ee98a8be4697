#pragma once

#include <chrono>
#include <mutex>

#include "support/error.h"
#include "support/hash_map.h"
#include "support/log.h"

namespace jfrnative {

// One full disk fails many calls. Each cause is told once, and again only if it returns after a quiet minute.
class DiskWarnings {
 public:
  void report(const Error& failure) {
    const auto now = std::chrono::steady_clock::now();
    std::unique_lock lock(mutex_);
    const bool is_known = std::exchange(quiet_at_[failure.code()], now + std::chrono::minutes(1)) > now;
    lock.unlock();
    if (!is_known) warn("{}; events may be lost until that is over", failure.what());
  }

 private:
  std::mutex mutex_;
  HashMap<uint64_t, std::chrono::steady_clock::time_point> quiet_at_;
};

}  // namespace jfrnative
