#pragma once

#include <sys/types.h>

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "recorder/frame.h"
#include "support/hash_map.h"

namespace jfrnative {

// Belongs to one thread of the OS. Others read only its atomics.
struct ThreadState {
  pid_t os_id = 0;
  // Its thread constant, 0 until the host identifies it. A carrier has the key of its virtual thread.
  std::atomic<Key> key = 0;
  std::atomic<bool> excluded = false;
  bool holds_key = false;  // not that of a virtual thread without a name, which has no constant
  bool carries_virtual_thread = false;
  std::atomic<uint64_t> scope_epoch = 0;  // see IdScope

  void* java_writer = nullptr;              // for jdk/
  void* host_data = nullptr;                // for host/
  std::optional<std::string> first_string;  // for periodic/secrets/
  std::vector<uint64_t> stack_words;
};

// The threads that have recorded. Nothing here depends on a thread-local destructor or a pthread key.
class Threads {
 public:
  Threads();

  // Null if current() has not been called on this thread. Safe in a signal handler.
  ThreadState* current_if_known() const { return local_.owner == serial_ ? local_.state : nullptr; }
  ThreadState& current() {
    ThreadState* state = current_if_known();
    return state != nullptr ? *state : add_current();
  }
  // These give up states for the caller to finish with: its own, or those of threads that ended without notice.
  std::unique_ptr<ThreadState> remove_current();
  std::vector<std::unique_ptr<ThreadState>> remove_ended();

  size_t size() const;
  // `visit` runs under a lock, and must not call into the VM.
  template <typename Visit>
  void for_each(Visit visit) const {
    const std::lock_guard lock(mutex_);
    for (const auto& [address, state] : states_) visit(*state);
  }

  uint64_t epoch() const { return epoch_.load(std::memory_order_acquire); }
  void begin_epoch();
  bool earlier_scopes_ended() const;

 private:
  struct Local {
    uint64_t owner;
    ThreadState* state;
  };

  ThreadState& add_current();

  // This model needs no allocation on a thread's first access, which may be in a signal handler.
  [[gnu::tls_model("initial-exec")]] static inline constinit thread_local Local local_{};

  const uint64_t serial_;
  std::atomic<uint64_t> epoch_ = 1;
  mutable std::mutex mutex_;
  HashMap<ThreadState*, std::unique_ptr<ThreadState>> states_;
};

// While it lives, no sweep frees a constant whose key this thread has got, nor the stack table that it reads.
//
// It shows the present epoch with a plain store. A sweep first makes the old keys unreachable, then begins a new epoch,
// which has the kernel run a barrier on every thread, and frees nothing until no thread shows an earlier epoch.
class IdScope {
 public:
  IdScope(const Threads& threads, ThreadState& thread)
      : thread_(thread), outer_(thread.scope_epoch.load(std::memory_order_relaxed)) {
    if (outer_ == 0) thread.scope_epoch.store(threads.epoch(), std::memory_order_release);
    std::atomic_signal_fence(std::memory_order_seq_cst);
  }
  IdScope(const IdScope&) = delete;
  IdScope& operator=(const IdScope&) = delete;
  ~IdScope() { thread_.scope_epoch.store(outer_, std::memory_order_release); }

 private:
  ThreadState& thread_;
  uint64_t outer_;
};

}  // namespace jfrnative
