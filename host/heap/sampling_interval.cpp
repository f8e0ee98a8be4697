#include "host/heap/sampling_interval.h"

#include <algorithm>

#include "repository/chunk_header.h"

namespace jfrnative::host {

void SamplingInterval::restart(int64_t ticks) {
  const std::lock_guard lock(mutex_);
  bytes_ = kSmallest;
  window_start_ = ticks;
  window_bytes_ = window_samples_ = 0;
}

bool SamplingInterval::count(int64_t ticks, int64_t weight, double wanted_per_second) {
  constexpr int kSamplesPerWindow = 128;
  constexpr double kSecondsPerWindow = 0.25;
  const std::lock_guard lock(mutex_);
  window_bytes_ += weight;
  const double seconds = static_cast<double>(std::max<int64_t>(ticks - window_start_, 1)) / kTicksPerSecond;
  if (++window_samples_ < kSamplesPerWindow && seconds < kSecondsPerWindow) return false;
  const double fitting = static_cast<double>(window_bytes_) / seconds / wanted_per_second;
  // It grows by steps, since a burst says little about what follows.
  constexpr double kLargestStep = 4;
  const int next = static_cast<int>(std::clamp<double>(std::min(fitting, bytes() * kLargestStep), kSmallest, kLargest));
  window_start_ = ticks;
  window_bytes_ = window_samples_ = 0;
  return bytes_.exchange(next) != next;
}

}  // namespace jfrnative::host
