#pragma once

#include <cstdint>
#include <string>

#include "recorder/type.h"

namespace jfrnative {

// The numbers are the keys in a recording. Readers depend on the first four. jfr-converter takes 4 and 5 for C++ and
// the kernel, and drops such a frame's class; it has no colour for a key above 6.
enum class FrameType : uint8_t { kInterpreted, kCompiled, kInlined, kNative, kUnknown = 6 };

// The host keeps it for as long as the method's class is loaded.
struct MethodInfo {
  Key key = 0;
  std::string class_name;  // with slashes
  std::string name;
};

struct Frame {
  const MethodInfo* method;
  int32_t line;  // -1 if unknown
  int32_t bytecode_index;
  FrameType type;
};

}  // namespace jfrnative
