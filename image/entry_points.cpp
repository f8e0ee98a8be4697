// The way in for a GraalVM native image: what Natives.java of native-image/feature declares.
#include "image/image_events.h"
#include "image/image_samples.h"
#include "jdk/glue.h"
#include "jdk/jfr_module.h"
#include "jni/library.h"
#include "jni/natives.h"
#include "jni/runtime.h"
#include "periodic/secrets/java_events.h"

namespace jfrnative::image {
namespace {

using jdk::Java;
using jdk::native_method;
using jni::in_native;
using jni::Runtime;

struct Image {
  explicit Image(Runtime& runtime)
      : host(static_cast<ImageHost&>(*runtime.host)), events({runtime.vm, host, nullptr, false}, host, threads) {}

  ImageHost& host;
  ImageThreads threads{host};
  ImageEvents events;
};

// Set before the program has a second thread, and never destroyed.
Image* the_image = nullptr;

// Java lists the natives as names and descriptors in turn, and the event classes in the order of their type ids.
void bind_recorder(JNIEnv* env, jclass /*natives*/, jclass jvm, jobjectArray natives, jobjectArray event_classes) {
  in_native(env, [&](Runtime& runtime, Java java) {
    for (const auto& name : java.texts(event_classes)) {
      auto definition = std::make_shared<jdk::EventClasses::Definition>();
      definition->type_id = runtime.event_classes.new_type_id();
      definition->is_instrumented = true;
      runtime.event_classes.define(java, name.value(), nullptr, std::move(definition));
    }
    const auto words = java.texts(natives);
    std::vector<JNINativeMethod> bindings;
    for (size_t i = 0; i + 1 < words.size(); i += 2) {
      void* function = jni::find_native(words[i].value(), words[i + 1].value());
      if (function != nullptr) bindings.push_back(native_method(words[i]->c_str(), words[i + 1]->c_str(), function));
    }
    jdk::bind_those_present(java, jvm, bindings);
    jdk::define_glue(java, "jfrnative/image/Natives", jni::compiled_path_natives());
    jdk::define_glue(java, periodic::kSecretMaskClass, jni::secret_mask_natives());
  });
}

jlong scope_address(JNIEnv* env, jclass /*natives*/) {
  return in_native(env, [](Runtime& runtime, Java) {
    return reinterpret_cast<jlong>(&runtime.recorder.threads().current().scope_epoch);
  });
}

void thread_started(JNIEnv* env, jclass /*natives*/, jobject thread) {
  in_native(env, [&](Runtime& runtime, Java java) {
    the_image->threads.add(java, thread);
    runtime.on_thread_start(java, thread);
  });
}

void thread_ends(JNIEnv* env, jclass /*natives*/, jobject thread) {
  in_native(env, [&](Runtime&, Java java) { the_image->events.write_allocations(java); });
  in_native(env, [&](Runtime& runtime, Java java) {
    the_image->threads.remove(java, thread);
    runtime.on_thread_end(java, thread);
  });
}

void monitor_entered(JNIEnv* env, jclass /*natives*/, jlong start, jclass type, jlong previous_owner) {
  the_image->events.on_monitor_enter(env, start, type, previous_owner);
}

void monitor_waited(JNIEnv* env, jclass /*natives*/, jlong start, jclass type, jlong notifier, jlong timeout_millis,
                    jboolean timed_out) {
  the_image->events.on_monitor_wait(env, start, type, notifier, timeout_millis, timed_out != JNI_FALSE);
}

void parked(JNIEnv* env, jclass /*natives*/, jlong start, jclass type, jboolean is_absolute, jlong time) {
  the_image->events.on_park(env, start, type, is_absolute != JNI_FALSE, time);
}

void collected_on_request(JNIEnv* env, jclass /*natives*/, jlong start) {
  the_image->events.on_system_gc(env, start);
}

void create(Java java, const FrameQueries& queries) {
  jdk::in_native_image = true;
  Runtime& runtime = Runtime::create(java.vm(), nullptr, jni::read_option_words(java), [&](Recorder& recorder) {
    return std::make_unique<ImageHost>(java.vm(), recorder, queries);
  });
  the_image = new Image(runtime);
  runtime.host->expect_thread_ends();
  runtime.write_kept_events = [](Java own) { the_image->events.write_allocations(own); };
  runtime.profilers.make_source = [](Java) {
    return std::make_unique<ImageSamples>(the_image->host, the_image->threads);
  };
  const std::array natives{
      native_method("bindRecorder", "(Ljava/lang/Class;[Ljava/lang/String;[Ljava/lang/String;)V", bind_recorder),
      native_method("scopeAddress", "()J", scope_address),
      native_method("threadStarted", "(Ljava/lang/Thread;)V", thread_started),
      native_method("threadEnds", "(Ljava/lang/Thread;)V", thread_ends),
      native_method("monitorEntered", "(JLjava/lang/Class;J)V", monitor_entered),
      native_method("monitorWaited", "(JLjava/lang/Class;JJZ)V", monitor_waited),
      native_method("parked", "(JLjava/lang/Class;ZJ)V", parked),
      native_method("collectedOnRequest", "(J)V", collected_on_request),
  };
  jdk::define_glue(java, "jfrnative/image/Natives", natives);
}

template <typename Step>
void or_fail_start_up(Java java, Step step) noexcept {
  try {
    const jdk::LocalFrame frame(java);
    step();
  } catch (const std::exception& failure) {
    jni::fail_start_up(java, failure);
  }
}

}  // namespace
}  // namespace jfrnative::image

using namespace jfrnative;
using image::the_image;

extern "C" {

JNIEXPORT void jfrnative_image_create(JNIEnv* env, decltype(image::FrameQueries::frame_size) frame_size,
                                      decltype(image::FrameQueries::caller_of_c) caller_of_c,
                                      decltype(image::FrameQueries::stack_top_in_java) stack_top_in_java) {
  image::or_fail_start_up(env, [&] { image::create(env, {frame_size, caller_of_c, stack_top_in_java}); });
}

JNIEXPORT void jfrnative_image_start(JNIEnv* env) {
  image::or_fail_start_up(env, [&] { jni::Runtime::instance()->start(env); });
}

// The rest are called with no transition, and may be called before there is a recorder.

JNIEXPORT bool jfrnative_image_is_long_enough(image::ImageEvents::Timed kind, jlong start) {
  return the_image != nullptr && the_image->events.is_long_enough(kind, start);
}

JNIEXPORT void jfrnative_image_thread_has_exited(jlong thread) {
  if (the_image != nullptr) the_image->threads.forget_env(thread);
}

JNIEXPORT void jfrnative_image_collected(jlong id, const char* cause, bool is_complete, jlong start, jlong used_before,
                                         jlong committed_before, jlong used, jlong committed) {
  try {
    if (the_image == nullptr) return;
    the_image->events.on_collection(id, cause, is_complete, start, {used_before, committed_before}, {used, committed});
  } catch (const std::exception& failure) {
    jni::report_native_failure(failure);
  }
}

JNIEXPORT bool jfrnative_image_allocated(JNIEnv* env, uintptr_t ip, uintptr_t sp, jlong thread, jlong type,
                                         jlong bytes) {
  try {
    return the_image == nullptr || the_image->events.on_allocation(env, {ip, sp}, thread, type, bytes);
  } catch (const std::bad_alloc&) {
    return false;
  }
}
}
