#include "host/hotspot_host.h"

#include <algorithm>

namespace jfrnative::host {
namespace {

// Both kinds of fingerprint begin with the epoch of the line tables. This tells the walker's from JVMTI's.
constexpr uint64_t kWalkedTag = uint64_t{1} << 63;

static_assert(static_cast<int>(hotspot::FrameType::kInterpreted) == static_cast<int>(FrameType::kInterpreted) &&
              static_cast<int>(hotspot::FrameType::kCompiled) == static_cast<int>(FrameType::kCompiled) &&
              static_cast<int>(hotspot::FrameType::kInlined) == static_cast<int>(FrameType::kInlined) &&
              static_cast<int>(hotspot::FrameType::kNative) == static_cast<int>(FrameType::kNative));

}  // namespace

void HotSpotHost::look_up_ids(jdk::Java java) {
  JvmtiHost::look_up_ids(java);
  if (vm_methods_) return;
  vm_methods_ = hotspot::Methods::find(structs_, java.env());
  if (!vm_methods_) return;
  methods().look_inside(*vm_methods_);
  owned_walker_ = hotspot::StackWalker::create(structs_, *vm_methods_, java.env(), jvmti());
  walker_.store(owned_walker_.get(), std::memory_order_release);
}

size_t HotSpotHost::fingerprint_stack(ThreadState& thread, std::span<uint64_t> words, int max_frames) {
  const hotspot::StackWalker* walker = walker_.load(std::memory_order_acquire);
  JNIEnv* env = env_of(thread);
  const size_t length = walker && env ? walker->fingerprint(env, words.subspan(1), max_frames) : 0;
  if (length == 0) return JvmtiHost::fingerprint_stack(thread, words, max_frames);
  words[0] = kWalkedTag | methods().lines_epoch();
  return 1 + length;
}

bool HotSpotHost::decode_stack(ThreadState& thread, std::span<const uint64_t> fingerprint, int max_frames,
                               std::vector<Frame>& frames) {
  if (fingerprint.empty() || (fingerprint[0] & kWalkedTag) == 0) {
    return JvmtiHost::decode_stack(thread, fingerprint, max_frames, frames);
  }
  const jdk::Java java(env_of(thread));
  std::vector<hotspot::Frame> walked;
  if (!owned_walker_->decode(java.env(), max_frames, walked)) {
    std::vector<uint64_t> words(fingerprint_capacity(max_frames));
    words.resize(JvmtiHost::fingerprint_stack(thread, words, max_frames));
    JvmtiHost::decode_stack(thread, words, max_frames, frames);
    return false;
  }
  std::vector<uint64_t> again(max_frames);
  again.resize(owned_walker_->fingerprint(java.env(), again, max_frames));

  std::vector<RawFrame> raw(walked.size());
  std::ranges::transform(walked, raw.begin(), [](const hotspot::Frame& frame) {
    return RawFrame{frame.method, frame.bci, static_cast<FrameType>(frame.type)};
  });
  methods().resolve(java, raw, frames);
  return std::ranges::equal(again, fingerprint.subspan(1));
}

}  // namespace jfrnative::host
