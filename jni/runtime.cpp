#include "jni/runtime.h"

#include <unistd.h>

#include <algorithm>

#include "host/hotspot_host.h"
#include "host/jni_host.h"
#include "jdk/commands.h"
#include "jdk/jfr_module.h"
#include "jni/sudden_ends.h"
#include "jni/tools_attachment.h"
#include "jni/vm_log.h"
#include "support/error.h"

namespace jfrnative::jni {
namespace {

void print_and_exit(jdk::Java java, std::string_view text) {
  jobject out = java.static_field(java.find_class("java/lang/System"), "out", "Ljava/io/PrintStream;");
  java.call<void>(out, "print", "(Ljava/lang/String;)V", java.new_string(text));
  java.call_static<void>("java/lang/System", "exit", "(I)V", jint{EXIT_SUCCESS});
}

}  // namespace

Runtime& Runtime::create(JavaVM* vm, jvmtiEnv* jvmti, std::vector<std::string> option_words,
                         const MakeHost& make_host) {
  instance_ = new Runtime(vm, jvmti, std::move(option_words), make_host);
  return *instance_;
}

Runtime::Runtime(JavaVM* java_vm, jvmtiEnv* jvmti, std::vector<std::string> option_words, const MakeHost& make_host)
    : vm(java_vm),
      vm_structs(find_hotspot(vm)),
      has_builtin_recorder(has_recorder(vm_structs)),
      options(options::parse_options(option_words)),
      redactor(options.recorder.redact_key, options.recorder.redact_argument),
      may_use_jvmti(jvmti != nullptr && options.recorder.host != options::HostKind::kJni),
      host(make_host ? make_host(recorder) : best_host(jvmti)),
      class_hook(*this),
      option_words_(std::move(option_words)) {
  recorder.set_host(*host);
  configure_log(options.logging);
}

void Runtime::configure_log(std::span<const options::LogOption> logging) {
  for (const options::LogOption& option : logging) {
    if (!vm_logs_for_java || !option.output.starts_with("file=")) log.configure(std::nullopt, option);
  }
}

std::unique_ptr<host::JavaHost> Runtime::best_host(jvmtiEnv* jvmti) {
  if (!may_use_jvmti) return std::make_unique<host::JniHost>(vm, recorder);
  if (vm_structs) return std::make_unique<host::HotSpotHost>(vm, jvmti, recorder, *vm_structs);
  return std::make_unique<host::JvmtiHost>(vm, jvmti, recorder);
}

void Runtime::add_options(std::span<const std::string> words) {
  option_words_.append_range(words);
  const size_t applied = options.logging.size();
  options = options::parse_options(option_words_);
  redactor = {options.recorder.redact_key, options.recorder.redact_argument};
  if (may_use_jvmti && options.recorder.host == options::HostKind::kJni) {
    throw Error("host=jni must be among the options with which the library is first loaded");
  }
  configure_log(std::span(options.logging).subspan(applied));
}

void Runtime::prepare_module(jdk::Java java) {
  if (!jdk::jfr_module_exists(java)) {
    throw Error("this VM has no jdk.jfr module; use a full JDK, or add jdk.jfr to jlink's or --limit-modules' list");
  }
  // Where we rewrite event classes we look into jdk.jfr, and java.base has some that load at any time.
  if (!has_builtin_recorder) jdk::load_jfr_module(java);
  class_hook.set_eager(!retransform || !options.recorder.retransform.value_or(true));
  if (vm_logs_for_java && !options.logging.empty() && !hand_log_options_to_vm(java, options.logging)) {
    vm_logs_for_java = false;
    configure_log(options.logging);
  }
}

void Runtime::start(jdk::Java java) {
  prepare_module(java);
  start_tools(*this, java);
  has_started_ = true;
  follow(java, options);
}

void Runtime::follow(jdk::Java java, const options::Options& given) {
  const auto run = [&](std::string_view flag, auto command) {
    try {
      const std::string output = command();
      if (!output.empty()) log.logger().log("jfr+startup", options::LogLevel::kInfo, output);
    } catch (const Error& error) {
      throw Error("{}: {}", flag, error.what());
    }
  };
  constexpr auto kStartUp = jdk::CommandSource::kStartUp;
  if (given.has_recorder_options) {
    run("-XX:FlightRecorderOptions", [&] { return jdk::configure(java, given.recorder, kStartUp); });
  }
  for (const std::string& arguments : given.recordings) {
    if (arguments == "help") print_and_exit(java, jdk::command_help(java, "Start", kStartUp));
    if (!options.logging.empty()) jdk::trace_through_java(java, "Starting a recording");
    run("-XX:StartFlightRecording", [&] { return jdk::run_command(java, "Start", arguments, kStartUp); });
  }
}

void Runtime::on_thread_start(jdk::Java java, jobject thread) {
  host->threads().on_start(java, thread);
  vm_events.on_thread_start(java, thread);
}

void Runtime::on_thread_end(jdk::Java java, jobject thread) {
  if (was_created()) periodic().on_thread_end(java.env());
  vm_events.on_thread_end(java, thread);
  host->on_thread_end(java, thread);
}

void Runtime::on_create(jdk::Java java) {
  if (was_created()) return;
  host->look_up_ids(java);
  event_classes.state_field(java);
  tools.add_recorder_counters(java);
  vm_events.watch_settings();
  profilers.start();
  watch_for_sudden_ends(*this);
  periodic_ = new periodic::PeriodicEvents(*host, redactor, may_use_jvmti && vm_structs ? &*vm_structs : nullptr);
  created.reach(java);
}

void Runtime::poll_events(jdk::Java java) {
  vm_events.poll(java);
  if (write_kept_events) write_kept_events(java);
  if (was_created()) periodic().poll();
}

void Runtime::settle_events(jdk::Java java) {
  poll_events(java);
  vm_events.settle(java);
}

bool Runtime::vm_has_argument(std::string_view prefix) const {
  if (!vm_structs) return false;
  const hotspot::Address words = vm_structs->address("Arguments", "_jvm_args_array");
  const hotspot::Address count = vm_structs->address("Arguments", "_num_jvm_args");
  if (words == 0 || count == 0) return false;
  return std::ranges::any_of(std::span(hotspot::load<const char**>(words), hotspot::load<int>(count)),
                             [&](std::string_view word) { return word.starts_with(prefix); });
}

void Runtime::need_metadata(jdk::Java java) const {
  if (!recorder.schema().is_stored()) jdk::request_metadata(java);
}

void refuse_early_native(JNIEnv* env) noexcept {
  env->ThrowNew(env->FindClass("java/lang/IllegalStateException"), "the VM has not called jfrnative_create");
}

void fail_start_up(jdk::Java java, const std::exception& failure) noexcept {
  print_problem("Failure when starting JFR: " + java.describe(failure));
  try {
    // Through Java, so that jdk.jfr removes the repository if it has made one.
    java.call_static<void>("java/lang/System", "exit", "(I)V", jint{EXIT_FAILURE});
  } catch (const jdk::JavaException&) {
    java->ExceptionClear();
  }
  _exit(EXIT_FAILURE);
}

void report_native_failure(const std::exception& failure) noexcept {
  // A fault on the path of every event must not flood the program's output.
  constexpr int kMostReports = 10;
  static std::atomic<int> reports;
  if (reports < kMostReports && reports++ < kMostReports) print_problem(failure.what());
}

}  // namespace jfrnative::jni
