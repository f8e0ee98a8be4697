// The natives that tell of the process and the machine, and those that log.
#include <unistd.h>

#include <thread>

#include "jni/natives.h"
#include "jni/runtime.h"
#include "periodic/machine.h"
#include "support/error.h"

using jfrnative::jdk::Java;
using jfrnative::jni::in_native;
using jfrnative::jni::Runtime;

jstring jfr_get_pid(JNIEnv* env, jclass /*jvm*/) {
  return in_native(env, [](Runtime&, Java java) { return java.new_string(std::to_string(getpid())); });
}

jlong jfr_elapsed_frequency(JNIEnv* /*env*/, jclass /*jvm*/) {
  return jfrnative::kTicksPerSecond;
}

jdouble jfr_time_conv_factor(JNIEnv* /*env*/, jclass /*jvm*/) {
  return jfrnative::kTicksPerSecond / 1e9;
}

// Java asks only so as to begin each chunk in a new millisecond, and sleeps a whole one if the answer is in the same as
// the last. Waiting for just the rest of it is shorter.
jlong jfr_nanos_now(JNIEnv* /*env*/, jclass /*jvm*/) {
  using namespace std::chrono;
  static std::atomic<milliseconds> previous{};
  nanoseconds now(jfrnative::Clock::epoch_nanos());
  if (floor<milliseconds>(now) == previous.load()) {
    std::this_thread::sleep_for(previous.load() + 1ms - now);
    now = nanoseconds(jfrnative::Clock::epoch_nanos());
  }
  previous = floor<milliseconds>(now);
  return now.count();
}

// A debug build of HotSpot has extra events, and we have none.
jboolean jfr_is_product(JNIEnv* /*env*/, jclass /*jvm*/) {
  return JNI_TRUE;
}

jboolean jfr_is_containerized(JNIEnv* env, jclass /*jvm*/) {
  return in_native(env, [](Runtime&, Java) { return jfrnative::periodic::is_containerized(); });
}

jlong jfr_host_total_memory(JNIEnv* env, jclass /*jvm*/) {
  return in_native(env, [](Runtime&, Java) { return jfrnative::periodic::host_total_memory(); });
}

jlong jfr_host_total_swap_memory(JNIEnv* env, jclass /*jvm*/) {
  return in_native(env, [](Runtime&, Java) { return jfrnative::periodic::host_total_swap(); });
}

void jfr_subscribe_log_level(JNIEnv* env, jclass /*jvm*/, jobject tag, jint id) {
  in_native(env, [&](Runtime& runtime, Java java) { runtime.log.subscribe(java, tag, id); });
}

void jfr_log(JNIEnv* env, jclass /*jvm*/, jint tag_id, jint level, jstring message) {
  in_native(env, [&](Runtime& runtime, Java java) {
    try {
      if (message != nullptr) runtime.log.log(tag_id, level, java.text(message));
    } catch (const jfrnative::Error& error) {
      java->ThrowNew(java.find_class("java/lang/IllegalArgumentException"), error.what());
    }
  });
}

void jfr_log_event(JNIEnv* env, jclass /*jvm*/, jint level, jobjectArray lines, jboolean is_system) {
  in_native(env, [&](Runtime& runtime, Java java) {
    std::string text;
    for (const auto& line : java.texts(lines)) text += line.value_or("") + "\n";
    runtime.log.logger().log(is_system ? "jfr+system+event" : "jfr+event",
                             static_cast<jfrnative::options::LogLevel>(level), text);
  });
}

// Java could not make a repository. HotSpot ends the process here, and we fail just the call that needed a new chunk.
void jfr_abort(JNIEnv* env, jclass /*jvm*/, jstring message) {
  in_native(env, [&](Runtime& runtime, Java java) {
    runtime.recorder.output().forgo_rotation();
    runtime.recorder.storage().warnings().report(jfrnative::Error("{}", java.text(message)).with_code(ENOENT));
    java->Throw(
        static_cast<jthrowable>(java.construct("java/lang/IllegalStateException", "(Ljava/lang/String;)V", message)));
  });
}

void jfr_uncaught_exception(JNIEnv* env, jclass /*jvm*/, jobject /*thread*/, jthrowable thrown) {
  in_native(env, [&](Runtime&, Java java) {
    jfrnative::warn("a thread of jdk.jfr has failed: {}",
                    java.text(java.call(thrown, "toString", "()Ljava/lang/String;")));
  });
}
