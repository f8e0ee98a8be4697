#include "jni/jvmti_attachment.h"

#include <algorithm>

#include "host/jvmti.h"
#include "jdk/jfr_module.h"

namespace jfrnative::jni {
namespace {

using host::check_jvmti;

void JNICALL on_class_file(jvmtiEnv* jvmti, JNIEnv* env, jclass redefined, jobject loader, const char* name,
                           jobject /*domain*/, jint size, const unsigned char* bytes, jint* new_size,
                           unsigned char** new_bytes) {
  const std::optional<Bytes> result = Runtime::instance()->class_hook.transform(
      env, loader, name == nullptr ? "" : name, redefined, {bytes, static_cast<size_t>(size)});
  if (result) host::replace_class_file(jvmti, *result, new_size, new_bytes);
}

// A callback has no caller to take an exception.
template <typename Body>
void in_callback(JNIEnv* env, Body body) {
  in_native(env, body);
  env->ExceptionClear();
}

void JNICALL on_thread_start(jvmtiEnv* /*jvmti*/, JNIEnv* env, jthread thread) {
  in_callback(env, [&](Runtime& runtime, jdk::Java java) { runtime.on_thread_start(java, thread); });
}

void JNICALL on_thread_end(jvmtiEnv* /*jvmti*/, JNIEnv* env, jthread thread) {
  in_callback(env, [&](Runtime& runtime, jdk::Java java) { runtime.on_thread_end(java, thread); });
}

void enable(jvmtiEnv* jvmti, jvmtiEvent event) {
  check_jvmti(jvmti, jvmti->SetEventNotificationMode(JVMTI_ENABLE, event, nullptr), "enable a JVMTI event");
}

bool is_loaded(jvmtiEnv* jvmti, jdk::Java java, std::string_view name) {
  const jdk::LocalFrame frame(java);
  jint count = 0;
  host::JvmtiMemory<jclass> classes(jvmti);
  check_jvmti(jvmti, jvmti->GetClassLoaderClasses(nullptr, &count, classes.out()), "list the loaded classes");
  const std::string wanted = fmt::format("L{};", name);
  return std::any_of(classes.get(), classes.get() + count, [&](jclass type) {
    host::JvmtiMemory<char> signature(jvmti);
    return jvmti->GetClassSignature(type, signature.out(), nullptr) == JVMTI_ERROR_NONE && wanted == signature.get();
  });
}

}  // namespace

void attach_through_jvmti(Runtime& runtime, jvmtiEnv* jvmti, jvmtiEventCallbacks callbacks) {
  jvmtiCapabilities capabilities{};
  capabilities.can_retransform_classes = 1;
  capabilities.can_set_native_method_prefix = runtime.has_builtin_recorder;
  check_jvmti(jvmti, jvmti->AddCapabilities(&capabilities), "retransform classes through JVMTI");
  if (runtime.has_builtin_recorder) {
    // The built-in recorder binds by the natives' old names, and stops the VM if it cannot.
    check_jvmti(jvmti, jvmti->SetNativeMethodPrefix(ClassHook::kNativePrefix), "rename natives");
  }
  callbacks.ClassFileLoadHook = on_class_file;
  callbacks.ThreadStart = on_thread_start;
  callbacks.ThreadEnd = on_thread_end;
  check_jvmti(jvmti, jvmti->SetEventCallbacks(&callbacks, sizeof callbacks), "set JVMTI's callbacks");
  runtime.retransform = [jvmti](jdk::Java, std::span<const jclass> classes) {
    check_jvmti(jvmti, jvmti->RetransformClasses(static_cast<jint>(classes.size()), classes.data()), "retransform it");
  };
}

void enable_class_hook(jvmtiEnv* jvmti) {
  enable(jvmti, JVMTI_EVENT_CLASS_FILE_LOAD_HOOK);
}

bool enable_hooks(Runtime& runtime, jvmtiEnv* jvmti, jdk::Java java) {
  if (runtime.class_hook.jvm_methods().empty() && is_loaded(jvmti, java, jdk::kJvmClass)) return false;
  if (!runtime.has_builtin_recorder && is_loaded(jvmti, java, jdk::kEventClass)) return false;
  enable_class_hook(jvmti);
  if (!runtime.may_use_jvmti) return true;
  enable(jvmti, JVMTI_EVENT_THREAD_START);
  enable(jvmti, JVMTI_EVENT_THREAD_END);
  runtime.host->expect_thread_ends();
  return true;
}

}  // namespace jfrnative::jni
