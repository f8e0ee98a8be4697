#pragma once

#include <memory>
#include <mutex>

#include "host/java_host.h"
#include "jdk/call_stack.h"

namespace jfrnative::host {

// Takes stacks through Java calls, for a VM that has nothing but JNI.
class JniHost : public JavaHost {
 public:
  using JavaHost::JavaHost;

  void look_up_ids(jdk::Java java) override;
  void on_redefinition() override;
  // The count of redefinitions, then the number of each frame's call site.
  size_t fingerprint_stack(ThreadState& thread, std::span<uint64_t> words, int max_frames) override;
  bool decode_stack(ThreadState& thread, std::span<const uint64_t> fingerprint, int max_frames,
                    std::vector<Frame>& frames) override;

 protected:
  struct Method {
    MethodInfo info;
    bool is_native = false;
    std::vector<uint64_t> sites;  // under mutex_
  };

  // The result is good while the class is loaded.
  Method& intern_method(jdk::Java java, jclass type, const std::string& name, const std::string& descriptor,
                        jint modifiers, bool is_hidden);
  void on_unloaded(const std::vector<Classes::Entry>& unloaded) override;

 private:
  using Methods = HashMap<std::string, std::unique_ptr<Method>>;  // of one class, by name and descriptor

  Method& method_of(jdk::Java java, jobject frame);
  bool recall(uint64_t site, std::vector<Frame>& frames);
  Frame decode_frame(jdk::Java java, jobject frame, uint64_t site, uint64_t redefinitions);

  jdk::Lazy<jdk::CallStack> call_stack_;
  std::atomic<FrameType> frame_type_ = FrameType::kUnknown;
  std::atomic<uint64_t> redefinitions_ = 0;
  std::mutex mutex_;
  HashMap<uint64_t, Frame> sites_;
  HashMap<Key, Methods> methods_;  // by class
};

}  // namespace jfrnative::host
