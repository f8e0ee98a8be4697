#include "host/events/monitor_events.h"

#include "jdk/jfr_module.h"

namespace jfrnative::host {

using jdk::Java;

MonitorEvents::MonitorEvents(const EventContext& context, Roster& roster)
    : context_(context),
      roster_(roster),
      monitors_(context.structs != nullptr ? hotspot::Monitors::find(*context.structs) : std::nullopt),
      entries_(context, this, {.can_generate_monitor_events = 1},
               {.MonitorContendedEnter = on_enter, .MonitorContendedEntered = on_entered},
               {JVMTI_EVENT_MONITOR_CONTENDED_ENTERED, JVMTI_EVENT_MONITOR_CONTENDED_ENTER}),
      waits_(context, this, {.can_generate_monitor_events = 1}, {.MonitorWait = on_wait, .MonitorWaited = on_waited},
             {JVMTI_EVENT_MONITOR_WAITED, JVMTI_EVENT_MONITOR_WAIT}) {
  context.while_enabled({enter_type_.name()}, [this](Java java, bool on) {
    roster_.keep_constants(java, on);
    entering_.clear();
    entries_.turn(on);
  });
  context.while_enabled({wait_type_.name()}, [this](Java java, bool on) {
    roster_.keep_constants(java, on);
    if (waits_.turn(on)) notifiers_.turn(java, on ? waits_.jvmti() : nullptr);
    waiting_.clear();
  });
}

Key MonitorEvents::known_thread(Key key) const {
  Recorder& recorder = context_.recorder();
  return key != 0 && recorder.constants().use(recorder.schema().core().thread, key) ? key : 0;
}

void MonitorEvents::on_enter(jvmtiEnv* jvmti, JNIEnv* env, jthread thread, jobject object) noexcept {
  auto& self = Subscription::owner<MonitorEvents>(jvmti);
  Entering note{.start = self.context_.now()};
  if (const hotspot::Address vm_thread = self.roster_.vm_thread(env); vm_thread != 0 && self.monitors_) {
    note.monitor = self.monitors_->entered_by(vm_thread);
    if (note.monitor != 0) {
      note.owner = self.roster_.find_owner(*self.monitors_, self.monitors_->owner(note.monitor, object));
    }
  }
  or_lose_event([&] { self.entering_.put(self.id_of(env, thread), note); });
}

void MonitorEvents::on_entered(jvmtiEnv* jvmti, JNIEnv* env, jthread thread, jobject object) noexcept {
  auto& self = Subscription::owner<MonitorEvents>(jvmti);
  const std::optional<Entering> note = self.entering_.take(self.id_of(env, thread));
  if (!note) return;
  const EventContext& context = self.context_;
  context.if_long_enough(self.enter_type_, env, note->start, [&](Java java, const Occurrence& occurrence) {
    context.recorder().emit(self.enter_type_,
                            {{"monitorClass", context.host.classes().class_key(java, java->GetObjectClass(object))},
                             {"previousOwner", self.known_thread(note->owner)},
                             {"address", note->monitor}},
                            occurrence);
  });
}

void MonitorEvents::on_wait(jvmtiEnv* jvmti, JNIEnv* env, jthread thread, jobject object, jlong timeout) noexcept {
  auto& self = Subscription::owner<MonitorEvents>(jvmti);
  Waiting note{self.context_.now(), timeout};
  in_callback(self.context_.recorder(), env,
              [&](Java java) { note.waiter = self.notifiers_.enqueue(java, thread, object); });
  or_lose_event([&] { self.waiting_.put(self.id_of(env, thread), std::move(note)); });
}

void MonitorEvents::on_waited(jvmtiEnv* jvmti, JNIEnv* env, jthread thread, jobject object,
                              jboolean timed_out) noexcept {
  auto& self = Subscription::owner<MonitorEvents>(jvmti);
  const std::optional<Waiting> note = self.waiting_.take(self.id_of(env, thread));
  if (!note) return;
  const EventContext& context = self.context_;
  context.if_long_enough(self.wait_type_, env, note->start, [&](Java java, const Occurrence& occurrence) {
    const Classes::Entry type = context.host.classes().entry(java, java->GetObjectClass(object));
    if (jdk::is_recorders_own_wait(type->value.name)) return;
    const hotspot::Address vm_thread = self.monitors_ ? self.roster_.vm_thread(env) : 0;
    const Key notifier = note->waiter && !timed_out ? note->waiter->notifier.load() : 0;
    context.recorder().emit(self.wait_type_,
                            {{"monitorClass", type->value.key},
                             {"notifier", self.known_thread(notifier)},
                             {"timeout", note->timeout_millis},
                             {"timedOut", timed_out},
                             {"address", vm_thread == 0 ? 0 : self.monitors_->waited_on_by(vm_thread)}},
                            occurrence);
  });
}

}  // namespace jfrnative::host
