// The natives that set what is recorded, and how much memory and disk that takes.
#include <algorithm>

#include "jni/natives.h"
#include "jni/runtime.h"

using jfrnative::EventSettings;
using jfrnative::jdk::Java;
using jfrnative::jni::in_native;
using jfrnative::jni::Runtime;

namespace {

template <typename Edit>
jboolean change_settings(JNIEnv* env, jlong type_id, Edit edit) {
  return in_native(env, [&](Runtime& runtime, Java) {
    runtime.recorder.event_types().change(type_id, edit);
    return true;
  });
}

void set_sampling(JNIEnv* env, jlong type_id, jlong period_nanos, double rate) {
  change_settings(env, type_id, [&](EventSettings& settings) {
    settings.enabled = period_nanos > 0 || rate > 0;
    settings.sampling_period_nanos = period_nanos;
    settings.samples_per_second = rate;
  });
}

void set_cpu_time_sampling(JNIEnv* env, jlong period_nanos, double rate) {
  const jfrnative::Type* type =
      in_native(env, [](Runtime& runtime, Java) { return runtime.recorder.schema().find("jdk.CPUTimeSample"); });
  if (type != nullptr) set_sampling(env, static_cast<jlong>(type->id), period_nanos, rate);
}

}  // namespace

void jfr_set_enabled(JNIEnv* env, jclass /*jvm*/, jlong type_id, jboolean enabled) {
  change_settings(env, type_id, [&](EventSettings& settings) { settings.enabled = enabled; });
}

void jfr_set_stacktrace_enabled(JNIEnv* env, jclass /*jvm*/, jlong type_id, jboolean enabled) {
  change_settings(env, type_id, [&](EventSettings& settings) { settings.stack_trace = enabled; });
}

jboolean jfr_set_threshold(JNIEnv* env, jclass /*jvm*/, jlong type_id, jlong ticks) {
  return change_settings(env, type_id, [&](EventSettings& settings) { settings.threshold_ticks = ticks; });
}

jboolean jfr_set_cutoff(JNIEnv* env, jclass /*jvm*/, jlong type_id, jlong ticks) {
  return change_settings(env, type_id, [&](EventSettings& settings) { settings.cutoff_or_level = ticks; });
}

void jfr_set_miscellaneous(JNIEnv* env, jclass jvm, jlong type_id, jlong value) {
  jfr_set_cutoff(env, jvm, type_id, value);
}

jboolean jfr_set_throttle(JNIEnv* env, jclass /*jvm*/, jlong type_id, jlong events, jlong period_millis) {
  return change_settings(env, type_id, [&](EventSettings& settings) {
    settings.throttle_events = events;
    settings.throttle_period_millis = period_millis;
  });
}

void jfr_set_method_sampling_period(JNIEnv* env, jclass /*jvm*/, jlong type_id, jlong millis) {
  constexpr jlong kNanosPerMilli = 1'000'000;
  set_sampling(env, type_id, std::clamp<jlong>(millis, 0, INT64_MAX / kNanosPerMilli) * kNanosPerMilli, 0);
}

void jfr_set_cpu_rate(JNIEnv* env, jclass /*jvm*/, jdouble samples_per_second) {
  set_cpu_time_sampling(env, 0, samples_per_second);
}

void jfr_set_cpu_period(JNIEnv* env, jclass /*jvm*/, jlong nanos) {
  set_cpu_time_sampling(env, nanos, 0);
}

void jfr_set_sample_threads(JNIEnv* env, jclass /*jvm*/, jboolean sample) {
  in_native(env, [&](Runtime& runtime, Java) { runtime.samples_threads = sample; });
}

void jfr_set_stack_depth(JNIEnv* env, jclass /*jvm*/, jint depth) {
  in_native(env, [&](Runtime& runtime, Java) {
    runtime.recorder.stacks().set_depth(depth);
    if (depth > jfrnative::Stacks::kMaxDepth) {
      jfrnative::warn("stackdepth={} is over the limit, so stacks are cut at {} frames", depth,
                      jfrnative::Stacks::kMaxDepth);
    }
  });
}

jlong jfr_register_stack_filter(JNIEnv* env, jclass /*jvm*/, jobjectArray classes, jobjectArray methods) {
  return in_native(env, [&](Runtime& runtime, Java java) {
    const auto class_names = java.texts(classes);
    const auto method_names = java.texts(methods);
    std::vector<jfrnative::Stacks::FilterRule> rules(std::min(class_names.size(), method_names.size()));
    for (size_t i = 0; i < rules.size(); i++) rules[i] = {class_names[i], method_names[i]};
    return runtime.recorder.stacks().add_filter(std::move(rules));
  });
}

void jfr_unregister_stack_filter(JNIEnv* env, jclass /*jvm*/, jlong id) {
  in_native(env, [&](Runtime& runtime, Java) { runtime.recorder.stacks().remove_filter(id); });
}

void jfr_set_file_notification(JNIEnv* env, jclass /*jvm*/, jlong chunk_size) {
  in_native(env, [&](Runtime& runtime, Java) { runtime.recorder.output().set_chunk_size(chunk_size); });
}

void jfr_set_memory_size(JNIEnv* env, jclass /*jvm*/, jlong size) {
  in_native(env, [&](Runtime& runtime, Java) { runtime.recorder.output().set_memory_size(std::max<jlong>(size, 0)); });
}

// These three describe how HotSpot divides its memory. Blocks have sizes of their own, so only the total matters, and
// the option parser has worked that out from them.
void jfr_set_global_buffer_count(JNIEnv* /*env*/, jclass /*jvm*/, jlong /*count*/) {}
void jfr_set_global_buffer_size(JNIEnv* /*env*/, jclass /*jvm*/, jlong /*size*/) {}
void jfr_set_thread_buffer_size(JNIEnv* /*env*/, jclass /*jvm*/, jlong /*size*/) {}

void jfr_set_compressed_integers(JNIEnv* env, jclass /*jvm*/, jboolean compressed) {
  if (!compressed) env->ThrowNew(env->FindClass("java/lang/IllegalStateException"), "integers are always compressed");
}

void jfr_set_dump_path(JNIEnv* env, jclass /*jvm*/, jstring path) {
  in_native(env, [&](Runtime& runtime, Java java) {
    runtime.emergency_dump.set_directory(java.native_path(path).value_or(""));
  });
}

jstring jfr_get_dump_path(JNIEnv* env, jclass /*jvm*/) {
  return in_native(env,
                   [](Runtime& runtime, Java java) { return java.new_string(runtime.emergency_dump.directory()); });
}
