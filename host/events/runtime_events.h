#pragma once

#include "host/events/rebound_native.h"

namespace jfrnative::host {

// What the program asks of java.lang.Runtime: SystemGC and Shutdown.
class RuntimeEvents {
 public:
  explicit RuntimeEvents(const EventContext& context);

  // Before a chunk ends. The VM tells nobody that the last thread has ended, but jdk.jfr's shutdown hook then comes
  // here.
  void settle(jdk::Java java);

 private:
  static void JNICALL collect(JNIEnv* env, jobject runtime);
  static void JNICALL before_halt(JNIEnv* env, jclass shutdown);
  bool flag_is_on(std::string_view name) const;

  const EventContext& context_;
  EventType& collect_type_ = context_.type("jdk.SystemGC");
  EventType& shutdown_type_ = context_.type("jdk.Shutdown");
  ReboundNative collect_{context_, {"java/lang/Runtime", "gc", "()V", "Java_java_lang_Runtime_gc"}, collect};
  ReboundNative before_halt_{
      context_, {"java/lang/Shutdown", "beforeHalt", "()V", "Java_java_lang_Shutdown_beforeHalt"}, before_halt};
  std::atomic<bool> awaits_shutdown_ = false;
};

}  // namespace jfrnative::host
