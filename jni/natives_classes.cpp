// The natives through which Java registers and instruments event classes.
#include <algorithm>
#include <array>

#include "jdk/jfr_module.h"
#include "jni/natives.h"
#include "jni/runtime.h"
#include "support/error.h"

using jfrnative::jdk::Java;
using jfrnative::jni::in_native;
using jfrnative::jni::Runtime;

namespace {

// Java lets the VM choose the ids of these types. They get the last of the ids that are reserved for the VM.
constexpr std::array<std::string_view, 12> kBasicTypes{"boolean",
                                                       "char",
                                                       "float",
                                                       "double",
                                                       "byte",
                                                       "short",
                                                       "int",
                                                       "long",
                                                       "java.lang.Class",
                                                       "java.lang.String",
                                                       "java.lang.Thread",
                                                       "jdk.types.StackTrace"};
constexpr jlong kFirstBasicTypeId = 500 - kBasicTypes.size();

bool may_retransform(const Runtime& runtime) {
  return runtime.retransform && runtime.options.recorder.retransform.value_or(true);
}

}  // namespace

jlong jfr_type_id(JNIEnv* env, jclass /*jvm*/, jclass type) {
  return in_native(env, [&](Runtime& runtime, Java java) { return runtime.event_classes.type_id(java, type); });
}

jlong jfr_get_type_id_from_string(JNIEnv* env, jclass /*jvm*/, jstring name) {
  return in_native(env, [&](Runtime&, Java java) -> jlong {
    const auto* found = std::ranges::find(kBasicTypes, java.text(name));
    return found == kBasicTypes.end() ? -1 : kFirstBasicTypeId + (found - kBasicTypes.begin());
  });
}

jobject jfr_get_configuration(JNIEnv* env, jclass /*jvm*/, jclass type) {
  return in_native(env, [&](Runtime& runtime, Java java) {
    jobject state = runtime.event_classes.state(java, type);
    // Registering begins here, and JDK 17 ends it with an error that names no remedy if the class was missed.
    if (state == nullptr && !runtime.has_builtin_recorder && !runtime.event_classes.definition(java, type)) {
      runtime.class_hook.missed().report(java.class_name(type));
    }
    return state;
  });
}

jboolean jfr_set_configuration(JNIEnv* env, jclass /*jvm*/, jclass type, jobject state) {
  return in_native(env, [&](Runtime& runtime, Java java) {
    jlong id = 0;
    if (state != nullptr) {
      jobject event_type = java.object_field(state, "platformEventType", "Ljdk/jfr/internal/PlatformEventType;");
      id = java.call<jlong>(event_type, "getId", "()J");
      // The layout has to be known before the first event is, and Java will store its metadata only later.
      if (runtime.recorder.schema().is_stored()) {
        runtime.recorder.store_type(id, jfrnative::jdk::describe_type(java, event_type));
      }
    }
    if (!runtime.event_classes.set_state(java, type, state, id)) {
      runtime.class_hook.missed().report(java.class_name(type));
    }
    return true;
  });
}

jobject jfr_get_all_event_classes(JNIEnv* env, jclass /*jvm*/) {
  return in_native(env, [](Runtime& runtime, Java java) { return runtime.event_classes.list(java); });
}

jlong jfr_get_unloaded_event_classes_count(JNIEnv* env, jclass /*jvm*/) {
  return in_native(env, [](Runtime& runtime, Java java) {
    return runtime.event_classes.count_unloaded(java, [&](jlong id) { runtime.recorder.release_type(id); });
  });
}

void jfr_retransform_classes(JNIEnv* env, jclass /*jvm*/, jobjectArray classes) {
  in_native(env, [&](Runtime& runtime, Java java) {
    const jsize count = java->GetArrayLength(classes);
    if (count == 0 || !runtime.retransform) return;
    const jfrnative::jdk::LocalFrame frame(java, count + 32);
    std::vector<jclass> types(count);
    for (jsize i = 0; i < count; i++)
      types[i] = static_cast<jclass>(java.checked(java->GetObjectArrayElement(classes, i)));
    try {
      runtime.retransform(java, types);
    } catch (const jfrnative::Error&) {
      // They fail together, so each is tried alone to save the rest.
      for (jclass type : types) {
        try {
          runtime.retransform(java, {&type, 1});
        } catch (const jfrnative::Error& error) {
          jfrnative::warn("the class {} records no events: {}", java.class_name(type), error.what());
        }
      }
    }
    runtime.host->on_redefinition();
  });
}

jboolean jfr_allow_event_retransforms(JNIEnv* env, jclass /*jvm*/) {
  return in_native(env, [](Runtime& runtime, Java) { return may_retransform(runtime); });
}

void jfr_set_force_instrumentation(JNIEnv* env, jclass /*jvm*/, jboolean force) {
  in_native(env, [&](Runtime& runtime, Java) { runtime.class_hook.set_eager(force || !may_retransform(runtime)); });
}

jboolean jfr_is_class_excluded(JNIEnv* env, jclass /*jvm*/, jclass type) {
  return in_native(env, [&](Runtime& runtime, Java java) {
    const auto definition = runtime.event_classes.definition(java, type);
    return definition && definition->is_excluded;
  });
}

jboolean jfr_is_class_instrumented(JNIEnv* env, jclass /*jvm*/, jclass type) {
  return in_native(env, [&](Runtime& runtime, Java java) {
    const auto definition = runtime.event_classes.definition(java, type);
    return definition && definition->is_instrumented;
  });
}
