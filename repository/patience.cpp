#include "repository/patience.h"

#include <atomic>
#include <future>

#include "support/native_thread.h"

namespace jfrnative {
namespace {

// Counted in steps, so that a process that was stopped for a while does not take that for a stall.
constexpr int kPatienceSteps = 10;
constexpr std::chrono::milliseconds kPatienceStep(300);

std::atomic<int> overdue_calls = 0;

struct DiskCall {
  std::packaged_task<void()> task;
  std::atomic<bool> is_settled = false;  // by its end or by the end of the patience, whichever is first
};

}  // namespace

Error stalled_disk() {
  return Error("the disk has stalled").with_code(ETIMEDOUT);
}

void with_patience(std::function<void()> work) {
  if (overdue_calls > 0) throw stalled_disk();
  const auto call = std::make_shared<DiskCall>(std::packaged_task<void()>(std::move(work)));
  std::future<void> result = call->task.get_future();
  const auto run = [call] {
    call->task();
    if (call->is_settled.exchange(true)) overdue_calls--;
  };
  try {
    start_native_thread("JFR Disk Call", run, TakesFaults::kNo).detach();
  } catch (const std::system_error&) {
    run();  // the process may have no more threads
  }
  for (int step = 0; step < kPatienceSteps; step++) {
    if (result.wait_for(kPatienceStep) == std::future_status::ready) return result.get();
  }
  if (call->is_settled.exchange(true)) return result.get();
  overdue_calls++;
  throw stalled_disk();
}

}  // namespace jfrnative
