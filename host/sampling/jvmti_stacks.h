#pragma once

#include <optional>

#include "host/jvmti_host.h"
#include "host/sampling/sample_source.h"

namespace jfrnative::host {

// Whether these are the frames of a thread that the recorder started for itself.
bool is_recorder_thread(std::span<const Frame> frames);

// The frames of another thread, from its next safepoint. Empty if it has ended, or if by then its top frame does not
// suit `kind`. Needs an IdScope.
std::vector<Frame> frames_at_safepoint(jdk::Java java, jvmtiEnv* jvmti, JvmtiHost& host, jthread thread,
                                       SampleKind kind);

// Samples through JVMTI alone, on any VM that has it.
class JvmtiSamples final : public SampleSource {
 public:
  JvmtiSamples(jvmtiEnv* jvmti, JvmtiHost& host) : jvmti_(jvmti), host_(host) {}

  std::vector<Key> list(jdk::Java java, SampleKind kind) override;
  size_t sample(jdk::Java java, SampleKind kind, std::span<const Key> threads, const SampleSink& sink) override;

 private:
  bool is_fit(jthread thread, SampleKind kind) const;

  jvmtiEnv* jvmti_;
  JvmtiHost& host_;
  HashMap<Key, jthread> listed_;  // local references
};

}  // namespace jfrnative::host
