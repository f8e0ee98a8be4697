#pragma once

#include <jni.h>
#include <semaphore.h>
#include <sys/types.h>

#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <functional>
#include <span>

#include "host/sampling/sample_source.h"
#include "recorder/recorder.h"
#include "support/mapping.h"

namespace jfrnative::host {

// Has a thread copy its own frames wherever it is, in a signal handler that calls AsyncGetCallTrace or its like.
// A process has at most one, which is never destroyed. All but the static functions are for the sampler's thread.
//
// The handler writes into one of a fixed number of slots:
//   kFree -> kBusy   a handler, by compare-and-swap (acquire)
//   kBusy -> kFull   that handler, once it has written the slot (release)
//   kFull -> kFree   the sampler, once it has read the slot (release)
class SignalStacks {
 public:
  // As AsyncGetCallTrace writes it. The method is null if nobody has asked the VM for its id.
  struct CallFrame {
    jint bytecode_index;
    jmethodID method;
  };
  struct CallTrace {
    JNIEnv* env;
    jint count;  // negative: why the VM could not walk the stack
    CallFrame* frames;
  };
  struct Answer {
    SampleKind kind;
    pid_t os_id;
    int64_t ticks;
    int periods;
    bool was_fit;                       // for its kind, when the signal arrived
    std::span<const CallFrame> frames;  // empty if the VM could not walk them
  };
  using Walk = void (*)(void* trace, jint depth, void* context);
  using RunsJava = std::function<bool(JNIEnv*)>;  // called in the handler

  // Null if the VM has no such function.
  static Walk find_walk(JavaVM* vm);
  SignalStacks(Walk walk, Recorder& recorder, RunsJava runs_java);

  // The signal to use now, or 0 if every one is in use. It changes if the program installs a handler over ours.
  int claim_signal();
  // What a signal to the thread of `env` must carry.
  static sigval request(JNIEnv* env, SampleKind kind);
  bool ask(pid_t os_id, JNIEnv* env) const;
  // On the calling thread: signals that are still on their way must not use an environment that has gone.
  static void set_own_env(JNIEnv* env_or_null);

  // For a millisecond at most.
  void await_answers(size_t count);
  void drain(const std::function<void(const Answer&)>& take);
  // How many samples of CPU time found no slot since the last call.
  size_t take_lost() { return lost_.exchange(0, std::memory_order_relaxed); }

 private:
  enum class State : uint8_t { kFree, kBusy, kFull };
  struct Slot {
    std::atomic<State> state = State::kFree;
    Answer answer;
  };
  struct OwnEnv {
    bool known;
    JNIEnv* env;
  };
  static constexpr size_t kSlots = 256;
  static constexpr size_t kFramesPerSlot = Stacks::kMaxDepth + 1;

  static void handle(int signal, siginfo_t* info, void* context);
  void answer(JNIEnv* env, SampleKind kind, int periods, void* context);

  // A handler has no other way to its object.
  static inline std::atomic<SignalStacks*> instance_ = nullptr;
  [[gnu::tls_model("initial-exec")]] static inline constinit thread_local OwnEnv own_{};

  Walk walk_;
  Recorder& recorder_;
  RunsJava runs_java_;
  int signal_ = 0;
  sem_t answered_{};
  std::atomic<size_t> lost_ = 0;
  std::array<Slot, kSlots> slots_;
  Mapping frames_;  // only the pages that stacks reach take memory
};

}  // namespace jfrnative::host
