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
bool finds_methods(const RawStack& stack, std::span<const jvmtiFrameInfo> reference) {
  for (size_t i = 0; i < reference.size(); i++) {
    const RawFrame& frame = stack.frames[i];
    if (frame.type == FrameType::interpreted && frame.method == Methods::of(reference[i].method)) return true;
  }
  return std::ranges::count(stack.frames, FrameType::interpreted, &RawFrame::type) == 0;
}

}  // namespace

bool Decoder::translate(const RawStack& stack, std::vector<Frame>& out) const {
  out.clear();
  for (const RawFrame& raw : stack.frames) {
    jmethodID id = methods_.id(raw.method);
    if (!id) return false;
    if (methods_.is_native(raw.method)) {
      out.push_back({id, 0, FrameType::native});
    } else if (raw.type != FrameType::interpreted) {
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
    return theirs.method == ours.method && (ours.type == FrameType::native || theirs.location == ours.bci);
  };
  if (!proven() && !finds_methods(stack, reference)) return false;
  return translate(stack, out) && std::equal(reference.begin(), reference.end(), out.begin(), same_place);
}

bool Decoder::has(const RawStack& stack, int feature) {
  if (feature == kAny) return !stack.frames.empty();
  if (feature == kFrozen) return stack.has_frozen_frames;
  const FrameType type = feature == kCompiled ? FrameType::compiled : FrameType::inlined;
  return std::ranges::find(stack.frames, type, &RawFrame::type) != stack.frames.end();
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
  const bool known_root = !stack.ends_in_continuation || continuation_task(stack) == virtual_thread_root_;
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
    if (stack.ends_in_continuation) virtual_thread_root_ = continuation_task(stack);
    State unproven = State::unproven;
    state_.compare_exchange_strong(unproven, State::proven);
    return true;
  }
  // JVMTI hides frames while a virtual thread mounts, and goes on below other continuations, so those prove nothing.
  if (trial && !stack.ends_in_continuation && ++disagreements_ == kDisagreementsToRefute) {
    state_ = State::refuted;
    warn(
        "this VM's stacks are laid out in a way that we do not know, so they are taken through JVMTI, which is slower");
  }
  return false;
}

}  // namespace jfrnative::hotspot
