#include "host/sampling/jvmti_stacks.h"

#include <algorithm>

#include "host/jvmti_calls.h"

namespace jfrnative::host {

bool is_recorder_thread(std::span<const Frame> frames) {
  return std::ranges::any_of(frames,
                             [](const Frame& frame) { return frame.method->class_name == "jfrnative/NativeTask"; });
}

std::vector<Frame> frames_at_safepoint(jdk::Java java, jvmtiEnv* jvmti, JvmtiHost& host, jthread thread,
                                       SampleKind kind) {
  std::vector<jvmtiFrameInfo> found(host.recorder().stacks().depth() + 1);
  jint count = 0;
  if (jvmti->GetStackTrace(thread, 0, static_cast<jint>(found.size()), found.data(), &count) != JVMTI_ERROR_NONE ||
      count == 0) {
    return {};
  }
  const bool top_is_native = found.front().location < 0;
  if (kind != SampleKind::kCpuTime && top_is_native != (kind == SampleKind::kNative)) return {};
  std::vector<RawFrame> raw;
  raw.reserve(count);
  for (const jvmtiFrameInfo& frame : std::span(found).first(count)) {
    raw.push_back({frame.method, static_cast<int32_t>(frame.location), host.frame_type()});
  }
  std::vector<Frame> frames;
  host.methods().resolve(java, raw, frames);
  return frames;
}

bool JvmtiSamples::is_fit(jthread thread, SampleKind kind) const {
  constexpr jint kTelling = JVMTI_THREAD_STATE_RUNNABLE | JVMTI_THREAD_STATE_IN_NATIVE | JVMTI_THREAD_STATE_SUSPENDED;
  const jint wanted = JVMTI_THREAD_STATE_RUNNABLE | (kind == SampleKind::kNative ? JVMTI_THREAD_STATE_IN_NATIVE : 0);
  jint state = 0;
  return jvmti_->GetThreadState(thread, &state) == JVMTI_ERROR_NONE && (state & kTelling) == wanted;
}

std::vector<Key> JvmtiSamples::list(jdk::Java java, SampleKind kind) {
  listed_.clear();
  std::vector<Key> keys;
  for (jthread thread : all_threads(java, jvmti_)) {
    if (is_fit(thread, kind)) listed_[keys.emplace_back(host_.threads().id_of(java, thread))] = thread;
  }
  return keys;
}

size_t JvmtiSamples::sample(jdk::Java java, SampleKind kind, std::span<const Key> threads, const SampleSink& sink) {
  size_t taken = 0;
  for (const Key key : threads) {
    jthread thread = listed_.at(key);
    const std::vector<Frame> frames = frames_at_safepoint(java, jvmti_, host_, thread, kind);
    if (frames.empty() || is_recorder_thread(frames)) continue;
    if (kind == SampleKind::kNative && !is_fit(thread, kind)) continue;
    Recorder& recorder = host_.recorder();
    sink({kind, recorder.clock().now(), host_.threads().key(java, thread), recorder.stacks().intern(frames)});
    taken++;
  }
  return taken;
}

}  // namespace jfrnative::host
