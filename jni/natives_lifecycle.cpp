// The natives that make the recorder, start and stop it, and move it from chunk to chunk.
#include "jni/natives.h"
#include "jni/runtime.h"
#include "repository/folders.h"

using jfrnative::jdk::Java;
using jfrnative::jni::in_native;
using jfrnative::jni::Runtime;

namespace {

void mention_abandoned_repositories(const std::string& base) {
  static jfrnative::WarnOnce notice;
  const std::vector<std::string> found = jfrnative::abandoned_repositories(base);
  if (found.empty()) return;
  notice("a process that died left a recording in {}{}; save it with jfrnative recover, or delete it", found.back(),
         found.size() == 1 ? "" : fmt::format(" (and {} more beside it)", found.size() - 1));
}

}  // namespace

jboolean jfr_create_jfr(JNIEnv* env, jclass /*jvm*/, jboolean simulate_failure) {
  return in_native(env, [&](Runtime& runtime, Java java) {
    if (simulate_failure && !runtime.was_created()) {
      java->ThrowNew(java.find_class("java/lang/IllegalStateException"), "Unable to start Jfr");
      return false;
    }
    runtime.on_create(java);
    return true;
  });
}

jboolean jfr_destroy_jfr(JNIEnv* env, jclass /*jvm*/) {
  return in_native(env, [](Runtime& runtime, Java) {
    runtime.recorder.output().remove_journal();
    runtime.emergency_dump.set_repository("");
    return true;
  });
}

jboolean jfr_is_available(JNIEnv* env, jclass /*jvm*/) {
  return in_native(env, [](Runtime& runtime, Java) {
    return runtime.options.flight_recorder.value_or(!runtime.vm_has_argument("-XX:-FlightRecorder"));
  });
}

void jfr_begin_recording(JNIEnv* env, jclass /*jvm*/) {
  in_native(env, [](Runtime& runtime, Java java) {
    runtime.need_metadata(java);
    runtime.recorder.begin_recording();
    runtime.class_hook.set_recording(java, true);
  });
}

void jfr_end_recording(JNIEnv* env, jclass /*jvm*/) {
  in_native(env, [](Runtime& runtime, Java java) {
    runtime.settle_events(java);
    runtime.recorder.end_recording();
    runtime.class_hook.set_recording(java, false);
  });
}

jboolean jfr_is_recording(JNIEnv* env, jclass /*jvm*/) {
  return in_native(env, [](Runtime& runtime, Java) { return runtime.recorder.output().is_recording(); });
}

void jfr_set_output(JNIEnv* env, jclass /*jvm*/, jstring path) {
  in_native(env, [&](Runtime& runtime, Java java) {
    runtime.need_metadata(java);
    runtime.settle_events(java);
    {
      const jfrnative::IdScope scope(runtime.recorder.threads(), runtime.recorder.threads().current());
      runtime.host->threads().refresh_names(java);
    }
    runtime.recorder.set_output(java.native_path(path));
    runtime.host->upcalls().get(java).keep_chunk_names_apart();
  });
}

void jfr_set_repository_location(JNIEnv* env, jclass /*jvm*/, jstring path) {
  in_native(env, [&](Runtime& runtime, Java java) {
    const std::string repository = java.native_path(path).value_or("");
    runtime.recorder.output().set_repository(repository);
    runtime.emergency_dump.set_repository(repository);
    if (repository.empty()) return;
    mention_abandoned_repositories(repository.substr(0, repository.rfind('/') + 1));
    jfrnative::make_private(repository);
  });
}

void jfr_mark_chunk_final(JNIEnv* env, jclass /*jvm*/) {
  in_native(env, [](Runtime& runtime, Java) { runtime.recorder.output().mark_chunk_final(); });
}

void jfr_flush(JNIEnv* env, jclass /*jvm*/) {
  in_native(env, [](Runtime& runtime, Java) { runtime.recorder.flush(); });
}

// Java asks at least once a second, on a thread of its own, which makes this the place for chores that need JNI.
jboolean jfr_should_rotate_disk(JNIEnv* env, jclass /*jvm*/) {
  return in_native(env, [](Runtime& runtime, Java java) {
    runtime.poll_events(java);
    runtime.host->keep_house(java);
    return runtime.recorder.should_rotate();
  });
}

jlong jfr_chunk_start_nanos(JNIEnv* env, jclass /*jvm*/) {
  return in_native(env, [](Runtime& runtime, Java) { return runtime.recorder.output().chunk_start_nanos(); });
}

void jfr_store_metadata_descriptor(JNIEnv* env, jclass /*jvm*/, jbyteArray descriptor) {
  in_native(env, [&](Runtime& runtime, Java java) {
    runtime.recorder.store_metadata(java.bytes(descriptor));
    runtime.described.reach(java);
  });
}

jboolean jfr_emit_event(JNIEnv* env, jclass /*jvm*/, jlong type_id, jlong timestamp, jlong /*when*/) {
  return in_native(env, [&](Runtime& runtime, Java java) {
    jfrnative::EventType* type = runtime.recorder.event_types().with_id(type_id);
    if (type != nullptr && type->enabled()) runtime.periodic().emit(java.env(), *type, timestamp);
    return true;
  });
}

// There is one way to search, so the tests' wish to skip HotSpot's first means nothing.
void jfr_emit_old_object_samples(JNIEnv* env, jclass /*jvm*/, jlong cutoff_ticks, jboolean emit_all,
                                 jboolean /*skip_search*/) {
  in_native(env,
            [&](Runtime& runtime, Java java) { runtime.profilers.emit_old_objects(java, cutoff_ticks, emit_all); });
}
