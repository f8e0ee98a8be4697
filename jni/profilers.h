#pragma once

#include <memory>

#include "host/heap/allocation_sampler.h"
#include "periodic/sampling/thread_sampler.h"

namespace jfrnative::jni {

class Runtime;

// Gives each sampler the best source that this VM has.
class Profilers {
 public:
  explicit Profilers(Runtime& runtime) : runtime_(runtime) {}

  // When jdk.jfr makes its recorder. A sampler does nothing until one of its events is enabled.
  void start();
  void emit_old_objects(jdk::Java java, int64_t cutoff_ticks, bool young_ones_too);

  // Set before start() by a way in whose VM takes samples itself.
  periodic::ThreadSampler::MakeSource make_source;

 private:
  std::unique_ptr<host::SampleSource> best_source(jdk::Java java) const;

  Runtime& runtime_;
  std::unique_ptr<periodic::ThreadSampler> threads_;
  std::unique_ptr<host::OldObjects> old_objects_;
  std::unique_ptr<host::AllocationSampler> allocations_;
};

}  // namespace jfrnative::jni
