#pragma once

#include <pthread.h>

#include <array>
#include <csignal>
#include <string>
#include <thread>
#include <utility>

namespace jfrnative {

inline std::string current_thread_name() {
  std::array<char, 16> name{};
  pthread_getname_np(pthread_self(), name.data(), name.size());
  return name.data();
}

// A thread that takes faults gets the VM's crash report for its own. But as it starts it may also take one that was
// sent to the process, and then never runs.
enum class TakesFaults : bool { kNo, kYes };

// Starts a thread that the VM does not know. It takes no other signal, since those are the program's.
template <typename Run>
std::thread start_native_thread(const char* name, Run run, TakesFaults takes_faults = TakesFaults::kYes) {
  sigset_t all;
  sigset_t previous;
  sigfillset(&all);
  if (takes_faults == TakesFaults::kYes) {
    for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL}) sigdelset(&all, fault);
  }
  pthread_sigmask(SIG_BLOCK, &all, &previous);
  struct Restore {
    sigset_t& mask;
    ~Restore() { pthread_sigmask(SIG_SETMASK, &mask, nullptr); }
  } restore{previous};
  return std::thread([name, run = std::move(run)]() mutable {
    pthread_setname_np(pthread_self(), name);
    run();
  });
}

}  // namespace jfrnative
