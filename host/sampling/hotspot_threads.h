#pragma once

#include <memory>
#include <mutex>

#include "host/java_threads.h"
#include "host/sampling/cpu_timer.h"
#include "host/sampling/sample_source.h"
#include "host/sampling/thread_layout.h"

namespace jfrnative::host {

// HotSpot's live threads, whose state it reads without a call into the VM. Thread-safe.
//
// A thread takes itself out under the lock before it ends, so the VM's data for it may be read under the lock.
class HotSpotThreads {
 public:
  struct Thread {
    Key key;
    JNIEnv* env;
    jdk::GlobalRef object;
    pid_t os_id = 0;
    std::unique_ptr<CpuTimer> timer;  // under the lock
    // For the sampler's thread alone.
    int64_t asked_at = 0;  // 0 unless it owes an answer to a signal
    bool is_ours = false;
    Key carried = 0;  // the thread that it ran at each look since `carried_since`
    int64_t carried_since = 0;
  };
  using Pointer = std::shared_ptr<Thread>;

  HotSpotThreads(const ThreadLayout& layout, JavaThreads& keys) : layout_(layout), keys_(keys) {}

  // on_start and on_end must be called from before adopt() until clear().
  void begin();
  // For the threads that were there before.
  void adopt(jdk::Java java, std::span<const jobject> threads);
  void clear();
  void on_start(jdk::Java java, jobject thread) noexcept;
  void on_end(jdk::Java java, jobject thread) noexcept;

  std::vector<Pointer> list(jdk::Java java, SampleKind kind);
  bool is_fit(const Thread& thread, SampleKind kind) const;
  Pointer find(pid_t os_id) const;
  // For present and future threads. A period or a signal of 0 stops them.
  void set_timers(int64_t period_nanos, int signal);

 private:
  enum class Phase : uint8_t { kOff, kAdopting, kOn };

  bool add(const Pointer& thread);
  Pointer remove(pid_t os_id);
  void drop_unnoticed_ends(jdk::Java java);
  void start_timer(Thread& thread) const;
  bool state_suits(JNIEnv* env, SampleKind kind) const;

  const ThreadLayout& layout_;
  JavaThreads& keys_;
  std::vector<Pointer> doubtful_;  // for the sampler's thread alone
  int rounds_of_doubt_ = 0;

  mutable std::mutex mutex_;
  Phase phase_ = Phase::kOff;
  HashMap<uint64_t, Pointer> by_os_id_;
  HashSet<Key> ended_while_adopting_;
  int64_t timer_period_ = 0;
  int timer_signal_ = 0;
};

}  // namespace jfrnative::host
