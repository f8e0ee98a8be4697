#pragma once

#include "host/events/rebound_native.h"

namespace jfrnative::host {

// RetransformClasses, RedefineClasses and ClassRedefinition, for what Java agents ask of java.lang.instrument.
class RedefinitionEvents {
 public:
  explicit RedefinitionEvents(const EventContext& context);

 private:
  static constexpr const char* kInstrumentation = "sun/instrument/InstrumentationImpl";

  static void JNICALL retransform(JNIEnv* env, jobject instrumentation, jlong agent, jobjectArray classes);
  static void JNICALL redefine(JNIEnv* env, jobject instrumentation, jlong agent, jobjectArray definitions);
  // Each element of `changed` is a Class or a ClassDefinition.
  void emit(JNIEnv* env, EventType& type, int64_t start, jobjectArray changed);

  const EventContext& context_;
  EventType& retransform_type_ = context_.type("jdk.RetransformClasses");
  EventType& redefine_type_ = context_.type("jdk.RedefineClasses");
  EventType& class_type_ = context_.type("jdk.ClassRedefinition");
  std::atomic<int64_t> last_id_ = 0;
  ReboundNative retransform_{context_,
                             {kInstrumentation, "retransformClasses0", "(J[Ljava/lang/Class;)V",
                              "Java_sun_instrument_InstrumentationImpl_retransformClasses0", "libinstrument.so"},
                             retransform};
  ReboundNative redefine_{context_,
                          {kInstrumentation, "redefineClasses0", "(J[Ljava/lang/instrument/ClassDefinition;)V",
                           "Java_sun_instrument_InstrumentationImpl_redefineClasses0", "libinstrument.so"},
                          redefine};
};

}  // namespace jfrnative::host
