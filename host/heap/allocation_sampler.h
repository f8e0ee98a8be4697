#pragma once

#include <optional>

#include "host/heap/old_objects.h"
#include "host/heap/sampling_interval.h"
#include "host/sampling/thread_layout.h"
#include "recorder/throttle.h"

namespace jfrnative::host {

// Writes ObjectAllocationSample and the two TLAB events from JVMTI's allocation samples, and offers each sampled
// object to OldObjects. It holds JVMTI's sampler, which only one agent can, while one of those events is enabled.
// It is never destroyed.
class AllocationSampler {
 public:
  // `structs` is null unless the VM is HotSpot.
  AllocationSampler(JavaVM* vm, JavaHost& host, const hotspot::VmStructs* structs, OldObjects& old_objects);

 private:
  // What a thread has allocated and no event stands for yet.
  struct Account {
    uint64_t stretch;  // of sampling, in which the rest was written
    uint64_t counted;  // by the VM, at the last sample
    int64_t for_sample, for_tlab;
  };
  enum Use : uint8_t { kSample = 1, kTlab = 2, kOutsideTlab = 4, kOldObject = 8 };

  void set_use(Use use, bool enabled);
  void turn_on(jdk::Java java);
  void turn_off();
  void on_sample(jdk::Java java, jobject object, jclass type, int64_t size);
  int64_t weigh(jdk::Java java, int64_t size);
  double wanted_per_second() const;
  void write(jdk::Java java, jclass type, int64_t size, int64_t ticks);

  [[gnu::tls_model("initial-exec")]] static inline constinit thread_local Account account_{};

  JavaVM* vm_;
  JavaHost& host_;
  Recorder& recorder_;
  const hotspot::VmStructs* structs_;
  OldObjects& old_objects_;
  EventType& sample_type_ = recorder_.event_type("jdk.ObjectAllocationSample");
  EventType& tlab_type_ = recorder_.event_type("jdk.ObjectAllocationInNewTLAB");
  EventType& outside_type_ = recorder_.event_type("jdk.ObjectAllocationOutsideTLAB");

  jvmtiEnv* jvmti_ = nullptr;
  std::optional<ThreadLayout> layout_;
  std::atomic<unsigned> uses_ = 0;
  std::atomic<uint64_t> stretch_ = 0;
  Throttle throttle_;
  SamplingInterval interval_;
  WarnOnce unavailable_;
};

}  // namespace jfrnative::host
