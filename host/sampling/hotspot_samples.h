#pragma once

#include "host/jvmti_host.h"
#include "host/sampling/hotspot_threads.h"
#include "host/sampling/mounted_thread.h"
#include "host/sampling/signal_stacks.h"

namespace jfrnative::host {

// Samples the HotSpot family. A thread that runs Java is sent a signal, so it is caught between safepoints. A thread
// in a native method is left alone, and read through JVMTI. So is one whose answer to the signal is of no use.
class HotSpotSamples final : public SampleSource {
 public:
  // `precise_code` is the VM's flag DebugNonSafepoints, or null if that is to stay as it is.
  HotSpotSamples(jvmtiEnv* jvmti, JvmtiHost& host, const ThreadLayout& layout, SignalStacks::Walk walk,
                 bool* precise_code);

  void open(jdk::Java java) override;
  void close(jdk::Java java) override;
  std::vector<Key> list(jdk::Java java, SampleKind kind) override;
  size_t sample(jdk::Java java, SampleKind kind, std::span<const Key> threads, const SampleSink& sink) override;
  bool set_cpu_period(int64_t nanos) override;
  size_t collect(jdk::Java java, const SampleSink& sink) override;

 private:
  using Thread = HotSpotThreads::Thread;

  void set_events(jvmtiEventMode mode);
  jobject runner(jdk::Java java, Thread& thread) const;
  size_t sample_by_signal(jdk::Java java, std::span<const Key> threads, const SampleSink& sink);
  bool sample_at_safepoint(jdk::Java java, SampleKind kind, Thread& thread, const SampleSink& sink);
  void drain(jdk::Java java, const SampleSink& sink);
  void take_answer(jdk::Java java, const SignalStacks::Answer& answer, const SampleSink& sink);
  std::vector<Frame> resolve(jdk::Java java, std::span<const SignalStacks::CallFrame> found);
  bool give(jdk::Java java, Sample sample, Thread& thread, jobject runner, std::span<const Frame> frames,
            const SampleSink& sink);

  jvmtiEnv* jvmti_;
  JvmtiHost& host_;
  const ThreadLayout layout_;
  HotSpotThreads threads_{layout_, host_.threads()};
  jdk::Lazy<MountedThread> mounted_;
  SignalStacks signals_;
  bool* precise_code_;
  bool is_zero_;
  int64_t cpu_period_ = 0;
  HashMap<Key, HotSpotThreads::Pointer> listed_;
};

}  // namespace jfrnative::host
