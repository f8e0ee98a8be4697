#pragma once

#include <atomic>
#include <cstdint>

namespace jfrnative {

// Lets events through at no more than a given rate, evenly, apart from a burst of a tenth of a period's worth after a
// quiet time. Thread-safe.
//
// `next_` is when the next event is due if none comes early. A thread claims an event by moving it on with a
// compare-and-swap. Nothing else is published through it, so every access is relaxed.
class Throttle {
 public:
  // As in EventSettings: a negative count, or a period that is not positive, is no limit.
  void set(int64_t events, int64_t period_millis);
  // Infinite if there is no limit.
  double events_per_second() const;
  bool accept(int64_t ticks);

 private:
  static constexpr int64_t kClosed = -1;

  std::atomic<int64_t> spacing_ = 0;  // in ticks
  std::atomic<int64_t> burst_ = 0;    // how early an event may be
  std::atomic<int64_t> next_ = 0;
};

}  // namespace jfrnative
