#include "jni/missed_events.h"

#include <algorithm>

#include "classfile/class_file.h"
#include "jdk/glue.h"
#include "jni/runtime.h"
#include "support/log.h"

namespace jfrnative::jni {
namespace {

constexpr const char* kRegistrarClass = "jdk/jfr/internal/SecuritySupport";
constexpr const char* kTakesClass = "(Ljava/lang/Class;)V";

void report_missed_event(JNIEnv* env, jclass /*glue*/, jclass type) {
  in_native(env, [&](Runtime& runtime, jdk::Java java) { runtime.class_hook.missed().report(java.class_name(type)); });
}

void register_unless_missed(JNIEnv* env, jclass glue, jclass type) {
  in_native(env, [&](Runtime& runtime, jdk::Java java) {
    if (!runtime.event_classes.definition(java, type)) return report_missed_event(env, glue, type);
    java.call_static<void>(kRegistrarClass, "registerEvent", kTakesClass, type);
  });
}

}  // namespace

void define_missed_events_glue(jdk::Java java) {
  const std::array natives{jdk::native_method("report", kTakesClass, report_missed_event),
                           jdk::native_method("registerEvent", kTakesClass, register_unless_missed)};
  jdk::define_glue(java, jdk::kMissedEventsClass, natives);
}

std::optional<Bytes> rewrite_jdk_event_list(std::string_view name, ByteView class_file, bool can_retransform) {
  if (name != "jdk/jfr/internal/instrument/JDKEvents") return std::nullopt;
  classfile::ClassFile list(class_file);
  list.pool.move_member(kRegistrarClass, "registerEvent", kTakesClass, jdk::kMissedEventsClass, "registerEvent");
  if (!can_retransform) {
    list.pool.move_member("jdk/jfr/internal/instrument/ThrowableTracer", "numThrowables", "()J",
                          jdk::kMissedEventsClass, "numThrowables");
  }
  return list.write();
}

void MissedEvents::report(std::string_view class_name) {
  std::string name(class_name);
  std::ranges::replace(name, '/', '.');
  const std::lock_guard lock(mutex_);
  if (reported_all_ || !reported_.emplace(class_name).second) return;
  warn("the event class {} was not rewritten as it loaded, so it records no events; {}", name,
       has_hook_ ? "load jfrnative before it, as -javaagent:jfrnative-agent.jar does, and do not make it a hidden class"
                 : "this VM has no JVMTI, so start it with -javaagent:jfrnative-agent.jar, or use jfrnative prepare");
}

void MissedEvents::report_failure(std::string_view class_name, std::string_view cause) {
  const std::lock_guard lock(mutex_);
  if (reported_.emplace(class_name).second)
    warn("the class {} loads unchanged and records no events: {}", class_name, cause);
}

void MissedEvents::report_late_load(bool vm_has_recorder) {
  const std::lock_guard lock(mutex_);
  reported_all_ = true;
  warn("jdk.jfr was in use before the library loaded, so jfrnative records nothing and starts no recording; {}",
       vm_has_recorder ? "load it first, with -XX:StartFlightRecording in jfrnative.options, or use jfrnative run"
                       : "load it first, from a class that names no event class, or start the VM with "
                         "-javaagent:jfrnative-agent.jar before other agents");
}

void MissedEvents::expect_no_hook() {
  const std::lock_guard lock(mutex_);
  has_hook_ = false;
}

}  // namespace jfrnative::jni
