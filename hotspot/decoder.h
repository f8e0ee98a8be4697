#pragma once

#include <jvmti.h>

#include <array>
#include <atomic>
#include <optional>
#include <span>
#include <vector>

#include "hotspot/frame.h"
#include "hotspot/methods.h"

namespace jfrnative::hotspot {

// What one walk found.
struct RawStack {
  std::vector<RawFrame> frames;
  // The index of the first frame that was read from the Java heap.
  std::optional<size_t> first_frozen;
  // The last frame is a continuation's entry, which JVMTI does not show.
  bool ends_in_continuation = false;
};

// Turns raw frames into JVMTI's terms, and decides whether the walker can be believed: each kind of frame is compared
// with GetStackTrace until it has agreed often enough. The counters only grow, and nothing is published through them.
class Decoder {
 public:
  Decoder(const Methods& methods, jvmtiEnv* jvmti) : methods_(methods), jvmti_(jvmti) {}

  // `stack` is the current thread's, cut to max_frames.
  bool decode(const RawStack& stack, int max_frames, std::vector<Frame>& out);

  // Until a first stack has agreed, what the walker takes for a Method may be anything.
  bool proven() const { return state_.load(std::memory_order_relaxed) == State::kProven; }
  bool frozen_proven() const { return agreements_[kFrozen].load(std::memory_order_relaxed) > 0; }
  bool refuted() const { return state_.load(std::memory_order_relaxed) == State::kRefuted; }

 private:
  enum class State { kUnproven, kProven, kRefuted };
  enum Feature { kAny, kCompiled, kInlined, kFrozen, kFeatures };

  bool translate(const RawStack& stack, std::vector<Frame>& out) const;
  bool agrees(const RawStack& stack, std::span<const jvmtiFrameInfo> reference, std::vector<Frame>& out) const;
  static bool has(const RawStack& stack, int feature);
  bool on_trial(const RawStack& stack) const;

  const Methods& methods_;
  jvmtiEnv* jvmti_;
  std::atomic<State> state_ = State::kUnproven;
  std::array<std::atomic<int>, kFeatures> agreements_{};
  std::atomic<int> disagreements_ = 0;
  // The task at the root of every virtual thread. Below any other continuation the stack goes on.
  std::atomic<Address> virtual_thread_root_ = 0;
};

}  // namespace jfrnative::hotspot
