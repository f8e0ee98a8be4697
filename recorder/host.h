#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "recorder/frame.h"
#include "recorder/threads.h"

namespace jfrnative {

// What the recorder asks of the VM. It calls these with none of its locks held, on a thread that may call into the VM.
class Host {
 public:
  virtual ~Host() = default;

  // Makes sure that `thread`, the calling one, has the identity that it runs under now.
  virtual void identify(ThreadState& thread) = 0;

  // Writes words that are equal only for equal stacks, and returns how many. 0: this stack has no fingerprint.
  virtual size_t fingerprint_stack(ThreadState& thread, std::span<uint64_t> words, int max_frames) = 0;
  // Appends at most `max_frames` frames, top first. `fingerprint` was just taken, and may be empty. Returns whether
  // the frames may be cached under it.
  virtual bool decode_stack(ThreadState& thread, std::span<const uint64_t> fingerprint, int max_frames,
                            std::vector<Frame>& frames) = 0;

  // Java's event writers must ask for a new block before they write again.
  virtual void revoke_blocks() = 0;
  // Releases the constants of unloaded classes, and makes Java forget the string keys that it has cached and write
  // again any event that it has begun.
  virtual void forget_keys() = 0;
};

}  // namespace jfrnative
