#pragma once

#include <jni.h>

#include <span>
#include <string_view>

namespace jfrnative::jni {

// The function for a native of jdk.jfr.internal.JVM, or null.
void* find_native(std::string_view name, std::string_view descriptor);
// Those of the glue class CompiledPaths.
std::span<const JNINativeMethod> compiled_path_natives();
// Those of the glue class SecretMask.
std::span<const JNINativeMethod> secret_mask_natives();

}  // namespace jfrnative::jni

// The natives, under the names that HotSpot has for them. Where an older JDK's is not static, `jvm` is its instance.
extern "C" {
#pragma GCC visibility push(default)

// native_table.cpp
// NOLINTNEXTLINE(readability-redundant-declaration): jfrnative.h has this one too, and stands alone
void jfr_register_natives(JNIEnv* env, jclass jvm);

// natives_lifecycle.cpp
jboolean jfr_create_jfr(JNIEnv* env, jclass jvm, jboolean simulate_failure);
jboolean jfr_destroy_jfr(JNIEnv* env, jclass jvm);
jboolean jfr_is_available(JNIEnv* env, jclass jvm);
void jfr_begin_recording(JNIEnv* env, jclass jvm);
void jfr_end_recording(JNIEnv* env, jclass jvm);
jboolean jfr_is_recording(JNIEnv* env, jclass jvm);
void jfr_set_output(JNIEnv* env, jclass jvm, jstring path);
void jfr_set_repository_location(JNIEnv* env, jclass jvm, jstring path);
void jfr_mark_chunk_final(JNIEnv* env, jclass jvm);
void jfr_flush(JNIEnv* env, jclass jvm);
jboolean jfr_should_rotate_disk(JNIEnv* env, jclass jvm);
jlong jfr_chunk_start_nanos(JNIEnv* env, jclass jvm);
void jfr_store_metadata_descriptor(JNIEnv* env, jclass jvm, jbyteArray descriptor);
jboolean jfr_emit_event(JNIEnv* env, jclass jvm, jlong type_id, jlong timestamp, jlong when);
void jfr_emit_old_object_samples(JNIEnv* env, jclass jvm, jlong cutoff, jboolean emit_all, jboolean skip_search);

// natives_events.cpp
jlong jfr_elapsed_counter(JNIEnv* env, jclass jvm);
jobject jfr_get_event_writer(JNIEnv* env, jclass jvm);
jobject jfr_new_event_writer(JNIEnv* env, jclass jvm);
jboolean jfr_event_writer_flush(JNIEnv* env, jclass jvm, jobject writer, jint used, jint requested);
jlong jfr_commit(JNIEnv* env, jclass jvm, jlong end);
jlong jfr_stacktrace_id(JNIEnv* env, jclass jvm, jint skip, jlong filter);
jlong jfr_unfiltered_stacktrace_id(JNIEnv* env, jclass jvm, jint skip);
jlong jfr_class_id(JNIEnv* env, jclass jvm, jclass type);
jlong jfr_id_for_thread(JNIEnv* env, jclass jvm, jobject thread);
jboolean jfr_add_string_constant(JNIEnv* env, jclass jvm, jlong id, jstring text);
void jfr_emit_data_loss(JNIEnv* env, jclass jvm, jlong bytes);
void jfr_exclude_thread(JNIEnv* env, jclass jvm, jobject thread);
void jfr_include_thread(JNIEnv* env, jclass jvm, jobject thread);
jboolean jfr_is_thread_excluded(JNIEnv* env, jclass jvm, jobject thread);

// natives_classes.cpp
jlong jfr_type_id(JNIEnv* env, jclass jvm, jclass type);
jlong jfr_get_type_id_from_string(JNIEnv* env, jclass jvm, jstring name);
jobject jfr_get_configuration(JNIEnv* env, jclass jvm, jclass type);
jboolean jfr_set_configuration(JNIEnv* env, jclass jvm, jclass type, jobject state);
jobject jfr_get_all_event_classes(JNIEnv* env, jclass jvm);
jlong jfr_get_unloaded_event_classes_count(JNIEnv* env, jclass jvm);
void jfr_retransform_classes(JNIEnv* env, jclass jvm, jobjectArray classes);
jboolean jfr_allow_event_retransforms(JNIEnv* env, jclass jvm);
void jfr_set_force_instrumentation(JNIEnv* env, jclass jvm, jboolean force);
jboolean jfr_is_class_excluded(JNIEnv* env, jclass jvm, jclass type);
jboolean jfr_is_class_instrumented(JNIEnv* env, jclass jvm, jclass type);

// natives_settings.cpp
void jfr_set_enabled(JNIEnv* env, jclass jvm, jlong type_id, jboolean enabled);
void jfr_set_stacktrace_enabled(JNIEnv* env, jclass jvm, jlong type_id, jboolean enabled);
jboolean jfr_set_threshold(JNIEnv* env, jclass jvm, jlong type_id, jlong ticks);
jboolean jfr_set_cutoff(JNIEnv* env, jclass jvm, jlong type_id, jlong ticks);
void jfr_set_miscellaneous(JNIEnv* env, jclass jvm, jlong type_id, jlong value);
jboolean jfr_set_throttle(JNIEnv* env, jclass jvm, jlong type_id, jlong events, jlong period_millis);
void jfr_set_method_sampling_period(JNIEnv* env, jclass jvm, jlong type_id, jlong millis);
void jfr_set_cpu_rate(JNIEnv* env, jclass jvm, jdouble samples_per_second);
void jfr_set_cpu_period(JNIEnv* env, jclass jvm, jlong nanos);
void jfr_set_sample_threads(JNIEnv* env, jclass jvm, jboolean sample);
void jfr_set_stack_depth(JNIEnv* env, jclass jvm, jint depth);
jlong jfr_register_stack_filter(JNIEnv* env, jclass jvm, jobjectArray classes, jobjectArray methods);
void jfr_unregister_stack_filter(JNIEnv* env, jclass jvm, jlong id);
void jfr_set_file_notification(JNIEnv* env, jclass jvm, jlong chunk_size);
void jfr_set_memory_size(JNIEnv* env, jclass jvm, jlong size);
void jfr_set_global_buffer_count(JNIEnv* env, jclass jvm, jlong count);
void jfr_set_global_buffer_size(JNIEnv* env, jclass jvm, jlong size);
void jfr_set_thread_buffer_size(JNIEnv* env, jclass jvm, jlong size);
void jfr_set_compressed_integers(JNIEnv* env, jclass jvm, jboolean compressed);
void jfr_set_dump_path(JNIEnv* env, jclass jvm, jstring path);
jstring jfr_get_dump_path(JNIEnv* env, jclass jvm);

// natives_process.cpp
jstring jfr_get_pid(JNIEnv* env, jclass jvm);
jlong jfr_elapsed_frequency(JNIEnv* env, jclass jvm);
jdouble jfr_time_conv_factor(JNIEnv* env, jclass jvm);
jlong jfr_nanos_now(JNIEnv* env, jclass jvm);
jboolean jfr_is_product(JNIEnv* env, jclass jvm);
jboolean jfr_is_containerized(JNIEnv* env, jclass jvm);
jlong jfr_host_total_memory(JNIEnv* env, jclass jvm);
jlong jfr_host_total_swap_memory(JNIEnv* env, jclass jvm);
void jfr_subscribe_log_level(JNIEnv* env, jclass jvm, jobject tag, jint id);
void jfr_log(JNIEnv* env, jclass jvm, jint tag_id, jint level, jstring message);
void jfr_log_event(JNIEnv* env, jclass jvm, jint level, jobjectArray lines, jboolean is_system);
void jfr_abort(JNIEnv* env, jclass jvm, jstring message);
void jfr_uncaught_exception(JNIEnv* env, jclass jvm, jobject thread, jthrowable thrown);

// natives_tracing.cpp
jlongArray jfr_set_method_trace_filters(JNIEnv* env, jclass jvm, jobjectArray classes, jobjectArray methods,
                                        jobjectArray annotations, jintArray modifications);
jlongArray jfr_drain_stale_method_tracer_ids(JNIEnv* env, jclass jvm);
#pragma GCC visibility pop
}
