#include "jni/java_attachment.h"

#include <algorithm>

#include "classfile/load_hook.h"
#include "jdk/glue.h"
#include "jdk/jfr_module.h"
#include "jni/boot_classes.h"
#include "support/error.h"

namespace jfrnative::jni {
namespace {

jbyteArray as_array(jdk::Java java, const std::optional<Bytes>& bytes) {
  return bytes ? java.new_bytes(*bytes) : nullptr;
}

jbyteArray JNICALL on_definition(JNIEnv* env, jclass /*hook*/, jobject loader, jbyteArray array, jint offset,
                                 jint size) {
  return in_native(env, [&](Runtime& runtime, jdk::Java java) {
    Bytes bytes(size);
    java->GetByteArrayRegion(array, offset, size, reinterpret_cast<jbyte*>(bytes.data()));
    return as_array(java, runtime.class_hook.transform(java, loader, "", nullptr, bytes));
  });
}

jbyteArray JNICALL on_transform(JNIEnv* env, jobject /*transformer*/, jobject loader, jstring java_name,
                                jclass redefined, jobject /*domain*/, jbyteArray array) {
  return in_native(env, [&](Runtime& runtime, jdk::Java java) -> jbyteArray {
    const std::string name = java.text(java_name);
    if (loader == nullptr) {
      if (std::ranges::count(classfile::kClassDefiners, name) > 0) {
        return java.new_bytes(classfile::redirect_class_definitions(java.bytes(array)));
      }
      // We defined these, so what the VM starts from has our changes.
      if (name == jdk::kJvmClass || std::ranges::count(kWriterClasses, name) > 0) return nullptr;
    }
    const bool came_through_planted_hook = redefined == nullptr && runtime.event_classes.definition(java, name, loader);
    if (came_through_planted_hook) return nullptr;
    return as_array(java, runtime.class_hook.transform(java, loader, name, redefined, java.bytes(array)));
  });
}

}  // namespace

void activate_definition_hook(jdk::Java java) {
  const std::array natives{jdk::native_method("transform", "(Ljava/lang/ClassLoader;[BII)[B", on_definition)};
  jclass hook = jdk::define_glue(java, classfile::kDefinitionHookClass, natives);
  java->SetStaticBooleanField(hook, java.checked(java->GetStaticFieldID(hook, "active", "Z")), JNI_TRUE);
}

void retransform_through_instrumentation(Runtime& runtime, jdk::Java java, jobject instrumentation) {
  if (!java.call<bool>(instrumentation, "isRetransformClassesSupported", "()Z")) return;
  // Espresso says that it can, and breaks down at a class of the boot loader that has anonymous classes.
  if (java.is_espresso()) return;
  const auto agent = std::make_shared<jdk::GlobalRef>(java, instrumentation);
  runtime.retransform = [agent](jdk::Java caller, std::span<const jclass> classes) {
    try {
      const jdk::LocalFrame frame(caller);
      jobjectArray array = caller.checked(
          caller->NewObjectArray(static_cast<jsize>(classes.size()), caller.find_class("java/lang/Class"), nullptr));
      for (jsize index = 0; jclass type : classes) caller->SetObjectArrayElement(array, index++, type);
      caller.call<void>(agent->get(), "retransformClasses", "([Ljava/lang/Class;)V", array);
    } catch (const jdk::JavaException&) {
      throw Error("cannot retransform it: {}", caller.take_exception());
    }
  };
}

void transform_through_instrumentation(Runtime& runtime, jdk::Java java, jobject instrumentation) {
  const char* descriptor =
      "(Ljava/lang/ClassLoader;Ljava/lang/String;Ljava/lang/Class;Ljava/security/ProtectionDomain;[B)[B";
  jclass type = jdk::define_glue(java, "jfrnative/Transformer",
                                 std::array{jdk::native_method("transform", descriptor, on_transform)});
  const jboolean can_retransform = runtime.retransform != nullptr;
  java.call<void>(instrumentation, "addTransformer", "(Ljava/lang/instrument/ClassFileTransformer;Z)V",
                  java.checked(java->AllocObject(type)), can_retransform);
  if (!can_retransform) return;
  std::vector<jclass> definers;
  for (const char* name : classfile::kClassDefiners) {
    if (jclass definer = java.load_class(name)) definers.push_back(definer);
  }
  runtime.retransform(java, definers);
}

}  // namespace jfrnative::jni
