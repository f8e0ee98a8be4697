#include "host/callback.h"

#include <gmock/gmock.h>

namespace jfrnative::host {
namespace {

TEST(Callback, OutOfMemoryCostsAWarningAndNotTheProcess) {
  testing::internal::CaptureStderr();
  or_lose_event([] { throw std::bad_alloc(); });
  or_lose_event([] { throw std::bad_alloc(); });
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "jfrnative: an event of the VM was not recorded: std::bad_alloc\n");
}

}  // namespace
}  // namespace jfrnative::host
