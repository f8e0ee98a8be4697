#pragma once

#include "host/events/notes.h"
#include "host/events/notifiers.h"
#include "host/events/roster.h"
#include "host/events/subscription.h"

namespace jfrnative::host {

// JavaMonitorEnter and JavaMonitorWait.
class MonitorEvents {
 public:
  MonitorEvents(const EventContext& context, Roster& roster);

 private:
  struct Entering {
    int64_t start;
    hotspot::Address monitor;
    Key owner;
  };
  struct Waiting {
    int64_t start;
    int64_t timeout_millis;
    std::shared_ptr<Notifiers::Waiter> waiter;
  };

  static void JNICALL on_enter(jvmtiEnv* jvmti, JNIEnv* env, jthread thread, jobject object) noexcept;
  static void JNICALL on_entered(jvmtiEnv* jvmti, JNIEnv* env, jthread thread, jobject object) noexcept;
  static void JNICALL on_wait(jvmtiEnv* jvmti, JNIEnv* env, jthread thread, jobject object, jlong timeout) noexcept;
  static void JNICALL on_waited(jvmtiEnv* jvmti, JNIEnv* env, jthread thread, jobject object,
                                jboolean timed_out) noexcept;

  Key id_of(JNIEnv* env, jthread thread) const { return context_.host.threads().id_of(env, thread); }
  // 0 unless the thread has a constant.
  Key known_thread(Key key) const;

  const EventContext& context_;
  Roster& roster_;
  const std::optional<hotspot::Monitors> monitors_;
  EventType& enter_type_ = context_.type("jdk.JavaMonitorEnter");
  EventType& wait_type_ = context_.type("jdk.JavaMonitorWait");
  Notifiers notifiers_{context_};
  Notes<Entering> entering_;
  Notes<Waiting> waiting_;
  Subscription entries_;
  Subscription waits_;
};

}  // namespace jfrnative::host
