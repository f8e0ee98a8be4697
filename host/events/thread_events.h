#pragma once

#include "host/events/notes.h"
#include "host/events/rebound_native.h"
#include "host/events/roster.h"

namespace jfrnative::host {

// ThreadStart and ThreadEnd.
class ThreadEvents {
 public:
  ThreadEvents(const EventContext& context, Roster& roster);

  // On the thread itself.
  void on_start(jdk::Java java, jobject thread);
  void on_end(jdk::Java java, jobject thread);

 private:
  // Each holds its constant.
  struct Parent {
    Key thread = 0;
    Key stack = 0;
  };

  static void JNICALL start(JNIEnv* env, jobject thread);
  Parent hold_parent();
  void release(const Parent& parent);
  void emit_start(jdk::Java java, jobject thread, const Parent& parent);

  const EventContext& context_;
  EventType& start_type_ = context_.type("jdk.ThreadStart");
  EventType& end_type_ = context_.type("jdk.ThreadEnd");
  Notes<Parent> parents_;
  ReboundNative start_{context_, {"java/lang/Thread", "start0", "()V", "JVM_StartThread"}, start};
};

}  // namespace jfrnative::host
