#pragma once

#include "host/jni_host.h"
#include "image/frame_walker.h"

namespace jfrnative::image {

// Takes stacks as return addresses, and asks the image once what each address stands for. Its code never changes.
// Whatever makes a key needs an IdScope.
class ImageHost : public host::JniHost {
 public:
  // Marks an address that does not follow a call.
  static constexpr uint64_t kInterrupted = uint64_t{1} << 63;

  ImageHost(JavaVM* vm, Recorder& recorder, const FrameQueries& queries) : JniHost(vm, recorder), walker_(queries) {}

  FrameWalker& walker() { return walker_; }
  // How many addresses to take for so many frames, since some stand for frames of the image's own, which are not shown.
  static size_t addresses_for(int frames) { return frames + kSpareAddresses; }
  // For a stack that was taken earlier. 0 if it is empty, or that of one of the recorder's threads.
  Key stack_key(jdk::Java java, std::span<const uint64_t> ips);

  void look_up_ids(jdk::Java java) override;
  size_t fingerprint_stack(ThreadState& thread, std::span<uint64_t> words, int max_frames) override;
  bool decode_stack(ThreadState& thread, std::span<const uint64_t> fingerprint, int max_frames,
                    std::vector<Frame>& frames) override;

 private:
  static constexpr size_t kSpareAddresses = 8;

  // The methods that were compiled into one instruction, innermost first.
  struct Site {
    std::vector<Frame> frames;
    bool ends_stack = false;  // what is under it belongs to a carrier
  };
  struct Ids {
    explicit Ids(jdk::Java java);

    jdk::GlobalRef type;
    jmethodID at;
    jfieldID owner, name, descriptor, modifiers, line, bytecode_index, is_hidden, is_inlined, caller;
  };

  Site describe(jdk::Java java, uint64_t ip);
  // Returns whether it came to the end of a virtual thread.
  bool append_frames(jdk::Java java, std::span<const uint64_t> ips, std::vector<Frame>& frames);

  FrameWalker walker_;
  jdk::Lazy<Ids> ids_;
  std::mutex sites_mutex_;
  HashMap<uint64_t, Site> sites_;
};

}  // namespace jfrnative::image
