// The natives of features that we do not have. Each says so in the log when it is asked for something.
#include "jni/natives.h"
#include "jni/runtime.h"

using jfrnative::jdk::Java;
using jfrnative::jni::in_native;
using jfrnative::jni::Runtime;

namespace {

void log_unsupported(Runtime& runtime, jfrnative::options::LogLevel level, std::string_view feature) {
  runtime.log.logger().log("jfr", level, fmt::format("jfrnative does not support {}", feature));
}

}  // namespace

jlongArray jfr_set_method_trace_filters(JNIEnv* env, jclass /*jvm*/, jobjectArray classes, jobjectArray /*methods*/,
                                        jobjectArray /*annotations*/, jintArray /*modifications*/) {
  return in_native(env, [&](Runtime& runtime, Java java) -> jlongArray {
    if (java->GetArrayLength(classes) > 0) {
      log_unsupported(runtime, jfrnative::options::LogLevel::kWarning, "method timing and tracing");
    }
    return nullptr;
  });
}

jlongArray jfr_drain_stale_method_tracer_ids(JNIEnv* /*env*/, jclass /*jvm*/) {
  return nullptr;
}
