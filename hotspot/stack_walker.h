#pragma once

#include <jni.h>
#include <jvmti.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "hotspot/frame.h"
#include "hotspot/methods.h"
#include "hotspot/vm_structs.h"

namespace jfrnative::hotspot {

// Reads the current thread's Java stack from HotSpot's own structures, while the thread is in a JNI native or a JVMTI
// callback. One walker serves all threads. docs/stacks.md describes the method.
//
// To cache what decode() gives: take a fingerprint, decode, take another, and keep the frames if the two are equal.
// The key must also hold max_frames, and an epoch that advances when a class is redefined, since its methods keep
// their ids.
class StackWalker {
 public:
  // Null on a CPU or a layout that we do not know. Needs a started VM.
  static std::unique_ptr<StackWalker> create(const VmStructs& structs, const Methods& methods, JNIEnv* env,
                                             jvmtiEnv* jvmti);
  virtual ~StackWalker() = default;

  // Writes up to max_frames words, and returns how many; 0 if this stack needs the portable path. Equal words mean
  // equal frames. It allocates nothing, takes no lock, and calls JNI only for a virtual thread's frozen frames.
  virtual size_t fingerprint(JNIEnv* env, std::span<uint64_t> words, int max_frames) const = 0;

  // Replaces `out` with the top max_frames frames that HotSpot's recorder would see, the native one included.
  // False if this stack needs the portable path.
  virtual bool decode(JNIEnv* env, int max_frames, std::vector<Frame>& out) = 0;
};

}  // namespace jfrnative::hotspot
