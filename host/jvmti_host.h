#pragma once

#include "host/java_host.h"
#include "host/jvmti_methods.h"

namespace jfrnative::host {

// Takes stacks from JVMTI.
class JvmtiHost : public JavaHost {
 public:
  // Throws an Error if `jvmti` cannot give line numbers.
  JvmtiHost(JavaVM* vm, jvmtiEnv* jvmti, Recorder& recorder);

  JvmtiMethods& methods() { return methods_; }
  // JVMTI does not tell how a frame runs, so it is known only on a VM that compiles nothing.
  FrameType frame_type() const { return frame_type_; }

  void look_up_ids(jdk::Java java) override;
  void on_redefinition() override { methods_.forget_lines(); }
  size_t fingerprint_stack(ThreadState& thread, std::span<uint64_t> words, int max_frames) override;
  bool decode_stack(ThreadState& thread, std::span<const uint64_t> fingerprint, int max_frames,
                    std::vector<Frame>& frames) override;

 protected:
  jvmtiEnv* jvmti() const { return jvmti_; }
  static size_t fingerprint_capacity(int max_frames);
  jobject current_thread(jdk::Java java) override;
  void on_unloaded(const std::vector<Classes::Entry>& unloaded) override { methods_.on_unloaded(unloaded); }

 private:
  jvmtiEnv* jvmti_;
  JvmtiMethods methods_;
  std::atomic<FrameType> frame_type_ = FrameType::kUnknown;
};

}  // namespace jfrnative::host
