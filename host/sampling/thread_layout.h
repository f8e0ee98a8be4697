#pragma once

#include <sys/types.h>

#include <optional>

#include "hotspot/layout.h"
#include "jdk/java.h"

namespace jfrnative::host {

// Reads HotSpot's JavaThread, which it finds by the JNIEnv inside. The thread must not end meanwhile.
class ThreadLayout {
 public:
  // Empty if the layout is not one that we know.
  static std::optional<ThreadLayout> find(const hotspot::VmStructs& structs, jdk::Java java);

  // Null if the thread has not started, has ended or is virtual.
  JNIEnv* env_of(jdk::Java java, jobject thread) const;

  // These are safe in a signal handler.
  bool runs_java(JNIEnv* env) const { return state(env) == in_java_; }
  bool runs_native(JNIEnv* env) const { return state(env) == in_native_; }
  pid_t os_id(JNIEnv* env) const { return hotspot::load<pid_t>(hotspot::load(thread(env) + os_thread_) + os_id_); }
  // Of the calling thread, in all its life.
  uint64_t allocated_bytes(JNIEnv* env) const;

 private:
  ThreadLayout(hotspot::Layout& layout, jdk::Java java);
  hotspot::Address thread(JNIEnv* env) const { return reinterpret_cast<hotspot::Address>(env) - env_; }
  uint32_t state(JNIEnv* env) const { return *reinterpret_cast<volatile uint32_t*>(thread(env) + state_); }

  jfieldID address_;
  hotspot::Address env_;
  hotspot::Offset state_, in_java_, in_native_, os_thread_, retired_bytes_, buffer_start_, buffer_top_;
  hotspot::Offset os_id_ = 0;
};

}  // namespace jfrnative::host
