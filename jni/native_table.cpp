#include <algorithm>
#include <forward_list>
#include <vector>

#include "jdk/eager_instrumentation.h"
#include "jdk/jfr_module.h"
#include "jni/natives.h"
#include "jni/runtime.h"

namespace jfrnative::jni {
namespace {

// Whose native runs on a VM that has a recorder of its own.
enum class Owner {
  kOurs,
  kBuiltin,        // it answers for the event classes, which that VM goes on rewriting, or for the VM itself
  kInstrumenter,   // the VM's, unless we were told not to retransform
  kLogger,         // the VM's, so that its -Xlog and VM.log apply
  kKeeperOfState,  // ours if Java tells us of event classes, which JDK 11 does not
};

struct Native {
  template <typename Function>
  Native(std::string_view java_name, std::string_view java_descriptor, Function* code, Owner whose = Owner::kOurs)
      : name(java_name), descriptor(java_descriptor), function(reinterpret_cast<void*>(code)), owner(whose) {}

  std::string_view name;
  std::string_view descriptor;
  void* function;
  Owner owner;
};

const Native* find_in_table(std::string_view name, std::string_view descriptor) {
  static const Native kNatives[] = {
      {"registerNatives", "()V", jfr_register_natives},
      {"createJFR", "(Z)Z", jfr_create_jfr},
      {"destroyJFR", "()Z", jfr_destroy_jfr},
      {"isAvailable", "()Z", jfr_is_available},
      {"beginRecording", "()V", jfr_begin_recording},
      {"endRecording", "()V", jfr_end_recording},
      {"isRecording", "()Z", jfr_is_recording},
      {"setOutput", "(Ljava/lang/String;)V", jfr_set_output},
      {"setRepositoryLocation", "(Ljava/lang/String;)V", jfr_set_repository_location},
      {"markChunkFinal", "()V", jfr_mark_chunk_final},
      {"flush", "()V", jfr_flush},
      {"shouldRotateDisk", "()Z", jfr_should_rotate_disk},
      {"getChunkStartNanos", "()J", jfr_chunk_start_nanos},
      {"storeMetadataDescriptor", "([B)V", jfr_store_metadata_descriptor},
      {"emitEvent", "(JJJ)Z", jfr_emit_event},
      {"counterTime", "()J", jfr_elapsed_counter},
      {"getEventWriter", "()Ljava/lang/Object;", jfr_get_event_writer},
      {"getEventWriter", "()Ljdk/jfr/internal/event/EventWriter;", jfr_get_event_writer},
      {"newEventWriter", "()Ljdk/jfr/internal/EventWriter;", jfr_new_event_writer},
      {"newEventWriter", "()Ljdk/jfr/internal/event/EventWriter;", jfr_new_event_writer},
      {"flush", "(Ljdk/jfr/internal/EventWriter;II)Z", jfr_event_writer_flush},
      {"flush", "(Ljdk/jfr/internal/event/EventWriter;II)V", jfr_event_writer_flush},
      {"commit", "(J)J", jfr_commit},
      {"getStackTraceId", "(IJ)J", jfr_stacktrace_id},
      {"getStackTraceId", "(I)J", jfr_unfiltered_stacktrace_id},
      {"getClassId", "(Ljava/lang/Class;)J", jfr_class_id},
      {"getClassIdNonIntrinsic", "(Ljava/lang/Class;)J", jfr_class_id},
      {"getThreadId", "(Ljava/lang/Thread;)J", jfr_id_for_thread},
      {"addStringConstant", "(JLjava/lang/String;)Z", jfr_add_string_constant},
      {"emitDataLoss", "(J)V", jfr_emit_data_loss},
      {"exclude", "(Ljava/lang/Thread;)V", jfr_exclude_thread},
      {"include", "(Ljava/lang/Thread;)V", jfr_include_thread},
      {"isExcluded", "(Ljava/lang/Thread;)Z", jfr_is_thread_excluded},
      {"getTypeId", "(Ljava/lang/Class;)J", jfr_type_id, Owner::kBuiltin},
      {"getTypeId", "(Ljava/lang/String;)J", jfr_get_type_id_from_string},
      {"getHandler", "(Ljava/lang/Class;)Ljava/lang/Object;", jfr_get_configuration},
      {"getConfiguration", "(Ljava/lang/Class;)Ljava/lang/Object;", jfr_get_configuration},
      {"setHandler", "(Ljava/lang/Class;Ljdk/jfr/internal/handlers/EventHandler;)Z", jfr_set_configuration},
      {"setConfiguration", "(Ljava/lang/Class;Ljdk/jfr/internal/event/EventConfiguration;)Z", jfr_set_configuration},
      {"getAllEventClasses", "()Ljava/util/List;", jfr_get_all_event_classes, Owner::kKeeperOfState},
      {"getUnloadedEventClassCount", "()J", jfr_get_unloaded_event_classes_count, Owner::kKeeperOfState},
      {"retransformClasses", "([Ljava/lang/Class;)V", jfr_retransform_classes},
      {"getAllowedToDoEventRetransforms", "()Z", jfr_allow_event_retransforms, Owner::kInstrumenter},
      {"setForceInstrumentation", "(Z)V", jfr_set_force_instrumentation, Owner::kInstrumenter},
      {"isExcluded", "(Ljava/lang/Class;)Z", jfr_is_class_excluded, Owner::kBuiltin},
      {"isInstrumented", "(Ljava/lang/Class;)Z", jfr_is_class_instrumented, Owner::kBuiltin},
      {"setEnabled", "(JZ)V", jfr_set_enabled},
      {"setStackTraceEnabled", "(JZ)V", jfr_set_stacktrace_enabled},
      {"setThreshold", "(JJ)Z", jfr_set_threshold},
      {"setCutoff", "(JJ)Z", jfr_set_cutoff},
      {"setMiscellaneous", "(JJ)V", jfr_set_miscellaneous},
      {"setThrottle", "(JJJ)Z", jfr_set_throttle},
      {"setMethodSamplingPeriod", "(JJ)V", jfr_set_method_sampling_period},
      {"setMethodSamplingInterval", "(JJ)V", jfr_set_method_sampling_period},
      {"setCPURate", "(D)V", jfr_set_cpu_rate},
      {"setCPUPeriod", "(J)V", jfr_set_cpu_period},
      {"setSampleThreads", "(Z)V", jfr_set_sample_threads},
      {"setStackDepth", "(I)V", jfr_set_stack_depth},
      {"registerStackFilter", "([Ljava/lang/String;[Ljava/lang/String;)J", jfr_register_stack_filter},
      {"unregisterStackFilter", "(J)V", jfr_unregister_stack_filter},
      {"setFileNotification", "(J)V", jfr_set_file_notification},
      {"setMemorySize", "(J)V", jfr_set_memory_size},
      {"setGlobalBufferCount", "(J)V", jfr_set_global_buffer_count},
      {"setGlobalBufferSize", "(J)V", jfr_set_global_buffer_size},
      {"setThreadBufferSize", "(J)V", jfr_set_thread_buffer_size},
      {"setCompressedIntegers", "(Z)V", jfr_set_compressed_integers},
      {"setDumpPath", "(Ljava/lang/String;)V", jfr_set_dump_path},
      {"getDumpPath", "()Ljava/lang/String;", jfr_get_dump_path},
      {"getPid", "()Ljava/lang/String;", jfr_get_pid},
      {"getTicksFrequency", "()J", jfr_elapsed_frequency},
      {"getTimeConversionFactor", "()D", jfr_time_conv_factor},
      {"nanosNow", "()J", jfr_nanos_now},
      {"isProduct", "()Z", jfr_is_product, Owner::kBuiltin},
      {"isContainerized", "()Z", jfr_is_containerized, Owner::kBuiltin},
      {"hostTotalMemory", "()J", jfr_host_total_memory},
      {"hostTotalSwapMemory", "()J", jfr_host_total_swap_memory},
      {"subscribeLogLevel", "(Ljdk/jfr/internal/LogTag;I)V", jfr_subscribe_log_level, Owner::kLogger},
      {"log", "(IILjava/lang/String;)V", jfr_log, Owner::kLogger},
      {"logEvent", "(I[Ljava/lang/String;Z)V", jfr_log_event, Owner::kLogger},
      {"abort", "(Ljava/lang/String;)V", jfr_abort},
      {"uncaughtException", "(Ljava/lang/Thread;Ljava/lang/Throwable;)V", jfr_uncaught_exception},
      {"emitOldObjectSamples", "(JZZ)V", jfr_emit_old_object_samples},
      {"emitOldObjectSamples", "(JZ)V", jfr_emit_old_object_samples},
      {"setMethodTraceFilters", "([Ljava/lang/String;[Ljava/lang/String;[Ljava/lang/String;[I)[J",
       jfr_set_method_trace_filters},
      {"drainStaleMethodTracerIds", "()[J", jfr_drain_stale_method_tracer_ids},
  };
  const Native* found = std::ranges::find_if(
      kNatives, [&](const Native& native) { return native.name == name && native.descriptor == descriptor; });
  return found == std::end(kNatives) ? nullptr : found;
}

bool stays_builtin(const Runtime& runtime, Owner owner) {
  if (!runtime.has_builtin_recorder) return false;
  if (owner == Owner::kInstrumenter) return runtime.options.recorder.retransform.value_or(true);
  if (owner == Owner::kLogger) return runtime.vm_logs_for_java;
  if (owner == Owner::kKeeperOfState) {
    return std::ranges::none_of(runtime.class_hook.jvm_methods(), [](const classfile::Member& method) {
      return method.name == "setHandler" || method.name == "setConfiguration";
    });
  }
  return owner == Owner::kBuiltin;
}

// Any result is ignored, since an exception is pending.
jlong refuse_unknown_native(JNIEnv* env, jclass /*jvm*/) {
  env->ThrowNew(env->FindClass("java/lang/UnsupportedOperationException"), "jfrnative does not know this native");
  return 0;
}

void bind_natives(Runtime& runtime, jdk::Java java) {
  const jdk::LocalFrame frame(java);
  jclass jvm = java.load_class(jdk::kJvmClass);
  if (runtime.has_builtin_recorder) {
    const std::string builtin = std::string(ClassHook::kNativePrefix) + "registerNatives";
    java.call_static<void>(jvm, java.static_method(jvm, builtin.c_str(), "()V"));
    if (!stays_builtin(runtime, Owner::kInstrumenter)) jdk::make_vm_always_instrument(java);
  }
  std::vector<JNINativeMethod> bindings;
  std::forward_list<std::string> renamed;
  std::string unknown;
  for (const classfile::Member& method : runtime.class_hook.jvm_methods()) {
    const classfile::NativeWrapper* wrapper = runtime.class_hook.wrapper_of(method);
    if (!method.is_native() || (wrapper != nullptr && !wrapper->target_class.empty())) continue;
    const Native* native = find_in_table(method.name, method.descriptor);
    if (native == nullptr) unknown += (unknown.empty() ? "" : ", ") + method.name + method.descriptor;
    if (native != nullptr && stays_builtin(runtime, native->owner)) continue;
    void* function = native != nullptr ? native->function : reinterpret_cast<void*>(refuse_unknown_native);
    const std::string& name =
        wrapper == nullptr ? method.name : renamed.emplace_front(ClassHook::kNativePrefix + method.name);
    bindings.push_back(jdk::native_method(name.c_str(), method.descriptor.c_str(), function));
  }
  if (!unknown.empty()) warn("this JDK is newer than jfrnative, and what needs these natives will fail: {}", unknown);
  java.checked(java->RegisterNatives(jvm, bindings.data(), static_cast<jint>(bindings.size())));
}

}  // namespace

void* find_native(std::string_view name, std::string_view descriptor) {
  const Native* native = find_in_table(name, descriptor);
  return native == nullptr ? nullptr : native->function;
}

}  // namespace jfrnative::jni

void jfr_register_natives(JNIEnv* env, jclass /*jvm*/) {
  jfrnative::jni::in_native(env, jfrnative::jni::bind_natives);
}
