#pragma once

#include <atomic>
#include <memory>
#include <optional>

#include "host/jvmti_host.h"
#include "hotspot/stack_walker.h"

namespace jfrnative::host {

// Reads stacks from HotSpot's own structures, and leaves to JVMTI those that the walker declines.
class HotSpotHost final : public JvmtiHost {
 public:
  HotSpotHost(JavaVM* vm, jvmtiEnv* jvmti, Recorder& recorder, const hotspot::VmStructs& structs)
      : JvmtiHost(vm, jvmti, recorder), structs_(structs) {}

  void look_up_ids(jdk::Java java) override;
  size_t fingerprint_stack(ThreadState& thread, std::span<uint64_t> words, int max_frames) override;
  bool decode_stack(ThreadState& thread, std::span<const uint64_t> fingerprint, int max_frames,
                    std::vector<Frame>& frames) override;

 private:
  hotspot::VmStructs structs_;
  std::optional<hotspot::Methods> vm_methods_;
  std::unique_ptr<hotspot::StackWalker> owned_walker_;
  std::atomic<hotspot::StackWalker*> walker_ = nullptr;
};

}  // namespace jfrnative::host
