// The natives of method timing and tracing. Java calls them under one lock.
#include "host/method_tracer.h"
#include "jni/natives.h"
#include "jni/runtime.h"
#include "support/error.h"

using jfrnative::jdk::Java;
using jfrnative::jni::in_native;
using jfrnative::jni::Runtime;

namespace {

// Made with the first filter, so that until then no class pays for another hook.
std::atomic<jfrnative::host::MethodTracer*> method_tracer = nullptr;

}  // namespace

// The result would name the classes whose timers are ready, but the tracer publishes each itself.
jlongArray jfr_set_method_trace_filters(JNIEnv* env, jclass jvm, jobjectArray classes, jobjectArray methods,
                                        jobjectArray annotations, jintArray modifications) {
  in_native(env, [&](Runtime& runtime, Java java) {
    if (!jfr_allow_event_retransforms(env, jvm)) {
      return runtime.log.logger().log("jfr+methodtrace", jfrnative::options::LogLevel::kWarning,
                                      "Method filters are ignored, since classes cannot be retransformed");
    }
    runtime.need_metadata(java);
    if (method_tracer == nullptr) {
      if (runtime.has_builtin_recorder) {
        java.call_static<void>("jdk/jfr/internal/CompiledPaths", "callNoJavaFromNowOn", "()V");
      }
      method_tracer = new jfrnative::host::MethodTracer(runtime.vm, *runtime.host);
    }
    auto filters = jfrnative::jdk::read_method_filters(java, classes, methods, annotations, modifications);
    jfr_retransform_classes(env, jvm, method_tracer.load()->set_filters(java, std::move(filters)));
  });
  return nullptr;
}

jlongArray jfr_drain_stale_method_tracer_ids(JNIEnv* env, jclass /*jvm*/) {
  return in_native(env, [](Runtime&, Java java) -> jlongArray {
    if (method_tracer == nullptr) return nullptr;
    const std::vector<jlong> ids = method_tracer.load()->methods().drain_unloaded(java);
    jlongArray array = java.checked(java->NewLongArray(static_cast<jsize>(ids.size())));
    java->SetLongArrayRegion(array, 0, static_cast<jsize>(ids.size()), ids.data());
    return array;
  });
}
