#pragma once

#include "host/events/rebound_native.h"

namespace jfrnative::host {

// ThreadPark, and ThreadSleep and VirtualThreadPinned where the JDK does not write them in Java.
class ParkEvents {
 public:
  explicit ParkEvents(const EventContext& context);

 private:
  struct Ids {
    explicit Ids(jdk::Java java);

    jfieldID blocker;
  };

  static void JNICALL park(JNIEnv* env, jobject unsafe, jboolean is_absolute, jlong time);
  static void JNICALL sleep(JNIEnv* env, jclass type, jlong millis);
  void emit_park(jdk::Java java, const Occurrence& occurrence, bool is_absolute, int64_t time);
  void emit_if_pinned(jdk::Java java, Occurrence occurrence);

  const EventContext& context_;
  EventType& park_type_ = context_.type("jdk.ThreadPark");
  EventType& pinned_type_ = context_.type("jdk.VirtualThreadPinned");
  EventType& sleep_type_ = context_.type("jdk.ThreadSleep");
  jdk::Lazy<Ids> ids_;
  ReboundNative park_{context_, {"jdk/internal/misc/Unsafe", "park", "(ZJ)V", nullptr}, park};
  ReboundNative sleep_{context_, {"java/lang/Thread", "sleep", "(J)V", "JVM_Sleep"}, sleep};
};

}  // namespace jfrnative::host
