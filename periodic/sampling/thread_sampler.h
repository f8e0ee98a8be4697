#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <memory>
#include <utility>

#include "host/java_host.h"
#include "host/sampling/sample_source.h"

namespace jfrnative::periodic {

// Decides when to sample which threads, and writes ExecutionSample, NativeMethodSample and CPUTimeSample. Its thread
// starts when one of them is first enabled, and sleeps while none is. It is never destroyed.
class ThreadSampler {
 public:
  // Called once, on the sampler's thread. It returns null if this VM cannot be sampled.
  using MakeSource = std::function<std::unique_ptr<host::SampleSource>(jdk::Java)>;

  // Nothing is sampled while `allowed` is false.
  ThreadSampler(JavaVM* vm, host::JavaHost& host, const std::atomic<bool>& allowed, MakeSource make_source);

 private:
  // One kind of sample. Java's threads write the period; the rest is for the sampler's.
  struct Beat {
    host::SampleKind kind;
    EventType& type;
    size_t threads_per_period;
    std::atomic<int64_t> wanted_period = 0;
    int64_t period = 0;
    int64_t due = 0;
    Key last_thread = 0;
  };

  void on_settings(Beat& beat, const EventSettings& settings);
  void run(jdk::Java java);
  // Does what is due, and returns the ticks at which more will be.
  int64_t step(jdk::Java java);
  void follow_settings(jdk::Java java, int64_t now);
  void take_turns(jdk::Java java, Beat& beat);
  void write(const host::Sample& sample);
  Beat& beat_of(host::SampleKind kind) { return beats_[std::to_underlying(kind)]; }

  JavaVM* vm_;
  host::JavaHost& host_;
  Recorder& recorder_;
  const std::atomic<bool>& allowed_;
  MakeSource make_source_;
  std::array<Beat, 3> beats_;
  EventType& lost_type_;
  const host::SampleSink sink_ = [this](const host::Sample& sample) { write(sample); };

  jdk::GlobalRef thread_;  // jdk.jfr changes settings one at a time
  std::unique_ptr<host::SampleSource> source_;
  bool is_open_ = false;
  WarnOnce failure_;
  WarnOnce no_cpu_time_;
};

}  // namespace jfrnative::periodic
