// The natives that a thread calls while it writes an event.
#include <array>

#include "jni/natives.h"
#include "jni/runtime.h"
#include "periodic/secrets/java_events.h"
#include "repository/encoding.h"

namespace jfrnative::jni {
namespace {

using jdk::Java;

// Runs `body` with the calling thread's state, inside an IdScope, and returns the key that it gives.
template <typename Body>
jlong take_key(JNIEnv* env, Body body) {
  return in_native(env, [&](Runtime& runtime, Java java) {
    runtime.need_metadata(java);
    ThreadState& thread = runtime.recorder.threads().current();
    const IdScope scope(runtime.recorder.threads(), thread);
    return static_cast<jlong>(body(runtime, java, thread));
  });
}

void set_excluded(JNIEnv* env, jobject thread, bool excluded) {
  in_native(env, [&](Runtime& runtime, Java java) {
    const Key key = runtime.host->threads().id_of(java, thread);
    runtime.host->threads().set_excluded(key, excluded);
    if (excluded) runtime.host->writers().revoke_blocks(java, key);
  });
}

jobject new_carrier_local(JNIEnv* env, jclass /*glue*/) {
  return in_native(env, [](Runtime& runtime, Java java) {
    const bool has_carriers = runtime.host->threads().has_virtual_threads(java);
    return java.construct(has_carriers ? "jdk/internal/misc/CarrierThreadLocal" : "java/lang/ThreadLocal", "()V");
  });
}

void clear_as_threads_end(JNIEnv* env, jclass /*glue*/, jobjectArray writers) {
  in_native(env, [&](Runtime& runtime, Java java) { runtime.host->writers().set_cache(java, writers); });
}

jboolean is_carried(JNIEnv* env, jclass /*glue*/) {
  return in_native(env,
                   [](Runtime& runtime, Java) { return runtime.recorder.threads().current().carries_virtual_thread; });
}

jobject writer_of_current_thread(JNIEnv* env, jclass /*glue*/) {
  return in_native(env, [](Runtime& runtime, Java java) -> jobject {
    ThreadState* thread = runtime.recorder.threads().current_if_known();
    if (thread == nullptr || thread->java_writer == nullptr) return nullptr;
    runtime.host->identify(*thread);
    return runtime.host->writers().get(java, *thread);
  });
}

jlong shared_address(JNIEnv* env, jclass /*glue*/) {
  return in_native(env, [](Runtime& runtime, Java) {
    return reinterpret_cast<jlong>(&jdk::EventWriters::of(runtime.recorder.threads().current())->shared);
  });
}

jstring mask_secret(JNIEnv* env, jclass /*glue*/, jboolean is_command, jstring text) {
  return in_native(env, [&](Runtime& runtime, Java java) {
    return periodic::mask_java_string(java, runtime.redactor, runtime.recorder.threads().current(), is_command, text);
  });
}

void forget_first_string(JNIEnv* env, jclass /*glue*/) {
  in_native(env, [](Runtime& runtime, Java) { runtime.recorder.threads().current().first_string.reset(); });
}

}  // namespace

std::span<const JNINativeMethod> secret_mask_natives() {
  static const std::array kMethods{jdk::native_method("mask", "(ZLjava/lang/String;)Ljava/lang/String;", mask_secret),
                                   jdk::native_method("forget", "()V", forget_first_string)};
  return kMethods;
}

std::span<const JNINativeMethod> compiled_path_natives() {
  static const std::array kMethods{
      jdk::native_method("counterTime", "()J", jfr_elapsed_counter),
      jdk::native_method("newCarrierLocal", "()Ljava/lang/ThreadLocal;", new_carrier_local),
      jdk::native_method("clearAsThreadsEnd", "([Ljava/lang/Object;)V", clear_as_threads_end),
      jdk::native_method("isCarried", "()Z", is_carried),
      jdk::native_method("writerOfCurrentThread", "()Ljava/lang/Object;", writer_of_current_thread),
      jdk::native_method("writerUnlessNested", "()Ljava/lang/Object;", jfr_get_event_writer),
      jdk::native_method("sharedAddress", "()J", shared_address),
      jdk::native_method("commitSlowly", "(J)J", jfr_commit),
      jdk::native_method("lookUpClassId", "(Ljava/lang/Class;)J", jfr_class_id),
  };
  return kMethods;
}

}  // namespace jfrnative::jni

using jfrnative::ThreadState;
using jfrnative::jdk::Java;
using jfrnative::jni::in_native;
using jfrnative::jni::Runtime;
using jfrnative::jni::take_key;

jlong jfr_elapsed_counter(JNIEnv* env, jclass /*jvm*/) {
  return in_native(env, [](Runtime& runtime, Java) { return runtime.recorder.clock().now(); });
}

jobject jfr_get_event_writer(JNIEnv* env, jclass jvm) {
  // We call Java to make keys, perhaps in the middle of an event. What that Java records is not the program's doing.
  const ThreadState* thread = Runtime::instance()->recorder.threads().current_if_known();
  if (thread != nullptr && thread->scope_epoch.load(std::memory_order_relaxed) != 0) {
    jobject mute =
        in_native(env, [](Runtime& runtime, Java java) { return runtime.host->writers().mute_writer(java); });
    if (mute != nullptr || env->ExceptionCheck()) return mute;
  }
  return jfrnative::jni::writer_of_current_thread(env, jvm);
}

jobject jfr_new_event_writer(JNIEnv* env, jclass /*jvm*/) {
  return in_native(env, [](Runtime& runtime, Java java) {
    runtime.need_metadata(java);
    runtime.host->remove_ended_threads(java, true);
    ThreadState& thread = runtime.recorder.threads().current();
    runtime.host->identify(thread);
    return runtime.host->writers().create(java, thread);
  });
}

jboolean jfr_event_writer_flush(JNIEnv* env, jclass /*jvm*/, jobject writer, jint used, jint requested) {
  return in_native(env, [&](Runtime& runtime, Java java) {
    // Chores first: an exception from them leaves the writer as it was.
    runtime.recorder.sweep_if_due();
    if (runtime.recorder.output().take_full_chunk_notice()) runtime.host->upcalls().get(java).wake_periodic_task(java);
    return runtime.host->writers().flush(java, runtime.recorder.threads().current(), writer,
                                         static_cast<uint32_t>(used), static_cast<uint32_t>(requested));
  });
}

jlong jfr_commit(JNIEnv* env, jclass /*jvm*/, jlong end) {
  return in_native(env, [&](Runtime& runtime, Java java) {
    return runtime.host->writers().commit(java, runtime.recorder.threads().current(), end);
  });
}

jlong jfr_stacktrace_id(JNIEnv* env, jclass /*jvm*/, jint skip, jlong filter) {
  return take_key(env, [&](Runtime& runtime, Java java, ThreadState& thread) {
    return runtime.host->stack_key(java, thread, skip, filter);
  });
}

jlong jfr_unfiltered_stacktrace_id(JNIEnv* env, jclass jvm, jint skip) {
  return jfr_stacktrace_id(env, jvm, skip, jfrnative::Stacks::kNoFilter);
}

jlong jfr_class_id(JNIEnv* env, jclass /*jvm*/, jclass type) {
  return take_key(
      env, [&](Runtime& runtime, Java java, ThreadState&) { return runtime.host->classes().class_key(java, type); });
}

jlong jfr_id_for_thread(JNIEnv* env, jclass /*jvm*/, jobject thread) {
  return take_key(env,
                  [&](Runtime& runtime, Java java, ThreadState&) { return runtime.host->threads().key(java, thread); });
}

jboolean jfr_add_string_constant(JNIEnv* env, jclass /*jvm*/, jlong id, jstring text) {
  return in_native(env, [&](Runtime& runtime, Java java) {
    runtime.need_metadata(java);
    runtime.recorder.sweep_if_due();  // long strings fill memory long before their events fill a block
    jfrnative::Bytes encoded;
    jfrnative::append_string(encoded, java.utf16(text));
    runtime.recorder.constants().define(runtime.recorder.schema().core().string, id, encoded);
    return true;
  });
}

void jfr_emit_data_loss(JNIEnv* env, jclass /*jvm*/, jlong bytes) {
  in_native(env, [&](Runtime& runtime, Java) { runtime.recorder.storage().count_loss(bytes); });
}

void jfr_exclude_thread(JNIEnv* env, jclass /*jvm*/, jobject thread) {
  jfrnative::jni::set_excluded(env, thread, true);
}

void jfr_include_thread(JNIEnv* env, jclass /*jvm*/, jobject thread) {
  jfrnative::jni::set_excluded(env, thread, false);
}

jboolean jfr_is_thread_excluded(JNIEnv* env, jclass /*jvm*/, jobject thread) {
  return in_native(env, [&](Runtime& runtime, Java java) {
    return runtime.host->threads().is_excluded(runtime.host->threads().id_of(java, thread));
  });
}
