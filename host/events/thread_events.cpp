#include "host/events/thread_events.h"

namespace jfrnative::host {

using jdk::Java;

ThreadEvents::ThreadEvents(const EventContext& context, Roster& roster) : context_(context) {
  native_owner<ThreadEvents> = this;
  context.while_enabled({start_type_.name()}, [this](Java java, bool on) { start_.turn(java, on); });
  context.while_enabled({end_type_.name()}, [&roster](Java java, bool on) { roster.keep_constants(java, on); });
}

ThreadEvents::Parent ThreadEvents::hold_parent() {
  Recorder& recorder = context_.recorder();
  ThreadState& thread = recorder.threads().current();
  context_.host.identify(thread);
  const auto hold = [&](const Type& pool, Key key) {
    return recorder.constants().use(pool, key, Constants::Hold::kYes) ? key : 0;
  };
  const Key stack = start_type_.wants_stack() ? recorder.stacks().current(context_.host, thread, 0) : 0;
  return {hold(recorder.schema().core().thread, thread.key), hold(recorder.schema().core().stack_trace, stack)};
}

void ThreadEvents::release(const Parent& parent) {
  Recorder& recorder = context_.recorder();
  if (parent.thread != 0) recorder.constants().release(recorder.schema().core().thread, parent.thread);
  if (parent.stack != 0) recorder.constants().release(recorder.schema().core().stack_trace, parent.stack);
}

// Only the new thread knows its id in the OS, so it writes the event if the VM tells us when it starts.
void ThreadEvents::start(JNIEnv* env, jobject thread) {
  ThreadEvents& self = *native_owner<ThreadEvents>;
  const EventContext& context = self.context_;
  const Key key = context.host.threads().id_of(env, thread);
  in_callback(context.recorder(), env, [&](Java) { self.parents_.put(key, self.hold_parent()); });
  self.start_.call_original(env, thread);
  if (env->ExceptionCheck()) {
    self.release(self.parents_.take(key).value_or(Parent()));
  } else if (!context.host.sees_thread_ends()) {
    self.on_start(env, thread);
  }
}

void ThreadEvents::on_start(Java java, jobject thread) {
  const Parent parent = parents_.take(context_.host.threads().id_of(java, thread)).value_or(Parent());
  if (start_type_.enabled()) in_callback(context_.recorder(), java, [&](Java) { emit_start(java, thread, parent); });
  release(parent);
}

void ThreadEvents::emit_start(Java java, jobject thread, const Parent& parent) {
  const Key key = context_.host.threads().key(java, thread);
  if (context_.host.threads().is_excluded(key)) return;
  context_.recorder().emit(start_type_, {{"thread", key}, {"parentThread", parent.thread}},
                           {.thread = key, .stack = parent.stack});
}

void ThreadEvents::on_end(Java java, jobject thread) {
  if (!end_type_.enabled()) return;
  in_callback(context_.recorder(), java, [&](Java) {
    const Key key = context_.host.threads().key(java, thread);
    if (!context_.host.threads().is_excluded(key))
      context_.recorder().emit(end_type_, {{"thread", key}}, {.thread = key});
  });
}

}  // namespace jfrnative::host
