#pragma once

#include "capi/include/jfrnative.h"
#include "host/jni_host.h"

namespace jfrnative::capi {

// Asks a VM's own callbacks, and Java for what it has none. Whatever makes a key needs an IdScope.
class CallbackHost : public host::JniHost {
 public:
  CallbackHost(JavaVM* vm, Recorder& recorder, const jfrnative_callbacks& callbacks);

  const jfrnative_callbacks& callbacks() const { return callbacks_; }
  // From now on a method id may mean another method. Safe in a signal handler.
  void forget_method_ids() { epoch_.fetch_add(1, std::memory_order_release); }
  // For methods that need not be on the calling thread's stack. One that the VM cannot describe is left out.
  // The stack of one of the recorder's own threads has the key 0.
  Key stack_key(jdk::Java java, std::span<const jfrnative_frame> raw);
  Key method_key(jdk::Java java, jfrnative_method_id id);

  void on_redefinition() override;
  size_t fingerprint_stack(ThreadState& thread, std::span<uint64_t> words, int max_frames) override;
  bool decode_stack(ThreadState& thread, std::span<const uint64_t> fingerprint, int max_frames,
                    std::vector<Frame>& frames) override;

 protected:
  void on_unloaded(const std::vector<host::Classes::Entry>& unloaded) override;

 private:
  // The result is good while the method's class is loaded. Its `copy`, if one is wanted, is good for the IdScope.
  const MethodInfo* find_method(jdk::Java java, jfrnative_method_id id, MethodInfo* copy = nullptr);
  Frame frame_of(const jfrnative_frame& raw, const MethodInfo* method) const;

  const jfrnative_callbacks callbacks_;
  std::atomic<uint64_t> epoch_ = 1;

  std::mutex ids_mutex_;
  uint64_t epoch_of_ids_ = 0;
  HashMap<jfrnative_method_id, const MethodInfo*> by_id_;
};

}  // namespace jfrnative::capi
