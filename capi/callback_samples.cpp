#include "capi/callback_samples.h"

#include <algorithm>

namespace jfrnative::capi {
namespace {

// Java does not tell which of them are in a native method; the sample's top frame will.
std::vector<jobject> runnable_threads(jdk::Java java) {
  jobject thread = java.call_static("java/lang/Thread", "currentThread", "()Ljava/lang/Thread;");
  jmethodID state = java.method(java.find_class("java/lang/Thread"), "getState", "()Ljava/lang/Thread$State;");
  jobject runnable = java.call(thread, state);
  // The sampler's thread is in the group that holds all others.
  jobject group = java.call(thread, "getThreadGroup", "()Ljava/lang/ThreadGroup;");
  jobjectArray all = java.checked(
      java->NewObjectArray(java.call<jint>(group, "activeCount", "()I"), java.find_class("java/lang/Thread"), nullptr));
  const jint count = java.call<jint>(group, "enumerate", "([Ljava/lang/Thread;)I", all);
  java.checked(java->EnsureLocalCapacity(2 * count));
  std::vector<jobject> threads;
  for (jsize i = 0; i < count; i++) {
    thread = java->GetObjectArrayElement(all, i);
    if (java->IsSameObject(java.call(thread, state), runnable)) threads.push_back(thread);
  }
  return threads;
}

}  // namespace

std::vector<jobject> CallbackSamples::threads_told_by_vm(jdk::Java java, bool in_native) {
  std::vector<jobject> threads(room_for_threads_);
  const auto capacity = static_cast<int>(threads.size());
  java.checked(java->EnsureLocalCapacity(capacity));
  const int count =
      java.checked(callbacks_.list_threads(callbacks_.context, java.env(), in_native, threads.data(), capacity));
  // Those that found no room get their turn from the next period on.
  if (count > capacity) room_for_threads_ *= 2;
  threads.resize(std::clamp(count, 0, capacity));
  return threads;
}

std::vector<Key> CallbackSamples::list(jdk::Java java, host::SampleKind kind) {
  const bool in_native = kind == host::SampleKind::kNative;
  listed_.clear();
  std::vector<Key> keys;
  for (jobject thread : callbacks_.list_threads ? threads_told_by_vm(java, in_native) : runnable_threads(java)) {
    const Key key = host_.threads().id_of(java, thread);
    if (key != 0 && listed_.try_emplace(key, thread).second) keys.push_back(key);
  }
  return keys;
}

size_t CallbackSamples::sample(jdk::Java java, host::SampleKind kind, std::span<const Key> threads,
                               const host::SampleSink& sink) {
  Recorder& recorder = host_.recorder();
  const int capacity = recorder.stacks().depth() + 1;
  std::vector<jfrnative_frame> frames(capacity);
  size_t taken = 0;
  for (const Key key : threads) {
    jobject thread = listed_.at(key);
    const int count =
        java.checked(callbacks_.sample_thread(callbacks_.context, java.env(), thread, frames.data(), capacity));
    const int64_t ticks = recorder.clock().now();
    if (count <= 0 || (frames[0].type == JFRNATIVE_FRAME_NATIVE) != (kind == host::SampleKind::kNative)) continue;
    const Key stack = host_.stack_key(java, std::span(frames).first(std::min(count, capacity)));
    if (stack == 0) continue;
    sink({kind, ticks, host_.threads().key(java, thread), stack});
    taken++;
  }
  return taken;
}

}  // namespace jfrnative::capi
