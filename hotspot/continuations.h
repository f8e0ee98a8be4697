#pragma once

#include <jni.h>

#include <array>
#include <atomic>

#include "hotspot/methods.h"

namespace jfrnative::hotspot {

// What we need of the classes behind virtual threads. They are looked up when the first one is met, so that other
// programs do not load them. Threads that race to do so store the same values, and then publish them through state_.
class Continuations {
 public:
  // Calls JNI. Afterwards either ready() or failed() holds.
  void prepare(JNIEnv* env, const Methods& methods);
  bool ready() const { return state_.load(std::memory_order_acquire) == State::kReady; }
  bool failed() const { return state_.load(std::memory_order_acquire) == State::kFailed; }

  // The native method at the bottom of every continuation, once prepared.
  jmethodID entry() const { return entry_; }
  static bool is_entry(const Methods& methods, Address method);

 private:
  friend class FrozenStack;
  enum class State { kUnprepared, kReady, kFailed };

  std::atomic<State> state_ = State::kUnprepared;
  std::atomic<jmethodID> entry_;
  std::atomic<jfieldID> continuation_, tail_, parent_, sp_, bottom_;
  std::atomic<Address> current_carrier_, copy_memory_, chunk_header_;
};

// A virtual thread that resumes gets only its top frames back. The rest stay in a list of chunks on the Java heap,
// where the collector may move them at any time, so this reads them through copies that the VM makes.
class FrozenStack {
 public:
  // Positions are counted in words from the start of the current chunk.
  using Index = intptr_t;

  FrozenStack(JNIEnv* env, const Continuations& continuations);
  ~FrozenStack();
  FrozenStack(const FrozenStack&) = delete;
  FrozenStack& operator=(const FrozenStack&) = delete;

  // Moves to the next chunk that has frames, the newest first.
  bool next_chunk();
  Index top() const { return top_; }
  Index bottom() const { return bottom_; }

  // 0 outside the chunk.
  Address word(Index index) {
    if ((index < window_begin_ || index >= window_end_) && !copy_around(index)) return 0;
    return window_[index - window_begin_];
  }

 private:
  bool copy_around(Index index);

  JNIEnv* env_;
  const Continuations& ids_;
  bool has_local_frame_;
  jobject chunk_ = nullptr;
  Index top_ = 0, bottom_ = 0, window_begin_ = 0, window_end_ = 0;
  std::array<Address, 512> window_;
};

}  // namespace jfrnative::hotspot
