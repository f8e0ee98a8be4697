#pragma once

#include <string>

#include "jdk/references.h"

namespace jfrnative::jdk {

// The calling thread's stack, from java.lang.StackWalker. Nothing here loads a class of the program's.
class CallStack {
 public:
  explicit CallStack(Java java);

  // Frames for the functions below, beginning with the native that asks. Hidden frames are among them.
  jobjectArray top(Java java, int limit) const;
  // A number for each of those frames, which no other place in a method ever has. Returns how many it wrote.
  size_t sites(Java java, std::span<uint64_t> ids) const;

  jclass declaring_class(Java java, jobject frame) const { return java.call<jclass>(frame, declaring_class_); }
  jint bytecode_index(Java java, jobject frame) const { return java.call<jint>(frame, bytecode_index_); }
  // Slow. Negative if it is unknown.
  jint line(Java java, jobject frame) const { return java.call<jint>(frame, line_); }
  jint modifiers(Java java, jobject frame) const;

  struct Signature {
    std::string name;
    std::string descriptor;
  };
  Signature signature(Java java, jobject frame) const;

 private:
  GlobalRef glue_;
  jmethodID top_, sites_, declaring_class_, bytecode_index_, line_, name_, descriptor_;
  jfieldID member_;  // a MemberName. From JDK 22 there is none, and the frame has the next two itself.
  jfieldID flags_, type_;
  GlobalRef string_class_;
};

}  // namespace jfrnative::jdk
