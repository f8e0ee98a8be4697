#include "hotspot/decoder.h"

#include <algorithm>

#include "support/log.h"

namespace jfrnative::hotspot {
namespace {

constexpr int kAgreementsNeeded = 32;
// More than one, because a class may be redefined between the two walks.
constexpr int kDisagreementsToRefute = 3;

// What a continuation runs: the frame above enter0, enter and enterSpecial.
Address continuation_task(const RawStack& stack) {
  return stack.frames.size() >= 4 ? stack.frames[stack.frames.size() - 4].method : 0;
}

// Whether the interpreter keeps its Method where we look, judged without reading through it. One match is enough, and
// more cannot be asked: the id of a method that was redefined while it ran leads to the new version.
bool finds_methods(const RawStack& stack, std::span<const jvmtiFrameInfo> reference, size_t from) {
  bool any_interpreted = false;
  for (size_t i = from; i < reference.size(); i++) {
    if (stack.frames[i].type != FrameType::kInterpreted) continue;
    if (stack.frames[i].method == Methods::of(reference[i].method)) return true;
    any_interpreted = true;
  }
  return !any_interpreted;
}

}  // namespace

bool Decoder::translate(const RawStack& stack, std::vector<Frame>& out) const {
  out.clear();
  for (const RawFrame& raw : stack.frames) {
    jmethodID id = methods_.id(raw.method);
    if (!id) return false;
    if (methods_.is_native(raw.method)) {
      out.push_back({id, 0, FrameType::kNative});
    } else if (raw.type != FrameType::kInterpreted) {
      out.push_back({id, static_cast<int>(raw.position), raw.type});
    } else if (const auto bci = methods_.bci(raw.method, raw.position)) {
      out.push_back({id, *bci, raw.type});
    } else {
      return false;
    }
  }
  return true;
}

bool Decoder::agrees(const RawStack& stack, std::span<const jvmtiFrameInfo> reference, std::vector<Frame>& out) const {
  if (reference.size() + (stack.ends_in_continuation ? 1 : 0) != stack.frames.size()) return false;
  auto same_place = [](const jvmtiFrameInfo& theirs, const Frame& ours) {
    return theirs.method == ours.method && (ours.type == FrameType::kNative || theirs.location == ours.bci);
  };
  if (!proven() && !finds_methods(stack, reference, 0)) return false;
  if (stack.first_frozen && !frozen_proven() && !finds_methods(stack, reference, *stack.first_frozen)) return false;
  return translate(stack, out) && std::equal(reference.begin(), reference.end(), out.begin(), same_place);
}

bool Decoder::has(const RawStack& stack, int feature) {
  if (feature == kAny) return !stack.frames.empty();
  if (feature == kFrozen) return stack.first_frozen.has_value();
  const FrameType type = feature == kCompiled ? FrameType::kCompiled : FrameType::kInlined;
  return std::ranges::contains(stack.frames, type, &RawFrame::type);
}

bool Decoder::on_trial(const RawStack& stack) const {
  for (int feature = 0; feature < kFeatures; feature++) {
    if (agreements_[feature].load(std::memory_order_relaxed) < kAgreementsNeeded && has(stack, feature)) return true;
  }
  return false;
}

bool Decoder::decode(const RawStack& stack, int max_frames, std::vector<Frame>& out) {
  // An empty stack proves nothing, and a fingerprint must not be cached before the proof.
  if (stack.frames.empty() && !proven()) return false;
  const bool trial = on_trial(stack);
  out.reserve(stack.frames.size());
  const Address task = continuation_task(stack);
  const bool known_root = !stack.ends_in_continuation || (task && task == virtual_thread_root_);
  if (!trial && known_root && translate(stack, out)) return true;

  // This also makes the VM issue the method ids that were missing.
  std::vector<jvmtiFrameInfo> reference(max_frames);
  jint count = 0;
  if (jvmti_->GetStackTrace(nullptr, 0, max_frames, reference.data(), &count) != JVMTI_ERROR_NONE) return false;
  reference.resize(count);

  if (agrees(stack, reference, out)) {
    for (int feature = 0; trial && feature < kFeatures; feature++) {
      if (agreements_[feature] < kAgreementsNeeded && has(stack, feature)) agreements_[feature]++;
    }
    if (stack.ends_in_continuation) virtual_thread_root_ = task;
    State unproven = State::kUnproven;
    state_.compare_exchange_strong(unproven, State::kProven);
    return true;
  }
  // JVMTI hides frames while a virtual thread mounts, and treats other continuations in its own way.
  const bool in_continuation = stack.ends_in_continuation || stack.first_frozen;
  if (trial && !in_continuation && ++disagreements_ == kDisagreementsToRefute) {
    state_ = State::kRefuted;
    warn(
        "this VM's stacks are laid out in a way that we do not know, so they are taken through JVMTI, which is slower");
  }
  return false;
}

}  // namespace jfrnative::hotspot
