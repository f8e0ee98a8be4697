#include "host/events/park_events.h"

#include "hotspot/monitors.h"

namespace jfrnative::host {

using jdk::Java;

namespace {

// Our own native would pin the thread too, but the VM names the other causes first.
std::string_view reason_for_pinning(Java java) {
  constexpr const char* kContinuation = "jdk/internal/vm/Continuation";
  jobject scope =
      java.call_static("java/lang/VirtualThread", "continuationScope", "()Ljdk/internal/vm/ContinuationScope;");
  const jint code = java.call_static<jint>(kContinuation, "isPinned0", "(Ljdk/internal/vm/ContinuationScope;)I", scope);
  jobject reason = java.call_static(kContinuation, "pinnedReason", "(I)Ljdk/internal/vm/Continuation$Pinned;", code);
  const std::string name = java.text(java.call(reason, "name", "()Ljava/lang/String;"));
  if (name == "NATIVE") return "Native or VM frame on stack";
  return name == "MONITOR" ? "Monitor held" : "In critical section";
}

}  // namespace

ParkEvents::Ids::Ids(Java java)
    : blocker(java.field(java.find_class("java/lang/Thread"), "parkBlocker", "Ljava/lang/Object;")) {}

// jdk.jfr tells us nothing of the settings of an event that it writes itself, so such a type is never enabled here.
ParkEvents::ParkEvents(const EventContext& context) : context_(context) {
  native_owner<ParkEvents> = this;
  context.while_enabled({park_type_.name(), pinned_type_.name()}, [this](Java java, bool on) { park_.turn(java, on); });
  context.while_enabled({sleep_type_.name()}, [this](Java java, bool on) { sleep_.turn(java, on); });
}

void ParkEvents::park(JNIEnv* env, jobject unsafe, jboolean is_absolute, jlong time) {
  ParkEvents& self = *native_owner<ParkEvents>;
  const int64_t start = self.context_.now();
  self.park_.call_original(env, unsafe, is_absolute, time);
  self.context_.if_long_enough(self.park_type_, env, start, [&](Java java, const Occurrence& occurrence) {
    self.emit_park(java, occurrence, is_absolute, time);
  });
  self.context_.if_long_enough(self.pinned_type_, env, start,
                               [&](Java java, const Occurrence& occurrence) { self.emit_if_pinned(java, occurrence); });
}

void ParkEvents::emit_park(Java java, const Occurrence& occurrence, bool is_absolute, int64_t time) {
  jobject blocker = java->GetObjectField(context_.host.threads().current(java), ids_.get(java).blocker);
  const Key parked_class =
      blocker == nullptr ? 0 : context_.host.classes().class_key(java, java->GetObjectClass(blocker));
  context_.recorder().emit(park_type_,
                           {{"parkedClass", parked_class},
                            {"timeout", !is_absolute && time != 0 ? Value(time) : Value()},
                            {"until", is_absolute && time != 0 ? Value(time) : Value()},
                            {"address", hotspot::address_of(blocker)}},
                           occurrence);
}

// A virtual thread parks its carrier only when it cannot leave it.
void ParkEvents::emit_if_pinned(Java java, Occurrence occurrence) {
  ThreadState& thread = context_.recorder().threads().current();
  context_.host.identify(thread);
  if (!thread.carries_virtual_thread) return;
  jobject carrier = java.call_static("java/lang/Thread", "currentCarrierThread", "()Ljava/lang/Thread;");
  occurrence.skipped_frames = 1;
  context_.recorder().emit(pinned_type_,
                           {{"blockingOperation", "LockSupport.park"},
                            {"pinnedReason", reason_for_pinning(java)},
                            {"carrierThread", context_.host.threads().key(java, carrier)}},
                           occurrence);
}

void ParkEvents::sleep(JNIEnv* env, jclass type, jlong millis) {
  ParkEvents& self = *native_owner<ParkEvents>;
  const int64_t start = self.context_.now();
  self.sleep_.call_original(env, type, millis);
  if (millis < 0) return;
  self.context_.if_long_enough(self.sleep_type_, env, start, [&](Java, const Occurrence& occurrence) {
    self.context_.recorder().emit(self.sleep_type_, {{"time", millis}}, occurrence);
  });
}

}  // namespace jfrnative::host
