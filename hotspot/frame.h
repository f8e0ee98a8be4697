#pragma once

#include <jni.h>

#include <cstdint>

#include "hotspot/vm_structs.h"

namespace jfrnative::hotspot {

enum class FrameType : uint8_t { kInterpreted, kCompiled, kInlined, kNative };

struct Frame {
  jmethodID method;
  int bci;  // 0 in a native method
  FrameType type;
};

// A frame as the VM keeps it, before anything has been read through its Method pointer.
struct RawFrame {
  Address method;
  Address position;  // the bytecode's address if interpreted, else its index
  FrameType type;
};

// How a walk ended.
enum class WalkEnd : uint8_t {
  kFinished,      // at the thread's first frame, or where the visitor had enough
  kContinuation,  // at the entry of a continuation, which is a virtual thread's first frame
  kUnprepared,    // at frozen frames, which cannot be read yet
  kLost,          // at a frame that we cannot step over
};

}  // namespace jfrnative::hotspot
