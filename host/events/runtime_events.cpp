#include "host/events/runtime_events.h"

namespace jfrnative::host {
namespace {

using jdk::Java;

bool runs_shutdown_hooks(Java java) {
  jclass type = java.find_class("java/lang/Shutdown");
  return java->GetStaticIntField(type, java.checked(java->GetStaticFieldID(type, "currentRunningHook", "I"))) >= 0;
}

}  // namespace

RuntimeEvents::RuntimeEvents(const EventContext& context) : context_(context) {
  native_owner<RuntimeEvents> = this;
  context.while_enabled({collect_type_.name()}, [this](Java java, bool on) {
    if (!flag_is_on("DisableExplicitGC")) collect_.turn(java, on);
  });
  context.while_enabled({shutdown_type_.name()}, [this](Java java, bool on) {
    awaits_shutdown_ = before_halt_.turn(java, on) && on && !runs_shutdown_hooks(java);
  });
}

bool RuntimeEvents::flag_is_on(std::string_view name) const {
  return context_.structs != nullptr && context_.structs->flag_is_on(name);
}

void RuntimeEvents::collect(JNIEnv* env, jobject runtime) {
  RuntimeEvents& self = *native_owner<RuntimeEvents>;
  const int64_t start = self.context_.now();
  self.collect_.call_original(env, runtime);
  self.context_.if_long_enough(self.collect_type_, env, start, [&](Java, const Occurrence& occurrence) {
    self.context_.recorder().emit(self.collect_type_,
                                  {{"invokedConcurrent", self.flag_is_on("ExplicitGCInvokesConcurrent")}}, occurrence);
  });
}

void RuntimeEvents::before_halt(JNIEnv* env, jclass shutdown) {
  RuntimeEvents& self = *native_owner<RuntimeEvents>;
  if (self.awaits_shutdown_.exchange(false)) {
    in_callback(self.context_.recorder(), env, [&](Java) {
      self.context_.recorder().emit(self.shutdown_type_, {{"reason", "Shutdown requested from Java"}});
    });
  }
  self.before_halt_.call_original(env, shutdown);
}

void RuntimeEvents::settle(Java java) {
  if (!awaits_shutdown_ || !runs_shutdown_hooks(java) || !awaits_shutdown_.exchange(false)) return;
  context_.recorder().emit(shutdown_type_, {{"reason", "No remaining non-daemon Java threads"}},
                           {.thread = 0, .stack = 0});
}

}  // namespace jfrnative::host
