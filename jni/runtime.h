#pragma once

#include <jvmti.h>

#include <functional>
#include <memory>
#include <optional>

#include "host/events/vm_events.h"
#include "host/java_host.h"
#include "hotspot/vm_structs.h"
#include "jdk/event_classes.h"
#include "jdk/java_log.h"
#include "jni/class_hook.h"
#include "jni/profilers.h"
#include "options/options.h"
#include "periodic/periodic_events.h"
#include "recorder/emergency_dump.h"
#include "support/milestone.h"
#include "tooling/tools.h"

namespace jfrnative::jni {

// All that the library has in a process. There is one, and it is never destroyed, since threads record until the end.
class Runtime {
 public:
  using MakeHost = std::function<std::unique_ptr<host::JavaHost>(Recorder&)>;

  // Throws an Error if the options cannot be followed. `jvmti` serves the host alone, and is null on a VM without one.
  // `make_host` is for a way in that has a host of its own.
  static Runtime& create(JavaVM* vm, jvmtiEnv* jvmti, std::vector<std::string> option_words,
                         const MakeHost& make_host = {});
  static Runtime* instance() { return instance_; }
  static std::optional<hotspot::VmStructs> find_hotspot(JavaVM* vm) {
    return jdk::in_native_image ? std::nullopt : hotspot::VmStructs::find(vm);
  }
  static bool has_recorder(const std::optional<hotspot::VmStructs>& hotspot) {
    return hotspot && hotspot->flag("StartFlightRecording") != nullptr;
  }

  // For a second load of the library, before start().
  void add_options(std::span<const std::string> words);
  // Once Java runs: applies the options and starts the recordings that they name. Throws an Error with the cause.
  void start(jdk::Java java);
  bool has_started() const { return has_started_; }
  // The first step of start(), for a way in that has classes to rewrite before then. `retransform` must be settled.
  void prepare_module(jdk::Java java);
  // The last step, and what a load of the library does after start().
  void follow(jdk::Java java, const options::Options& given);
  // On the thread itself, for a way in that sees every thread.
  void on_thread_start(jdk::Java java, jobject thread);
  void on_thread_end(jdk::Java java, jobject thread);
  // When jdk.jfr makes its recorder.
  void on_create(jdk::Java java);

  // For the events that nobody tells us of: now and then, and before a chunk or a recording ends.
  void poll_events(jdk::Java java);
  void settle_events(jdk::Java java);

  bool was_created() const { return periodic_ != nullptr; }
  periodic::PeriodicEvents& periodic() { return *periodic_.load(); }
  // Java stores its metadata before it records, but tests of the natives call them with no recording.
  void need_metadata(jdk::Java java) const;

  // Whether HotSpot was started with a word that begins so.
  bool vm_has_argument(std::string_view prefix) const;

  JavaVM* const vm;
  const std::optional<hotspot::VmStructs> vm_structs;
  // Such a VM rewrites event classes itself, and its compilers know some of the natives.
  const bool has_builtin_recorder;
  options::Options options;
  periodic::Redactor redactor;
  // For stacks and events: the VM has JVMTI, and host=jni was not asked for.
  const bool may_use_jvmti;
  jdk::JavaLog log;
  // Then `log` has only our own few messages, and no files.
  bool vm_logs_for_java = has_builtin_recorder;
  Recorder recorder;
  std::unique_ptr<host::JavaHost> host;
  host::VmEvents vm_events{vm, *host, vm_structs ? &*vm_structs : nullptr, may_use_jvmti};
  jdk::EventClasses event_classes;
  ClassHook class_hook;
  tooling::Tools tools{recorder, log};
  Profilers profilers{*this};
  Milestone<jdk::Java> created;    // jdk.jfr has made its recorder
  Milestone<jdk::Java> described;  // it has stored its metadata
  std::atomic<bool> samples_threads = true;
  EmergencyDump emergency_dump{recorder};
  // Set by a way in that can retransform classes. It throws an Error if that fails.
  std::function<void(jdk::Java, std::span<const jclass>)> retransform;
  // Set by a way in that keeps events until a thread can write them.
  std::function<void(jdk::Java)> write_kept_events;

 private:
  Runtime(JavaVM* java_vm, jvmtiEnv* jvmti, std::vector<std::string> option_words, const MakeHost& make_host);

  std::unique_ptr<host::JavaHost> best_host(jvmtiEnv* jvmti);
  void configure_log(std::span<const options::LogOption> logging);

  static inline Runtime* instance_ = nullptr;

  std::vector<std::string> option_words_;
  std::atomic<bool> has_started_ = false;
  std::atomic<periodic::PeriodicEvents*> periodic_ = nullptr;
};

// For a VM that has bound a native itself, and calls it before there is a Runtime.
void refuse_early_native(JNIEnv* env) noexcept;
// Prints the cause, and ends a VM whose program has not begun.
[[noreturn]] void fail_start_up(jdk::Java java, const std::exception& failure) noexcept;

// Runs the body of a native. A Java exception goes on to the caller. Any other failure is ours, not the program's: it
// gets a warning, and the native returns zero.
void report_native_failure(const std::exception& failure) noexcept;

template <typename Body>
auto in_native(JNIEnv* env, Body body) noexcept {
  using Result = decltype(body(*Runtime::instance(), jdk::Java(env)));
  if (Runtime::instance() == nullptr) [[unlikely]] {
    refuse_early_native(env);
    return Result();
  }
  try {
    return body(*Runtime::instance(), jdk::Java(env));
  } catch (const jdk::JavaException&) {
    return Result();
  } catch (const std::exception& failure) {
    report_native_failure(failure);
    return Result();
  }
}

}  // namespace jfrnative::jni
