#include "host/sampling/cpu_timer.h"

#include <sys/syscall.h>
#include <unistd.h>

#include <ctime>

#include "support/hash_map.h"

namespace jfrnative::host {
namespace {

// The kernel's number for it. pthread_getcpuclockid would need the thread's pthread_t.
clockid_t cpu_clock_of(pid_t os_id) {
  constexpr unsigned kScheduledTimeOfThread = 6;
  return static_cast<clockid_t>(~static_cast<unsigned>(os_id) << 3 | kScheduledTimeOfThread);
}

timespec timespec_of(int64_t nanos) {
  constexpr int64_t kNanosPerSecond = 1'000'000'000;
  return {nanos / kNanosPerSecond, nanos % kNanosPerSecond};
}

}  // namespace

// System calls, since older versions of glibc keep these functions in librt.
CpuTimer::CpuTimer(pid_t os_id, int64_t period_nanos, int signal, sigval value) {
  sigevent event{};
  event.sigev_value = value;
  event.sigev_signo = signal;
  event.sigev_notify = SIGEV_THREAD_ID;
  event._sigev_un._tid = os_id;
  if (syscall(SYS_timer_create, cpu_clock_of(os_id), &event, &id_) != 0) return;
  // The first period is cut at random, so that threads which live for less than one get their share.
  const auto first = static_cast<int64_t>(1 + Hash()(os_id) % period_nanos);
  const itimerspec times{timespec_of(period_nanos), timespec_of(first)};
  syscall(SYS_timer_settime, id_, 0, &times, nullptr);
}

CpuTimer::~CpuTimer() {
  if (id_ >= 0) syscall(SYS_timer_delete, id_);
}

}  // namespace jfrnative::host
