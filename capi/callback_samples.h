#pragma once

#include "capi/callback_host.h"
#include "host/sampling/sample_source.h"

namespace jfrnative::capi {

// Takes samples through the VM's sample_thread, which must not be null.
class CallbackSamples : public host::SampleSource {
 public:
  explicit CallbackSamples(CallbackHost& host) : host_(host), callbacks_(host.callbacks()) {}

  std::vector<Key> list(jdk::Java java, host::SampleKind kind) override;
  size_t sample(jdk::Java java, host::SampleKind kind, std::span<const Key> threads,
                const host::SampleSink& sink) override;

 private:
  std::vector<jobject> threads_told_by_vm(jdk::Java java, bool in_native);

  CallbackHost& host_;
  const jfrnative_callbacks& callbacks_;
  size_t room_for_threads_ = 64;
  HashMap<Key, jobject> listed_;
};

}  // namespace jfrnative::capi
