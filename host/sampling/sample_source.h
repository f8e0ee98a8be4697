#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "jdk/java.h"
#include "recorder/type.h"

namespace jfrnative::host {

enum class SampleKind : uint8_t {
  kJava,     // of a thread that runs Java code
  kNative,   // of a thread in a native method, whether that computes or waits
  kCpuTime,  // of a thread that has used a period's worth of CPU time
};

struct Sample {
  SampleKind kind;
  int64_t ticks;
  Key thread;
  Key stack;  // 0 only for kCpuTime, if the stack could not be read
  bool at_safepoint = true;
  int periods = 1;  // of CPU time, that it stands for
};

using SampleSink = std::function<void(const Sample&)>;

// A way to take the stacks of other threads. When, and of which, is for periodic::ThreadSampler to decide. Only its
// thread calls these, within an IdScope and a frame of local references. Threads are named by their keys.
class SampleSource {
 public:
  virtual ~SampleSource() = default;

  // Around each stretch of sampling. A closed source costs the VM nothing.
  virtual void open(jdk::Java /*java*/) {}
  virtual void close(jdk::Java /*java*/) {}

  // The threads that are now fit for a sample of kJava or kNative, in any order.
  virtual std::vector<Key> list(jdk::Java java, SampleKind kind) = 0;
  // Samples some of the threads just listed, and passes over any that is no longer fit. Returns how many samples it
  // gave to `sink` or will give in collect().
  virtual size_t sample(jdk::Java java, SampleKind kind, std::span<const Key> threads, const SampleSink& sink) = 0;

  // Has each thread sampled whenever it has used so much CPU time; 0 is never. False if this source cannot.
  virtual bool set_cpu_period(int64_t nanos) { return nanos == 0; }
  // Gives the samples that have arrived meanwhile. Returns how many of kCpuTime found no room.
  virtual size_t collect(jdk::Java /*java*/, const SampleSink& /*sink*/) { return 0; }
};

}  // namespace jfrnative::host
