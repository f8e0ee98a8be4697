#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "recorder/cycle_counter.h"
#include "repository/chunk_header.h"

namespace jfrnative {

// Whether a Clock can use it.
bool kernel_trusts_cycle_counter();

// Ticks are nanoseconds of CLOCK_MONOTONIC since this object was made. While steer() is called about once a second,
// they are computed from the CPU's cycle counter, which is twice as quick to read, and kept from drifting.
//
// The one thread that steers fills the line that is not in use and then counts `version_` up. A reader retries if
// `version_` changed under it, and never waits for the writer, so it may be a signal handler that interrupted it.
class Clock {
 public:
  Clock();

  int64_t now() const {
    for (;;) {
      const uint32_t version = version_.load(std::memory_order_acquire);
      const Line& line = lines_[version % 2];
      const uint64_t slope = line.slope.load(std::memory_order_acquire);
      if (slope == 0) return system_ticks();
      const int64_t offset = line.offset.load(std::memory_order_acquire);
      const int64_t ticks = offset + scale(read_cycle_counter(), slope);
      if (version_.load(std::memory_order_relaxed) == version) return ticks;
    }
  }

  // The clock of Instant.now().
  static int64_t epoch_nanos();
  Moment moment() const { return {epoch_nanos(), now()}; }

  void steer();

 private:
  static constexpr int kSlopeShift = 40;

  struct Line {
    std::atomic<uint64_t> slope = 0;
    std::atomic<int64_t> offset = 0;
  };
  struct Sample {
    uint64_t cycles;
    int64_t ticks;
  };

  static int64_t scale(uint64_t cycles, uint64_t slope) {
    return static_cast<int64_t>(static_cast<__uint128_t>(cycles) * slope >> kSlopeShift);
  }
  int64_t system_ticks() const;
  Sample sample() const;
  void publish(uint64_t slope, int64_t offset);

  std::atomic<uint32_t> version_ = 0;
  std::array<Line, 2> lines_;
  int64_t origin_ = 0;
  Sample last_{};
};

}  // namespace jfrnative
