#include "recorder/clock.h"

#include <cmath>
#include <ctime>

#include "support/error.h"
#include "support/file.h"

namespace jfrnative {
namespace {

constexpr int64_t kShortestCalibration = 20'000'000;
constexpr int64_t kLargestSlew = 1'000'000;  // a larger error, as after a migration, is stepped over

int64_t read_system_clock(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return time.tv_sec * kTicksPerSecond + time.tv_nsec;
}

}  // namespace

bool kernel_trusts_cycle_counter() {
  try {
    return read_file("/sys/devices/system/clocksource/clocksource0/current_clocksource") == kCycleCounterClockSource;
  } catch (const Error&) {
    return false;
  }
}

Clock::Clock() : origin_(read_system_clock(CLOCK_MONOTONIC) - 1), last_(sample()) {}

int64_t Clock::epoch_nanos() {
  return read_system_clock(CLOCK_REALTIME);
}

int64_t Clock::system_ticks() const {
  return read_system_clock(CLOCK_MONOTONIC) - origin_;
}

// The tightest of several readings, since any one may be interrupted.
Clock::Sample Clock::sample() const {
  Sample best{};
  uint64_t best_width = UINT64_MAX;
  for (int i = 0; i < 5; i++) {
    const uint64_t before = read_cycle_counter();
    const int64_t ticks = system_ticks();
    const uint64_t width = read_cycle_counter() - before;
    if (width < best_width) best = {before + width / 2, ticks}, best_width = width;
  }
  return best;
}

void Clock::steer() {
  const Sample current = sample();
  if (current.ticks - last_.ticks < kShortestCalibration) return;
  const Sample previous = std::exchange(last_, current);
  if (current.cycles <= previous.cycles || !kernel_trusts_cycle_counter()) return publish(0, 0);

  const Line& line = lines_[version_ % 2];
  int64_t error = line.slope == 0 ? 0 : current.ticks - (line.offset + scale(current.cycles, line.slope));
  if (std::abs(error) > kLargestSlew) error = 0;
  // The new line starts on the old one, and meets the system's clock two seconds later.
  const double rate =
      static_cast<double>(current.ticks - previous.ticks) / static_cast<double>(current.cycles - previous.cycles);
  const double correction = 1 + static_cast<double>(error) / (2 * kTicksPerSecond);
  const auto slope = static_cast<uint64_t>(std::ldexp(rate * correction, kSlopeShift));
  publish(slope, current.ticks - error - scale(current.cycles, slope));
}

void Clock::publish(uint64_t slope, int64_t offset) {
  Line& line = lines_[(version_ + 1) % 2];
  line.slope = slope;
  line.offset = offset;
  version_++;
}

}  // namespace jfrnative
