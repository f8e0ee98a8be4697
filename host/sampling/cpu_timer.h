#pragma once

#include <sys/types.h>

#include <csignal>
#include <cstdint>

namespace jfrnative::host {

// Sends a thread a signal whenever it has used a period of CPU time.
class CpuTimer {
 public:
  CpuTimer(pid_t os_id, int64_t period_nanos, int signal, sigval value);
  CpuTimer(const CpuTimer&) = delete;
  CpuTimer& operator=(const CpuTimer&) = delete;
  ~CpuTimer();

 private:
  int id_ = -1;  // if the thread has ended, or the process may have no more timers
};

}  // namespace jfrnative::host
