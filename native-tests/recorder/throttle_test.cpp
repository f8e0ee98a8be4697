#include "recorder/throttle.h"

#include <gmock/gmock.h>

#include "repository/chunk_header.h"

namespace jfrnative {
namespace {

// Offers `count` events evenly over a second.
int accepted_in_second(Throttle& throttle, int64_t second, int count) {
  int accepted = 0;
  for (int i = 0; i < count; i++) accepted += throttle.accept(second * kTicksPerSecond + kTicksPerSecond / count * i);
  return accepted;
}

TEST(Throttle, KeepsToItsRateAndSavesUpNoMoreThanABurst) {
  Throttle throttle;
  throttle.set(150, 1000);
  EXPECT_NEAR(throttle.events_per_second(), 150, 0.01);
  EXPECT_NEAR(accepted_in_second(throttle, 1, 10'000), 165, 1);
  EXPECT_NEAR(accepted_in_second(throttle, 2, 10'000), 150, 1);
  EXPECT_NEAR(accepted_in_second(throttle, 100, 10'000), 165, 1);
  EXPECT_EQ(accepted_in_second(throttle, 200, 140), 140);
}

TEST(Throttle, TakesZeroAndOffAndExtremes) {
  Throttle throttle;
  EXPECT_EQ(accepted_in_second(throttle, 1, 1000), 1000);
  throttle.set(0, 1000);
  EXPECT_EQ(accepted_in_second(throttle, 2, 1000), 0);
  throttle.set(1, INT64_MAX);
  EXPECT_EQ(accepted_in_second(throttle, 3, 1000), 1);
  throttle.set(INT64_MAX, 1000);
  EXPECT_EQ(accepted_in_second(throttle, 4, 1000), 1000);
  throttle.set(-2, -2);
  EXPECT_EQ(accepted_in_second(throttle, 5, 1000), 1000);
}

}  // namespace
}  // namespace jfrnative
