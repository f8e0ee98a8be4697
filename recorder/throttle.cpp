#include "recorder/throttle.h"

#include <algorithm>

#include "repository/chunk_header.h"

namespace jfrnative {

void Throttle::set(int64_t events, int64_t period_millis) {
  constexpr int64_t kTicksPerMilli = kTicksPerSecond / 1000;
  constexpr int64_t kBurstsPerPeriod = 10;
  const int64_t period = std::clamp<int64_t>(period_millis, 0, INT64_MAX / 4 / kTicksPerMilli) * kTicksPerMilli;
  int64_t spacing = events == 0 ? kClosed : 0;
  if (events > 0) spacing = period / events;
  burst_.store(period / kBurstsPerPeriod, std::memory_order_relaxed);
  if (spacing_.exchange(spacing, std::memory_order_relaxed) != spacing) next_.store(0, std::memory_order_relaxed);
}

double Throttle::events_per_second() const {
  const int64_t spacing = spacing_.load(std::memory_order_relaxed);
  return spacing == kClosed ? 0 : static_cast<double>(kTicksPerSecond) / static_cast<double>(spacing);
}

bool Throttle::accept(int64_t ticks) {
  const int64_t spacing = spacing_.load(std::memory_order_relaxed);
  if (spacing <= 0) return spacing != kClosed;
  int64_t next = next_.load(std::memory_order_relaxed);
  do {
    if (ticks < next - burst_.load(std::memory_order_relaxed)) return false;
  } while (!next_.compare_exchange_weak(next, std::max(next, ticks) + spacing, std::memory_order_relaxed));
  return true;
}

}  // namespace jfrnative
