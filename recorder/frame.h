#pragma once

#include <cstdint>
#include <string>

#include "recorder/type.h"

namespace jfrnative {

// The numbers are the keys in a recording. Readers depend on the first four.
enum class FrameType : uint8_t { kInterpreted, kCompiled, kInlined, kNative, kUnknown };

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
