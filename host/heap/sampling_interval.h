#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>

namespace jfrnative::host {

// The mean number of bytes between allocation samples. It follows the program's rate of allocation, so that the VM
// takes about as many samples as are wanted, and those that a throttle would drop cost nothing. Thread-safe.
class SamplingInterval {
 public:
  static constexpr int kSmallest = 16 << 10;
  // A thread draws its next distance when it is sampled, so a longer one would hide it after its rate has fallen.
  static constexpr int kLargest = 4 << 20;

  int bytes() const { return bytes_.load(std::memory_order_relaxed); }
  void restart(int64_t ticks);
  // Counts a sample that stands for `weight` bytes. Returns whether bytes() has changed.
  bool count(int64_t ticks, int64_t weight, double wanted_per_second);

 private:
  std::atomic<int> bytes_ = kSmallest;
  std::mutex mutex_;
  int64_t window_start_ = 0;
  int64_t window_bytes_ = 0;
  int window_samples_ = 0;
};

}  // namespace jfrnative::host
