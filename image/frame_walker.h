#pragma once

#include <jni.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <span>

namespace jfrnative::image {

// A frame of the image's code: where it goes on, and its lowest address.
struct CodeFrame {
  uintptr_t ip = 0;
  uintptr_t sp = 0;
};

// The entry points of Frames.java. They make no transition, so they are safe in a signal handler.
struct FrameQueries {
  // In bytes, with the return address. Negative if C has called the method, and 0 outside the image's code.
  jlong (*frame_size)(JNIEnv* thread, uintptr_t ip);
  // Replaces the frame with the nearest one above it that has called C. False if there is none.
  bool (*caller_of_c)(JNIEnv* thread, CodeFrame* frame);
  // The end of the thread's stack while it runs Java, and otherwise 0.
  uintptr_t (*stack_top_in_java)(JNIEnv* thread);
};

// Lists the return addresses on the calling thread's stack. Safe in a signal handler.
//
// The image takes long to find the size of a frame, so sizes are remembered. An entry is one word that holds its own
// key and depends on nothing else, so threads race to fill it with relaxed stores.
class FrameWalker {
 public:
  explicit FrameWalker(const FrameQueries& queries) : queries_(queries) {}

  // Each returns how many addresses it wrote. The first begins at the Java code that has called C.
  size_t walk(JNIEnv* env, std::span<uint64_t> ips);
  size_t walk(JNIEnv* env, CodeFrame top, std::span<uint64_t> ips);
  // From any instruction. 0 unless every frame is sound.
  size_t walk_interrupted(JNIEnv* env, CodeFrame top, std::span<uint64_t> ips);

  bool runs_java(JNIEnv* thread) const { return queries_.stack_top_in_java(thread) != 0; }

 private:
  static constexpr size_t kEntries = 1 << 14;

  int32_t frame_size(JNIEnv* env, uintptr_t ip);
  size_t follow(JNIEnv* env, CodeFrame& frame, uintptr_t stack_top, std::span<uint64_t> ips);

  const FrameQueries queries_;
  // There is one image in a process, and static memory costs nothing until it is used.
  static inline constinit std::array<std::atomic<uint64_t>, kEntries> sizes_{};
};

}  // namespace jfrnative::image
