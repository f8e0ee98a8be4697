#include "hotspot/vm_facts.h"

#include <string_view>

#include "hotspot/quiet_jni.h"

namespace jfrnative::hotspot {

bool is_zero_vm(jvmtiEnv* jvmti) {
  char* name = nullptr;
  if (jvmti->GetSystemProperty("java.vm.name", &name) != JVMTI_ERROR_NONE) return false;
  const bool zero = std::string_view(name).contains("Zero");
  jvmti->Deallocate(reinterpret_cast<unsigned char*>(name));
  return zero;
}

Address find_env_offset(Layout& layout, JNIEnv* env) {
  const QuietJni jni(env);
  jclass type = jni.find_class("java/lang/Thread");
  const char* getter = layout.has("JavaThread", "_vthread") ? "currentCarrierThread" : "currentThread";
  jobject thread = jni.call(type, jni.static_method(type, getter, "()Ljava/lang/Thread;"));
  jfieldID address = jni.field(type, "eetop", "J");
  const Address offset = reinterpret_cast<Address>(env) - (thread && address ? env->GetLongField(thread, address) : 0);
  layout.expect(offset < layout.size("JavaThread"));
  return offset;
}

}  // namespace jfrnative::hotspot
