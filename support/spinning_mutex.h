#pragma once

#include <chrono>
#include <mutex>

namespace jfrnative {

// For a lock that is mostly held for less time than it takes to sleep and be woken.
class SpinningMutex {
 public:
  void lock() {
    if (mutex_.try_lock()) return;
    const auto end = std::chrono::steady_clock::now() + kLongestSpin;
    while (std::chrono::steady_clock::now() < end) {
      if (mutex_.try_lock()) return;
    }
    mutex_.lock();
  }
  void unlock() { mutex_.unlock(); }

 private:
  static constexpr std::chrono::microseconds kLongestSpin{3};

  std::mutex mutex_;
};

}  // namespace jfrnative
